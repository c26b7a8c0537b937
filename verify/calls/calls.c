/* Calls: arguments against the function type, the attributes that tie an argument to its origin,
 * conventions, and the call-mismatch warning. */
#include "verify/checks.h"
#include "verify/module/attributes.h"

static void note_callee(Verifier *v, Diagnostic *finding, const Global *callee) {
    if (callee && !(callee->flags & GLOBAL_IMPLICIT))
        diagnostic_note(finding, callee->loc, "%s is %s here", show_global(v, callee),
                        global_is_declaration(callee) ? "declared" : "defined");
}

/* The first argument that does not fit the call's own function type, or their count. */
static uint32_t first_misfit(const Module *m, const Inst *inst) {
    const Call *call = inst_call(m, inst);
    const Type *type = type_get(m, call->function_type);
    uint32_t i = 0;
    while (i < call->argument_count &&
           (i < type->members.count ? operand_type(m, inst, i + 1).id == type_member(m, type, i).id
                                    : type->flags & TYPE_VARARG))
        i++;
    return i;
}

static bool arguments_fit(const Module *m, const Inst *inst) {
    const Call *call = inst_call(m, inst);
    return first_misfit(m, inst) == call->argument_count &&
           call->argument_count >= type_get(m, call->function_type)->members.count;
}

bool inst_fits_intrinsic(const Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    if (!inst_intrinsic(m, inst) || !inst_is_whole(v, inst))
        return false;
    const Global *callee = call_callee(m, inst);
    return !v->survey->is_misdeclared[value_index(global_value(m, callee))] &&
           !(callee->flags & GLOBAL_RETIRED) &&
           callee->value_type.id == inst_call(m, inst)->function_type.id && arguments_fit(m, inst);
}

static void report_arguments(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    const Call *call = inst_call(m, inst);
    const Type *type = type_get(m, call->function_type);
    uint32_t at = first_misfit(m, inst);
    Rule rule = inst_intrinsic(m, inst) == INTRINSIC_PSEUDOPROBE ? RULE_PROBE_SIGNATURE : RULE_CALL;
    if (at < call->argument_count && at < type->members.count)
        report_operand(v, inst, at + 1, rule,
                       "argument %u has type %s, but the call's type %s asks for %s", at + 1,
                       show_type(v, operand_type(m, inst, at + 1)),
                       show_type(v, call->function_type), show_type(v, type_member(m, type, at)));
    else
        report_operand(v, inst, at < call->argument_count ? at + 1 : 0, rule,
                       "this call has %u argument%s, but its type %s asks for %s%u",
                       call->argument_count, plural(call->argument_count),
                       show_type(v, call->function_type),
                       type->flags & TYPE_VARARG ? "at least " : "", type->members.count);
}

static void report_type_mismatch(Verifier *v, const Inst *inst, const Global *callee) {
    const Module *m = v->m;
    const Call *call = inst_call(m, inst);
    const Type *own = type_get(m, call->function_type), *declared = type_get(m, callee->value_type);
    /* C calls a function that has no prototype with the types of its arguments before the `...`. */
    if (!declared->members.count && declared->flags & TYPE_VARARG &&
        own->element.id == declared->element.id &&
        (own->flags & TYPE_VARARG || global_is_declaration(callee)))
        return;
    Diagnostic *finding =
        report(v, inst_operand_loc(m, inst, 0), RULE_CALL_MISMATCH,
               "this calls %s as %s, but its type is %s", show_global(v, callee),
               show_type(v, call->function_type), show_type(v, callee->value_type));
    note_callee(v, finding, callee);
    if (declared->flags & TYPE_VARARG && !(own->flags & TYPE_VARARG))
        diagnostic_help(finding,
                        "a variadic function is called with its whole type: 'call %s %s(...)'",
                        show_type(v, callee->value_type), show_global(v, callee));
}

/* Runtime functions that clang itself calls otherwise than it declares them. */
static bool is_called_loosely(Text name) {
    return text_starts_with(name, "objc_") || text_is(name, "_CxxThrowException");
}

static void check_against_callee(Verifier *v, const Inst *inst, const Global *callee) {
    const Call *call = inst_call(v->m, inst);
    if ((call->function_type.id == callee->value_type.id &&
         call->convention == callee->convention) ||
        is_called_loosely(name_text(v->m, callee->name)))
        return;
    if (call->function_type.id != callee->value_type.id)
        report_type_mismatch(v, inst, callee);
    else
        note_callee(
            v,
            diagnostic_help(report(v, inst_operand_loc(v->m, inst, 0), RULE_CALL_MISMATCH,
                                   "this calls %s with the convention %s, but it has %s",
                                   show_global(v, callee), show_convention(v, call->convention),
                                   show_convention(v, callee->convention)),
                            "write '%s %s'; the optimiser deletes a call with the wrong convention",
                            show_opcode(inst), show_convention(v, callee->convention)),
            callee);
}

static bool is_entry_convention(const Module *m, uint32_t convention) {
    enum { KERNELS_CALLABLE_UNTIL = 20 };
    static const uint8_t shaders[] = {CC_AMDGPU_CS_CHAIN,
                                      CC_AMDGPU_CS_CHAIN_PRESERVE,
                                      CC_AMDGPU_GFX_WHOLE_WAVE,
                                      CC_AMDGPU_CS,
                                      CC_AMDGPU_ES,
                                      CC_AMDGPU_GS,
                                      CC_AMDGPU_HS,
                                      CC_AMDGPU_LS,
                                      CC_AMDGPU_PS,
                                      CC_AMDGPU_VS};
    if (convention == CC_SPIR_KERNEL || convention == CC_AMDGPU_KERNEL)
        return !m->dialect.release || m->dialect.release > KERNELS_CALLABLE_UNTIL;
    return convention <= UINT8_MAX && memchr(shaders, (int)convention, sizeof shaders);
}

static void check_passed_type(Verifier *v, const Inst *inst, TypeId type, bool is_refused) {
    enum { LARGEST_ALIGN = 33 };
    if (is_refused)
        report_inst(v, inst, RULE_CALL,
                    "this call passes or returns %s, which only a call of an intrinsic can",
                    show_type(v, type));
    else if (type_get(v->m, type)->abi_align > LARGEST_ALIGN)
        report_inst(v, inst, RULE_CALL,
                    "this call passes or returns %s, whose alignment is above 4 GiB",
                    show_type(v, type));
}

static void check_passed_types(Verifier *v, const Inst *inst, const Global *callee) {
    const Module *m = v->m;
    const Type *type = type_get(m, inst_call(m, inst)->function_type);
    check_passed_type(v, inst, inst->type,
                      !callee && (type_has_trait(m, inst->type, TRAIT_TOKEN_LIKE) ||
                                  inst->type.id == TYPE_X86_AMX));
    for (uint32_t i = 0; i < type->members.count; i++) {
        TypeId param = type_member(m, type, i);
        /* If the callee has this type, it has been reported there. */
        bool is_special = param.id == TYPE_METADATA || type_has_trait(m, param, TRAIT_TOKEN_LIKE);
        check_passed_type(v, inst, param,
                          is_special && !(callee && type_get(m, callee->value_type) == type));
    }
}

/* Through casts and inbounds offsets. */
static const Inst *underlying_alloca(const Module *m, Value pointer) {
    enum { MOST_STEPS = 4096 }; /* unreachable code may hold a cycle */
    const Inst *inst = value_inst(m, pointer);
    for (unsigned step = 0; inst && opcode_keeps_object(inst->opcode) && step < MOST_STEPS;
         step++) {
        if (inst->opcode == OP_GETELEMENTPTR && !(inst->flags & FLAG_INBOUNDS))
            return NULL;
        inst = value_inst(m, inst_operand(m, inst, 0));
    }
    return inst && inst->opcode == OP_ALLOCA ? inst : NULL;
}

static bool is_swifterror_value(const Verifier *v, Value value) {
    if (value_kind(value) == VALUE_ARGUMENT)
        return attr_set_has(v->m,
                            attr_list_param(v->m, v->function->attrs,
                                            value_index(value) - v->function->arguments.first),
                            ATTR_SWIFTERROR);
    return value_is_inst(v->m, value, OP_ALLOCA) &&
           value_inst(v->m, value)->flags & FLAG_SWIFTERROR;
}

void check_swifterror_uses(Verifier *v) {
    const Module *m = v->m;
    FOR_SPAN (at, v->function->insts) {
        const Inst *inst = &m->insts.items[at];
        for (uint32_t i = 0; i < inst->operands.count && !opcode_is_record(inst->opcode); i++) {
            if (!is_swifterror_value(v, inst_operand(m, inst, i)))
                continue;
            bool is_passed = (inst->opcode == OP_CALL || inst->opcode == OP_INVOKE) &&
                             (i - 1 >= inst_call(m, inst)->argument_count ||
                              call_param_attr(m, inst, i - 1, ATTR_SWIFTERROR));
            if (!is_passed && inst->opcode != OP_LOAD && !(inst->opcode == OP_STORE && i == 1))
                report_operand(v, inst, i, RULE_INSTRUCTION,
                               "%s is a swifterror value: it can only be loaded from, stored to, "
                               "or passed as 'swifterror'",
                               show_value(v, inst_operand(m, inst, i)));
        }
    }
}

static bool range_holds(const Module *m, const Attr *range, Value value) {
    uint64_t low = constant_unsigned(m, range->bounds[0]),
             high = constant_unsigned(m, range->bounds[1]), number = constant_unsigned(m, value);
    return low <= high ? low <= number && number < high : low <= number || number < high;
}

static void check_immediate(Verifier *v, const Inst *inst, uint32_t index) {
    const Module *m = v->m;
    Value value = call_argument(m, inst, index);
    const Constant *constant = value_constant(m, value);
    const Global *callee = call_callee(m, inst);
    const Attr *range = call_param_attr(m, inst, index, ATTR_RANGE);
    if (!callee || !(callee->flags & GLOBAL_RESERVED_NAME))
        return; /* the attribute itself is the error */
    if (!attr_set_has(m, attr_list_param(m, callee->attrs, index), ATTR_IMMARG))
        report_operand(v, inst, index + 1, RULE_ATTRIBUTE,
                       "argument %u is 'immarg' on the call, but not on %s itself", index + 1,
                       show_global(v, callee));
    else if (!constant || constant->kind > CONST_WIDE_FLOAT)
        report_operand(v, inst, index + 1, RULE_INTRINSIC,
                       "argument %u of %s is %s, but must be a literal number", index + 1,
                       show_global(v, callee), show_value(v, value));
    else if (range && constant_is_integer(m, value) && !range_holds(m, range, value))
        report_operand(v, inst, index + 1, RULE_INTRINSIC,
                       "argument %u of %s is %s, expected at least %s and below %s", index + 1,
                       show_global(v, callee), show_value(v, value),
                       show_value(v, range->bounds[0]), show_value(v, range->bounds[1]));
}

static void check_argument_origin(Verifier *v, const Inst *inst, uint32_t index) {
    const Module *m = v->m;
    Value value = call_argument(m, inst, index);
    const Inst *alloca = underlying_alloca(m, value);
    if (call_param_attr(m, inst, index, ATTR_IMMARG))
        check_immediate(v, inst, index);
    if (alloca && !(alloca->flags & FLAG_INALLOCA) &&
        call_param_attr(m, inst, index, ATTR_INALLOCA))
        diagnostic_note(report_operand(v, inst, index + 1, RULE_CALL,
                                       "this 'inalloca' argument comes from a plain alloca"),
                        alloca->loc, "write 'alloca inalloca' here");
    if (call_param_attr(m, inst, index, ATTR_SWIFTERROR) &&
        !is_swifterror_value(v, alloca ? inst_value(m, alloca) : value))
        report_operand(
            v, inst, index + 1, RULE_CALL,
            "this 'swifterror' argument is %s, expected a swifterror alloca or parameter",
            show_value(v, value));
    if (call_param_attr(m, inst, index, ATTR_PREALLOCATED) &&
        !call_bundle(m, inst, "preallocated") == !(inst->flags & FLAG_MUSTTAIL))
        report_operand(v, inst, index + 1, RULE_CALL,
                       "a 'preallocated' argument needs either a \"preallocated\" bundle or a "
                       "musttail call, and not both");
}

static bool constrains_origin(const Module *m, AttrSetId set) {
    return set.id &&
           (attr_set_has(m, set, ATTR_IMMARG) || attr_set_has(m, set, ATTR_INALLOCA) ||
            attr_set_has(m, set, ATTR_SWIFTERROR) || attr_set_has(m, set, ATTR_PREALLOCATED));
}

static void check_call_attributes(Verifier *v, const Inst *inst, const Global *callee) {
    const Module *m = v->m;
    const Call *call = inst_call(m, inst);
    const Type *type = type_get(m, call->function_type);
    AttrSetId set = attr_list_get(m, call->attrs)->function;
    AttrOwner owner = {NULL,
                       inst,
                       call->attrs,
                       call->function_type,
                       inst->loc,
                       callee && callee->flags & GLOBAL_RESERVED_NAME,
                       constant_is(m, inst_operand(m, inst, 0), CONST_INLINE_ASM)};
    Memo memo = memo_start(v, MEMO_CALL_ATTRS, call->attrs.id, call->function_type.id);
    if (call->attrs.id && (!memo.has_passed || type->flags & TYPE_VARARG)) {
        check_attribute_list(v, &owner);
        if (!owner.is_intrinsic && !owner.is_asm) /* they are allowed more */
            memo_finish(v, memo);
    }
    for (uint32_t i = 0; i < type->members.count; i++)
        if (constrains_origin(m, attr_list_param(m, call->attrs, i)) ||
            (callee && constrains_origin(m, attr_list_param(m, callee->attrs, i))))
            check_argument_origin(v, inst, i);
    if (attr_set_has(m, set, ATTR_SPECULATABLE) &&
        !(callee && attr_set_has(m, global_attrs(m, callee), ATTR_SPECULATABLE)))
        report_inst(v, inst, RULE_ATTRIBUTE,
                    "this call is 'speculatable', but the function that it calls is not");
    if (attr_set_has(m, set, ATTR_PREALLOCATED) &&
        inst_intrinsic(m, inst) != INTRINSIC_CALL_PREALLOCATED_ARG)
        report_inst(v, inst, RULE_ATTRIBUTE,
                    "'preallocated' stands on a whole call, which it can only for "
                    "llvm.call.preallocated.arg");
}

void check_call(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    const Call *call = inst_call(m, inst);
    const Global *callee = call_callee(m, inst);
    bool is_intrinsic = callee && callee->flags & GLOBAL_RESERVED_NAME,
         is_asm = constant_is(m, inst_operand(m, inst, 0), CONST_INLINE_ASM);
    if (is_intrinsic && callee->flags & GLOBAL_RETIRED &&
        (text_starts_with(name_text(m, callee->name), "llvm.nvvm.") ||
         text_starts_with(name_text(m, callee->name), "llvm.amdgcn.")))
        return; /* LLVM replaces such a call without a look at the declaration */
    if (is_intrinsic && v->survey->is_misdeclared[value_index(global_value(m, callee))])
        return; /* reported at the declaration */
    if (!arguments_fit(m, inst)) {
        report_arguments(v, inst);
        return;
    }
    if (is_intrinsic && callee->value_type.id != call->function_type.id) {
        report_intrinsic_call_type(v, inst);
        return;
    }
    if (call->convention && is_entry_convention(m, call->convention))
        report_inst(
            v, inst, RULE_CALLING_CONVENTION,
            "this call has the convention %s, which is for entry points that cannot be called",
            show_convention(v, call->convention));
    else if (callee)
        check_against_callee(v, inst, callee);
    if (is_intrinsic && callee->flags & GLOBAL_RETIRED)
        return;
    check_call_attributes(v, inst, callee);
    if (is_intrinsic)
        check_intrinsic_call(v, inst);
    else
        check_passed_types(v, inst, callee);
    if (is_asm)
        check_inline_asm(v, inst);
    else if (inst->opcode == OP_CALLBR && inst_intrinsic(m, inst) != INTRINSIC_AMDGCN_KILL)
        report_operand(v, inst, 0, RULE_CALL, "callbr calls %s, expected inline asm",
                       show_value(v, inst_operand(m, inst, 0)));
    if (call->bundles.count)
        check_bundles(v, inst);
    if (inst->flags & FLAG_MUSTTAIL)
        check_musttail(v, inst);
}

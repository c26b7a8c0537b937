/* Hands a call, invoke or callbr to the rules of its parts, and holds these itself:
 * - the arguments fit the call's own function type;
 * - its convention is not one for entry points;
 * - only intrinsics take and give tokens and metadata, and nothing passed is aligned above 4 GiB;
 * - 'speculatable' and 'preallocated' suit the callee;
 * - callbr calls inline asm or llvm.amdgcn.kill. */
#include "verify/calls/calls.h"

#include "ir/analysis/pointers.h"
#include "verify/attributes/attributes.h"

/* The first argument that does not fit the call's own function type, or their count. */
static uint32_t first_misfit(const Module *m, const Inst *inst) {
    const Call *call = inst_call(m, inst);
    const Type *type = type_get(m, call->function_type);
    uint32_t fixed = MIN(call->argument_count, type->members.count);
    for (uint32_t i = 0; i < fixed; i++)
        if (operand_type(m, inst, i + 1).id != type_member(m, type, i).id)
            return i;
    return type->flags & TYPE_VARARG ? call->argument_count : fixed;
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
    return !v->module_info->is_misdeclared[value_index(global_value(m, callee))] &&
           !(callee->flags & GLOBAL_REMOVED_INTRINSIC) &&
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
        report_operand(v, inst, at < call->argument_count ? at + 1 : CALLEE_OPERAND, rule,
                       "this call has %u argument%s, but its type %s asks for %s%u",
                       call->argument_count, plural(call->argument_count),
                       show_type(v, call->function_type),
                       type->flags & TYPE_VARARG ? "at least " : "", type->members.count);
}

static bool is_callable(Verifier *v, uint32_t convention) {
    switch (convention) {
    case CC_AMDGPU_CS_CHAIN:
    case CC_AMDGPU_CS_CHAIN_PRESERVE:
    case CC_AMDGPU_GFX_WHOLE_WAVE:
        return !convention_is_known(v, convention);
    case CC_AMDGPU_CS:
    case CC_AMDGPU_ES:
    case CC_AMDGPU_GS:
    case CC_AMDGPU_HS:
    case CC_AMDGPU_LS:
    case CC_AMDGPU_PS:
    case CC_AMDGPU_VS:
    case CC_AMDGPU_KERNEL:
    case CC_SPIR_KERNEL:
        return release_allows(v, FEATURE_ENTRY_POINT_CALL);
    case CC_PTX_KERNEL:
        return release_allows(v, FEATURE_PTX_KERNEL_CALL);
    default:
        return true;
    }
}

static void report_entry_convention(Verifier *v, const Inst *inst, uint32_t convention) {
    const char *name = word_spelling(WORDS_CC, convention);
    report_at(v, range_word(inst->loc, name), RULE_CALLING_CONVENTION,
              "this call has the convention %s, which is for entry points that cannot be called",
              name);
}

static void check_passed_type(Verifier *v, SourceRange place, TypeId type, bool is_refused) {
    enum { LARGEST_ALIGN = 33 }; /* the Align of 4 GiB */
    Align align = type_get(v->m, type)->abi_align;
    if (is_refused)
        report_at(v, place, RULE_CALL,
                  "this call passes or returns %s, which only a call of an intrinsic can",
                  show_type(v, type));
    else if (align_bytes(align) <= OLD_LARGEST_PASSED_ALIGN ||
             release_allows(v, FEATURE_ANY_PASSED_ALIGN))
        return;
    else if (align > LARGEST_ALIGN)
        report_at(v, place, RULE_CALL,
                  "this call passes or returns %s, whose alignment is above 4 GiB",
                  show_type(v, type));
    else
        release_require(v->m, FEATURE_LARGE_PASSED_ALIGN, &v->diagnostics, place);
}

static void check_passed_types(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    const Type *type = type_get(m, inst_call(m, inst)->function_type);
    /* If the callee has this type, what only an intrinsic can have is reported there. */
    bool is_indirect = !call_matching_callee(m, inst);
    check_passed_type(v, range_opcode(inst->loc), inst->type,
                      is_indirect && (type_has_trait(m, inst->type, TRAIT_TOKEN_LIKE) ||
                                      (inst->type.id == TYPE_X86_AMX &&
                                       !release_allows(v, FEATURE_AMX_ANYWHERE))));
    for (uint32_t i = 0; i < type->members.count; i++) {
        TypeId param = type_member(m, type, i);
        bool is_special = param.id == TYPE_METADATA || type_has_trait(m, param, TRAIT_TOKEN_LIKE);
        check_passed_type(v, range_operand(inst_operand_loc(m, inst, i + 1)), param,
                          is_indirect && is_special);
    }
}

static bool calls_asm(const Module *m, const Inst *inst) {
    return constant_is(m, inst_operand(m, inst, CALLEE_OPERAND), CONST_INLINE_ASM);
}

static bool calls_speculatable(const Module *m, const Inst *inst) {
    Value callee = inst_operand(m, inst, CALLEE_OPERAND);
    const Global *function =
        value_function(m, m->has_typed_pointers ? value_strip_casts(m, callee) : callee);
    return function && attr_set_has(m, global_attrs(m, function), ATTR_SPECULATABLE);
}

static void check_call_attributes(Verifier *v, const Inst *inst, const Global *callee) {
    const Module *m = v->m;
    const Call *call = inst_call(m, inst);
    const Type *type = type_get(m, call->function_type);
    AttrSetId set = attr_list_get(m, call->attrs)->function;
    AttrOwner owner = {.call = inst,
                       .attrs = call->attrs,
                       .type = call->function_type,
                       .loc = inst->loc,
                       .is_intrinsic = callee && callee->flags & GLOBAL_RESERVED_NAME,
                       .is_asm = calls_asm(m, inst)};
    Memo memo = memo_start(v, MEMO_CALL_ATTRS, call->attrs.id, call->function_type.id);
    if (call->attrs.id && (!memo.has_passed || type->flags & TYPE_VARARG)) {
        check_attribute_list(v, &owner);
        if (!owner.is_intrinsic && !owner.is_asm) /* they are allowed more */
            memo_finish(v, memo);
    }
    if (attr_set_has(m, set, ATTR_SPECULATABLE) && !calls_speculatable(m, inst) && !m->is_fragment)
        report_attr(v, &owner, ATTR_SPECULATABLE,
                    "this call is 'speculatable', but the function that it calls is not");
    if (attr_set_has(m, set, ATTR_PREALLOCATED) &&
        inst_intrinsic(m, inst) != INTRINSIC_CALL_PREALLOCATED_ARG)
        report_attr(v, &owner, ATTR_PREALLOCATED,
                    "'preallocated' is a function attribute only on a call of "
                    "llvm.call.preallocated.arg");
}

/* Before there was a constraint for labels, each indirect target was passed as its address. */
static void check_passed_targets(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    Map passed = {0};
    for (uint32_t i = 0; i < inst_call(m, inst)->argument_count; i++) {
        Value argument = call_argument(m, inst, i);
        if (constant_is(m, argument, CONST_BLOCKADDRESS))
            *map_at(&passed, constant_operand(m, value_constant(m, argument), 1).id) = true;
        else if (value_block(m, argument))
            report_operand(v, inst, i + 1, RULE_CALL,
                           "this argument of callbr is a label, expected a blockaddress");
    }
    uint32_t fallthrough = inst->operands.count - inst_successor_count(m, inst);
    Map seen = {0};
    for (uint32_t i = fallthrough; i < inst->operands.count; i++) {
        Value target = inst_operand(m, inst, i);
        if ((*map_at(&seen, target.id))++)
            report_operand(v, inst, i, RULE_CALL, "this callbr has the target %s twice",
                           show_value(v, target));
        else if (i > fallthrough && !map_get(&passed, target.id) &&
                 release_allows(v, FEATURE_CALLBR_TARGET_RULE))
            report_operand(v, inst, i, RULE_CALL,
                           "the blockaddress of this indirect target is not among the arguments");
    }
    map_free(&passed);
    map_free(&seen);
    if (inst->type.id != TYPE_VOID)
        require_feature_of(v, FEATURE_CALLBR_RESULT, inst);
}

static void check_callbr_callee(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    Span bundles = inst_call(m, inst)->bundles;
    if (inst_intrinsic(m, inst) != INTRINSIC_AMDGCN_KILL)
        report_operand(v, inst, CALLEE_OPERAND, RULE_CALL, "callbr calls %s, expected inline asm",
                       show_value(v, inst_operand(m, inst, CALLEE_OPERAND)));
    else if (require_feature_of(v, FEATURE_CALLBR_INTRINSIC, inst) && bundles.count)
        report(v, m->bundles.items[bundles.first].loc, RULE_OPERAND_BUNDLE,
               "a callbr of an intrinsic cannot have bundles");
}

/* LLVM replaces the calls of these without a look at the declaration. */
static bool is_replaced_unseen(const Module *m, const Global *callee) {
    Text name = name_text(m, callee->name);
    return callee->flags & GLOBAL_REMOVED_INTRINSIC &&
           (text_starts_with(name, "llvm.nvvm.") || text_starts_with(name, "llvm.amdgcn."));
}

/* Returns whether the other rules of a call apply. */
static bool check_signature(Verifier *v, const Inst *inst, const Global *callee) {
    const Module *m = v->m;
    bool is_intrinsic = callee && callee->flags & GLOBAL_RESERVED_NAME;
    if (is_intrinsic && v->module_info->is_misdeclared[value_index(global_value(m, callee))])
        return false; /* reported at the declaration */
    if (!arguments_fit(m, inst)) {
        report_arguments(v, inst);
        return false;
    }
    if (is_intrinsic && is_replaced_unseen(m, callee))
        return false;
    if (is_intrinsic && callee->value_type.id != inst_call(m, inst)->function_type.id) {
        report_intrinsic_call_type(v, inst);
        return false;
    }
    return true;
}

static void check_call_of(Verifier *v, const Inst *inst, const Global *callee) {
    const Module *m = v->m;
    const Call *call = inst_call(m, inst);
    bool is_intrinsic = callee && callee->flags & GLOBAL_RESERVED_NAME;
    if (!check_signature(v, inst, callee))
        return;
    if (!inst_is_whole(v, inst)) {
        check_literal_arguments(v, inst);
        return;
    }
    if (call->convention != CC_C && !is_callable(v, call->convention))
        report_entry_convention(v, inst, call->convention);
    else if (callee)
        check_against_callee(v, inst, callee);
    else if (m->has_typed_pointers && call_target(m, inst))
        check_against_callee(v, inst, call_target(m, inst));
    if (is_intrinsic && callee->flags & GLOBAL_REMOVED_INTRINSIC)
        return;
    check_call_attributes(v, inst, callee);
    check_argument_origins(v, inst);
    if (is_intrinsic)
        check_intrinsic_call(v, inst);
    else
        check_passed_types(v, inst);
    if (calls_asm(m, inst))
        check_inline_asm(v, inst);
    else if (inst->opcode == OP_CALLBR)
        check_callbr_callee(v, inst);
    if (inst->opcode == OP_CALLBR && !release_allows(v, FEATURE_LABEL_CONSTRAINT))
        check_passed_targets(v, inst);
    if (inst->flags & FLAG_FAST && type_get(m, call->function_type)->flags & TYPE_VARARG)
        require_feature_of(v, FEATURE_VARIADIC_FAST_MATH, inst);
    if (call->bundles.count)
        check_bundles(v, inst);
    if (call->bundles.count && inst_intrinsic(m, inst) == INTRINSIC_ASSUME &&
        release_allows(v, FEATURE_ASSUME_BUNDLE_RULES))
        check_assumptions(v, inst);
    if (inst->flags & FLAG_MUSTTAIL)
        check_musttail(v, inst);
}

/* The errors from `first` on may be absent in the releases that define the intrinsic otherwise. */
static void depend_on_intrinsic(Verifier *v, uint32_t first, const Global *callee) {
    for (uint32_t i = first; i < v->diagnostics.list.count; i++) {
        Diagnostic *error = &v->diagnostics.list.items[i];
        if (error->severity == SEVERITY_ERROR && !error->construct)
            error->differing |=
                callee->flags & GLOBAL_REMOVED_INTRINSIC
                    ? ALL_RELEASES
                    : intrinsic_differences(name_text(v->m, callee->name), v->m->release);
    }
}

void check_call(Verifier *v, const Inst *inst) {
    const Global *callee = call_callee(v->m, inst);
    uint32_t first = v->diagnostics.list.count;
    check_call_of(v, inst, callee);
    if (v->diagnostics.list.count > first && callee && callee->flags & GLOBAL_RESERVED_NAME &&
        (callee->flags & GLOBAL_REMOVED_INTRINSIC || call_matching_callee(v->m, inst)))
        depend_on_intrinsic(v, first, callee);
}

/* A musttail call is returned at once, and passes its arguments as its caller received them. */
#include "verify/checks.h"

static const uint8_t abi_attrs[] = {
    ATTR_SRET,     ATTR_BYVAL, ATTR_SWIFTSELF,  ATTR_SWIFTASYNC,   ATTR_ALIGNSTACK,
    ATTR_INALLOCA, ATTR_INREG, ATTR_SWIFTERROR, ATTR_PREALLOCATED, ATTR_BYREF};
enum { FIRST_REFUSED_BY_TAILCC = 5 };

static bool refuse(Verifier *v, const Inst *call, const char *fault) {
    diagnostic_note(report_inst(v, call, RULE_CALL, "this musttail call %s", fault),
                    v->function->loc, "the caller is %s, of type %s", show_global(v, v->function),
                    show_type(v, v->function->value_type));
    return false;
}

static void check_return(Verifier *v, const Inst *call) {
    const Module *m = v->m;
    Value result = inst_value(m, call);
    const Inst *next = inst_next(v, call);
    if (next && next->opcode == OP_BITCAST && !follows_llvm_23(v) &&
        inst_operand(m, next, 0).id == result.id) {
        result = inst_value(m, next);
        next = inst_next(v, next);
    }
    if (!next || !inst_is_whole(v, next))
        return;
    if (next->opcode != OP_RET)
        report_inst(v, call, RULE_CALL, "this musttail call is followed by %s, expected ret",
                    show_opcode(next));
    else if (next->operands.count && inst_operand(m, next, 0).id != result.id &&
             !constant_is_undefined(m, inst_operand(m, next, 0)))
        report_operand(v, next, 0, RULE_CALL,
                       "this ret follows a musttail call, but does not return its result");
}

static bool check_tail_convention(Verifier *v, const Inst *call, AttrListId attrs) {
    const Module *m = v->m;
    for (uint32_t i = 0; i < attr_list_get(m, attrs)->params.count; i++)
        for (size_t k = FIRST_REFUSED_BY_TAILCC; k < COUNT_OF(abi_attrs); k++)
            if (attr_set_has(m, attr_list_param(m, attrs, i), abi_attrs[k])) {
                report_inst(v, call, RULE_CALL,
                            "this musttail call or its caller has a parameter with '%s', which %s "
                            "does not allow",
                            attr_table[abi_attrs[k]].spelling,
                            show_convention(v, v->function->convention));
                return false;
            }
    return true;
}

static bool attr_agrees(const Module *m, AttrSetId a, AttrSetId b, AttrKind kind) {
    const Attr *left = attr_set_find(m, a, kind), *right = attr_set_find(m, b, kind);
    return left && right ? left->type.id == right->type.id && left->number == right->number
                         : left == right;
}

static void check_param_attrs(Verifier *v, const Inst *call, uint32_t index) {
    const Module *m = v->m;
    AttrSetId own = attr_list_param(m, v->function->attrs, index),
              passed = attr_list_param(m, inst_call(m, call)->attrs, index);
    const char *different = NULL;
    if ((attr_set_has(m, own, ATTR_BYVAL) || attr_set_has(m, own, ATTR_BYREF)) &&
        !attr_agrees(m, own, passed, ATTR_ALIGN))
        different = "align";
    for (size_t k = 0; k < COUNT_OF(abi_attrs); k++)
        if (!attr_agrees(m, own, passed, abi_attrs[k]))
            different = attr_table[abi_attrs[k]].spelling;
    if (different)
        report_inst(v, call, RULE_CALL,
                    "argument %u of this musttail call differs in '%s' from that parameter of %s",
                    index + 1, different, show_global(v, v->function));
}

static bool check_params(Verifier *v, const Inst *call, const Type *caller, const Type *callee) {
    const Module *m = v->m;
    if (inst_intrinsic(m, call))
        return true;
    if (caller->members.count != callee->members.count)
        return refuse(v, call, "has another number of parameters than its caller");
    for (uint32_t i = 0; i < caller->members.count; i++)
        if (type_member(m, caller, i).id != type_member(m, callee, i).id)
            return refuse(v, call, "has other parameter types than its caller");
    return true;
}

void check_musttail(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    const Call *call = inst_call(m, inst);
    const Type *caller = type_get(m, v->function->value_type),
               *callee = type_get(m, call->function_type);
    check_return(v, inst);
    if (constant_is(m, inst_operand(m, inst, 0), CONST_INLINE_ASM)) {
        refuse(v, inst, "calls inline asm, expected a function");
    } else if ((caller->flags ^ callee->flags) & TYPE_VARARG) {
        refuse(v, inst, "and its caller must both be variadic, or neither");
    } else if (caller->element.id != callee->element.id) {
        refuse(v, inst, "has another result type than its caller");
    } else if (call->convention != v->function->convention) {
        refuse(v, inst, "has another calling convention than its caller");
    } else if (call->convention == CC_TAIL || call->convention == CC_SWIFTTAIL) {
        if (check_tail_convention(v, inst, v->function->attrs) &&
            check_tail_convention(v, inst, call->attrs) && caller->flags & TYPE_VARARG)
            refuse(v, inst, "is variadic, which its convention does not allow");
    } else if (check_params(v, inst, caller, callee)) {
        for (uint32_t i = 0; i < caller->members.count; i++)
            check_param_attrs(v, inst, i);
    }
}

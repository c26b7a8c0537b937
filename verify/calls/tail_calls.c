/* A musttail call:
 * - is followed by a ret of its result;
 * - calls a function, with the convention, result type and `...` of its caller;
 * - has its caller's parameter types and their ways of passing, or, under tailcc and swifttailcc,
 *   avoids some of those ways. */
#include "verify/calls/calls.h"

/* The attributes that change how an argument is passed. */
static const struct {
    AttrKind kind;
    bool suits_tail_convention;
} abi_attrs[] = {
    {ATTR_SRET, true},       {ATTR_BYVAL, true},       {ATTR_SWIFTSELF, true},
    {ATTR_SWIFTASYNC, true}, {ATTR_ALIGNSTACK, true},  {ATTR_INALLOCA, false},
    {ATTR_INREG, false},     {ATTR_SWIFTERROR, false}, {ATTR_PREALLOCATED, false},
    {ATTR_BYREF, false},
};

static bool refuse(Verifier *v, const Inst *call, const char *fault) {
    diagnostic_note(
        report_at(v, range_word(call->loc, "musttail"), RULE_CALL, "this musttail call %s", fault),
        v->function->loc, "the caller is %s, of type %s", show_global(v, v->function),
        show_type(v, v->function->value_type));
    return false;
}

static void check_return(Verifier *v, const Inst *call) {
    const Module *m = v->m;
    Value result = inst_value(m, call);
    const Inst *next = inst_next(v, call);
    if (next && next->opcode == OP_BITCAST && release_allows(v, FEATURE_MUSTTAIL_BITCAST) &&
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
             !(constant_is_undefined(m, inst_operand(m, next, 0)) &&
               release_allows(v, FEATURE_TAIL_CALL_RETURNS_UNDEF)))
        report_operand(v, next, 0, RULE_CALL,
                       "this ret follows a musttail call, but does not return its result");
}

/* NULL if the list suits tailcc and swifttailcc. */
static const char *attr_against_tail_convention(const Module *m, AttrListId attrs) {
    for (uint32_t i = 0; i < attr_list_get(m, attrs)->params.count; i++)
        for (size_t k = 0; k < COUNT_OF(abi_attrs); k++)
            if (!abi_attrs[k].suits_tail_convention &&
                attr_set_has(m, attr_list_param(m, attrs, i), abi_attrs[k].kind))
                return attr_table[abi_attrs[k].kind].spelling;
    return NULL;
}

static void check_tail_convention(Verifier *v, const Inst *call, const Type *caller) {
    const Module *m = v->m;
    if (!v->tail_convention.is_known) {
        v->tail_convention.is_known = true;
        v->tail_convention.refused_attr = attr_against_tail_convention(m, v->function->attrs);
    }
    const char *refused = v->tail_convention.refused_attr;
    if (!refused)
        refused = attr_against_tail_convention(m, inst_call(m, call)->attrs);
    if (refused)
        report_at(
            v, range_word(call->loc, "musttail"), RULE_CALL,
            "this musttail call or its caller has a parameter with '%s', which %s does not allow",
            refused, show_convention(v, v->function->convention));
    else if (caller->flags & TYPE_VARARG)
        refuse(v, call, "is variadic, which its convention does not allow");
}

static bool attr_agrees(const Module *m, AttrSetId a, AttrSetId b, AttrKind kind) {
    const Attr *left = attr_set_find(m, a, kind), *right = attr_set_find(m, b, kind);
    return left && right ? left->type.id == right->type.id && left->number == right->number
                         : left == right;
}

/* Returns whether they agree. */
/* A release cannot compare the types of attributes that it writes without one. */
static bool differs_in_unwritten_type(Verifier *v, AttrSetId a, AttrSetId b, AttrKind kind) {
    if (!attr_set_has(v->m, a, kind) || !attr_set_has(v->m, b, kind))
        return false;
    return (kind == ATTR_BYVAL && release_allows(v, FEATURE_BARE_BYVAL)) ||
           (kind == ATTR_SRET && release_allows(v, FEATURE_BARE_SRET)) ||
           (kind == ATTR_INALLOCA && release_allows(v, FEATURE_BARE_INALLOCA));
}

static bool check_param_attrs(Verifier *v, const Inst *call, uint32_t index) {
    const Module *m = v->m;
    AttrSetId own = attr_list_param(m, v->function->attrs, index),
              passed = attr_list_param(m, inst_call(m, call)->attrs, index);
    const char *different = NULL;
    if (!attr_agrees(m, own, passed, ATTR_ALIGN) &&
        (attr_set_has(m, own, ATTR_BYVAL) || attr_set_has(m, own, ATTR_BYREF) ||
         !release_allows(v, FEATURE_TAIL_CALL_ANY_ALIGN)))
        different = "align";
    if (!attr_agrees(m, own, passed, ATTR_RETURNED) &&
        !release_allows(v, FEATURE_TAIL_CALL_ANY_ALIGN))
        different = "returned";
    for (size_t k = 0; k < COUNT_OF(abi_attrs); k++)
        if (!attr_agrees(m, own, passed, abi_attrs[k].kind) &&
            !differs_in_unwritten_type(v, own, passed, abi_attrs[k].kind))
            different = attr_table[abi_attrs[k].kind].spelling;
    bool has_argument = index < inst_call(m, call)->argument_count;
    if (different)
        report_operand(
            v, call, has_argument ? index + 1 : CALLEE_OPERAND, RULE_CALL,
            "argument %u of this musttail call differs in '%s' from that parameter of %s",
            index + 1, different, show_global(v, v->function));
    return !different;
}

/* A call of an intrinsic may have fewer arguments than its caller has parameters. */
static void check_all_param_attrs(Verifier *v, const Inst *call) {
    uint32_t count = type_get(v->m, v->function->value_type)->members.count;
    for (uint32_t i = 0; i < count; i++)
        if (!check_param_attrs(v, call, i))
            return;
}

static bool check_params(Verifier *v, const Inst *call, const Type *caller, const Type *callee) {
    const Module *m = v->m;
    if (inst_intrinsic(m, call))
        return true;
    if (caller->members.count != callee->members.count)
        return refuse(v, call, "has another number of parameters than its caller");
    for (uint32_t i = 0; i < caller->members.count; i++)
        if (!types_agree_but_for_pointee(m, type_member(m, caller, i), type_member(m, callee, i)))
            return refuse(v, call, "has other parameter types than its caller");
    return true;
}

void check_musttail(Verifier *v, const Inst *inst) {
    const Module *m = v->m;
    const Call *call = inst_call(m, inst);
    const Type *caller = type_get(m, v->function->value_type),
               *callee = type_get(m, call->function_type);
    check_return(v, inst);
    if (constant_is(m, inst_operand(m, inst, CALLEE_OPERAND), CONST_INLINE_ASM)) {
        refuse(v, inst, "calls inline asm, expected a function");
    } else if ((caller->flags ^ callee->flags) & TYPE_VARARG) {
        refuse(v, inst, "and its caller must both be variadic, or neither");
    } else if (!types_agree_but_for_pointee(m, caller->element, callee->element)) {
        refuse(v, inst, "has another result type than its caller");
    } else if (call->convention != v->function->convention) {
        refuse(v, inst, "has another calling convention than its caller");
    } else if ((call->convention == CC_TAIL || call->convention == CC_SWIFTTAIL) &&
               release_allows(v, FEATURE_TAIL_CONVENTION_RULES)) {
        check_tail_convention(v, inst, caller);
    } else if (check_params(v, inst, caller, callee)) {
        check_all_param_attrs(v, inst);
    }
}

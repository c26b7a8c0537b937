/* The words and notes that the diagnostics of these rules have in common. */
#include "verify/lint/ub/checker.h"

/* The guards that silence a rule. The rules that are not listed report what is wrong in any code,
 * dead or not. */
static unsigned excusing_guards(Rule rule) {
    switch (rule) {
    case RULE_UB_OUT_OF_BOUNDS:
    case RULE_UB_INBOUNDS:
        return GUARD_UNTRACKED | GUARD_BOUNDS_CHECK;
    case RULE_UB_MISALIGNED:
        return GUARD_UNTRACKED | GUARD_ADDRESS_TEST;
    case RULE_UB_NORETURN:
        return GUARD_UNTRACKED | GUARD_MAY_HALT;
    case RULE_UB_NULL_ACCESS:
    case RULE_UB_CONSTANT_WRITE:
    case RULE_UB_OVERLAP:
    case RULE_UB_LIFETIME:
    case RULE_UB_UNINITIALIZED:
    case RULE_UB_DANGLING:
    case RULE_UB_TAIL_CALL:
    case RULE_UB_ARGUMENT:
    case RULE_UB_ARITHMETIC:
    case RULE_UB_NOUNWIND:
    case RULE_UB_NOALIAS:
    case RULE_UB_ALIAS_METADATA:
    case RULE_UB_INVARIANT:
    case RULE_MEM_BODY_WRITE:
    case RULE_MEM_BODY_READ:
    case RULE_MEM_PARAM_WRITE:
    case RULE_MEM_PARAM_READ:
    case RULE_MEM_CALL_WRITE:
    case RULE_MEM_CALL_READ:
    case RULE_MEM_CAPTURED:
    case RULE_LIBC_STRING:
    case RULE_LIBC_FREE:
        return GUARD_UNTRACKED;
    default:
        return 0;
    }
}

bool ub_should_report(UbChecker *ub, Rule rule) {
    const Inst *inst = ub->inst;
    if (!rule_is_on(ub->v, rule))
        return false;
    if (!inst || !excusing_guards(rule))
        return true;
    /* A callee that returns poison is at fault, unless its caller goes on to discard it. */
    bool is_unused_call = opcode_is_call(inst->opcode) && !absint_is_used(&ub->fa, inst);
    if (ub->only_spoils_result && !is_unused_call)
        inst = absint_poison_use(&ub->fa, inst);
    return inst && !(absint_guards(&ub->fa, inst) & excusing_guards(rule));
}

Diagnostic *ub_report(UbChecker *ub, SourceRange at, Rule rule, const char *format, ...) {
    if (!ub_should_report(ub, rule))
        return NULL;
    return ADD_FORMATTED(&ub->v->diagnostics, at, rule, format);
}

Diagnostic *ub_report_operand(UbChecker *ub, const Inst *inst, uint32_t operand, Rule rule,
                              const char *format, ...) {
    Value key = value_make(VALUE_NUMBER, inst->operands.first + operand);
    if (!ub_should_report(ub, rule) || (*map_at(&ub->reported, key.id))++)
        return NULL;
    return ADD_FORMATTED(&ub->v->diagnostics, operand_range(ub->m, inst, operand), rule, format);
}

static const char *keep_words(UbChecker *ub, Buffer *words) {
    const char *kept = show_text(ub->v, buffer_text(words));
    buffer_free(words);
    return kept;
}

const char *show_accessor(UbChecker *ub, const Inst *inst) {
    AbstractValue callee =
        opcode_is_call(inst->opcode) ? absint_operand(&ub->fa, inst, 0) : UNKNOWN_VALUE;
    if (av_is_based_on(callee, VALUE_GLOBAL))
        return show_value(ub->v, callee.base);
    Buffer words = {0};
    buffer_format(&words, "this %s", show_opcode(inst));
    return keep_words(ub, &words);
}

const char *show_literal(UbChecker *ub, AbstractValue av) {
    if (av.kind == AV_UNDEFINED)
        return av.number ? "poison" : "undef";
    if (av.kind == AV_NULL && !av.number)
        return "null";
    Buffer words = {0};
    buffer_format(&words, "%s%" PRId64, av.kind == AV_NULL ? "null + " : "", av.number);
    return keep_words(ub, &words);
}

Diagnostic *note_object(UbChecker *ub, Diagnostic *diagnostic, Value object) {
    return diagnostic_note(diagnostic, value_loc(ub->m, object), "%s is %s here",
                           show_value(ub->v, object),
                           value_kind(object) == VALUE_INST ? "allocated" : "declared");
}

Diagnostic *note_origin(UbChecker *ub, Diagnostic *diagnostic, const Inst *inst,
                        const Precondition *pre) {
    const Inst *origin = value_inst(ub->m, pre->origin);
    if (origin == inst)
        return diagnostic;
    return diagnostic_note_at(diagnostic, range_opcode(origin->loc), "the call leads to this %s",
                              show_opcode(origin));
}

Diagnostic *note_source(UbChecker *ub, Diagnostic *diagnostic, const Inst *inst, uint32_t operand,
                        AbstractValue av) {
    const Module *m = ub->m;
    const Inst *store = av_is_literal(av) ? value_inst(m, av.base) : NULL;
    if (store)
        return diagnostic_note_at(diagnostic, operand_range(m, store, 0),
                                  "the value is stored here");
    const Inst *definition = value_inst(m, inst_operand(m, inst, operand));
    return definition ? diagnostic_note(diagnostic, definition->loc, "the value comes from here")
                      : diagnostic;
}

Diagnostic *note_attribute(UbChecker *ub, Diagnostic *diagnostic, const Global *function,
                           AttrKind kind) {
    const char *word = attr_table[kind].spelling;
    return diagnostic_note_at(diagnostic, range_word(function->loc, word), "%s is '%s'",
                              show_global(ub->v, function), word);
}

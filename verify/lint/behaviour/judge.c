/* The words and notes that the findings of these rules have in common. */
#include "verify/lint/behaviour/judge.h"

Diagnostic *judge_report(Judge *judge, Place at, Rule rule, const char *format, ...) {
    if (!rule_is_on(judge->v, rule))
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = diagnostics_add_list(&judge->v->diagnostics, at, rule, format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *judge_operand(Judge *judge, const Inst *inst, uint32_t operand, Rule rule,
                          const char *format, ...) {
    Value key = value_make(VALUE_NUMBER, inst->operands.first + operand);
    if (!rule_is_on(judge->v, rule) || (*map_at(&judge->blamed, key.id))++)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = diagnostics_add_list(
        &judge->v->diagnostics, operand_place(judge->m, inst, operand), rule, format, arguments);
    va_end(arguments);
    return finding;
}

static const char *keep_words(Judge *judge, Buffer *words) {
    const char *kept = show_text(judge->v, buffer_text(words));
    buffer_free(words);
    return kept;
}

const char *show_actor(Judge *judge, const Inst *inst) {
    Fact callee = opcode_is_call(inst->opcode) ? trace_operand(&judge->trace, inst, 0) : NO_FACT;
    if (fact_rests_on(callee, VALUE_GLOBAL))
        return show_value(judge->v, callee.base);
    Buffer words = {0};
    buffer_format(&words, "this %s", show_opcode(inst));
    return keep_words(judge, &words);
}

const char *show_literal(Judge *judge, Fact fact) {
    if (fact.kind == FACT_UNDEFINED)
        return fact.number ? "poison" : "undef";
    if (fact.kind == FACT_NULL && !fact.number)
        return "null";
    Buffer words = {0};
    buffer_format(&words, "%s%" PRId64, fact.kind == FACT_NULL ? "null + " : "", fact.number);
    return keep_words(judge, &words);
}

Diagnostic *note_object(Judge *judge, Diagnostic *finding, Value object) {
    return diagnostic_note(finding, value_loc(judge->m, object), "%s is %s here",
                           show_value(judge->v, object),
                           value_kind(object) == VALUE_INST ? "allocated" : "declared");
}

Diagnostic *note_origin(Judge *judge, Diagnostic *finding, const Inst *inst, const Demand *demand) {
    const Inst *origin = value_inst(judge->m, demand->origin);
    if (origin == inst)
        return finding;
    return diagnostic_note_at(finding, place_opcode(origin->loc), "the call leads to this %s",
                              show_opcode(origin));
}

Diagnostic *note_source(Judge *judge, Diagnostic *finding, const Inst *inst, uint32_t operand,
                        Fact fact) {
    const Module *m = judge->m;
    const Inst *store = fact_is_literal(fact) ? value_inst(m, fact.base) : NULL;
    if (store)
        return diagnostic_note_at(finding, operand_place(m, store, 0), "the value is stored here");
    const Inst *definition = value_inst(m, inst_operand(m, inst, operand));
    return definition ? diagnostic_note(finding, definition->loc, "the value comes from here")
                      : finding;
}

Diagnostic *note_promise(Judge *judge, Diagnostic *finding, const Global *function, AttrKind kind) {
    const char *word = attr_table[kind].spelling;
    return diagnostic_note_at(finding, place_word(function->loc, word), "%s is '%s'",
                              show_global(judge->v, function), word);
}

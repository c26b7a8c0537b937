/* What the C library needs of its callers: libc-string, libc-free and libc-setjmp. */
#include "verify/lint/behaviour/judge.h"

static bool lacks_final_zero(Judge *judge, Fact pointer, const void *context) {
    (void)context;
    if (!trace_constant_bytes(&judge->trace, pointer).size)
        return false;
    const Global *constant = value_global(judge->m, pointer.base);
    return pointer.number >= program_global(judge->trace.program, constant)->string_end;
}

void judge_string(Judge *judge, const Inst *inst, const Demand *demand) {
    if (!all_options(judge, demand->fact, lacks_final_zero, NULL))
        return;
    Value constant = first_option(judge, demand->fact).base;
    Diagnostic *finding =
        judge_operand(judge, inst, demand->operand, RULE_LIBC_STRING,
                      "%s reads a string up to a zero, but %s does not end in one",
                      show_actor(judge, inst), show_value(judge->v, constant));
    note_origin(judge, note_object(judge, finding, constant), inst, demand);
    diagnostic_help(finding, "add \\00 to the constant, and 1 to the length in its type");
}

static bool is_not_from_heap(Judge *judge, Fact pointer, const void *context) {
    (void)context;
    const Global *global = pointer.kind == FACT_BASED ? value_global(judge->m, pointer.base) : NULL;
    return global ? global->kind == GLOBAL_VARIABLE && !global_is_declaration(global)
                  : trace_is_in_frame(&judge->trace, pointer);
}

void judge_freed(Judge *judge, const Inst *inst, const Demand *demand) {
    if (!all_options(judge, demand->fact, is_not_from_heap, NULL))
        return;
    Value object = first_option(judge, demand->fact).base;
    Diagnostic *finding = judge_operand(judge, inst, demand->operand, RULE_LIBC_FREE,
                                        "%s frees %s, which is not from malloc",
                                        show_actor(judge, inst), show_value(judge->v, object));
    note_origin(judge, note_object(judge, finding, object), inst, demand);
    diagnostic_help(finding, "free only what malloc or its kin returned");
}

/* Whether the first `)` from the call's last operand on is the one that ends its arguments. */
static bool ends_plainly(const Module *m, const Inst *call) {
    uint32_t count = inst_call(m, call)->argument_count;
    if (!count)
        return true;
    Value last = call_argument(m, call, count - 1);
    FOR_SPAN (i, attr_set_get(m, argument_attrs(m, call, count - 1))->attrs)
        if (m->attrs.items[i].kind != ATTR_NOUNDEF && m->attrs.items[i].kind != ATTR_NONNULL)
            return false;
    return constant_is_integer(m, last) ||
           (value_kind(last) != VALUE_CONSTANT && value_type(m, last).id == ID_PTR);
}

void judge_setjmp(Judge *judge, const Inst *call) {
    const Module *m = judge->m;
    const Global *callee = value_global(m, trace_operand(&judge->trace, call, 0).base);
    /* Part of a module does not show the attribute groups. */
    if (call_has(m, call, callee, ATTR_RETURNS_TWICE) || !judge->v->survey->is_whole)
        return;
    Diagnostic *finding =
        judge_report(judge, place_token(inst_operand_loc(m, call, 0)), RULE_LIBC_SETJMP,
                     "%s can return twice, but neither it nor this call is 'returns_twice'",
                     show_global(judge->v, callee));
    diagnostic_help(note_object(judge, finding, global_value(m, callee)),
                    "add 'returns_twice' to the declaration or the call");
    if (ends_plainly(m, call))
        fix_edit(diagnostic_fix(finding, "add 'returns_twice' to the call"), SPLICE_AFTER,
                 place_word(inst_operand_loc(m, call, inst_call(m, call)->argument_count), ")"),
                 " returns_twice");
}

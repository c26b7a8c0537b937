/* How a function ends, and what becomes of its frame: ub-dangling, ub-noreturn, ub-nounwind and
 * stack-growth. */
#include "verify/lint/behaviour/judge.h"

/* The slot that the value points into, or that a member which an insertvalue has set does. */
static Value returned_slot(Judge *judge, Value value) {
    enum { MOST_MEMBERS = 8, FLAT_INSERTION = 3 };
    const Module *m = judge->m;
    Fact fact = trace_fact(&judge->trace, value);
    if (all_options(judge, fact, is_in_frame, NULL))
        return first_option(judge, fact).base;
    Value later[MOST_MEMBERS]; /* the indices that have been set again since */
    const Inst *insertion = fact.kind == FACT_BASED ? value_inst(m, fact.base) : NULL;
    for (unsigned count = 0; count < MOST_MEMBERS; count++) {
        if (!insertion || insertion->opcode != OP_INSERTVALUE ||
            insertion->operands.count != FLAT_INSERTION)
            break;
        later[count] = inst_operand(m, insertion, 2);
        bool is_replaced = false;
        for (unsigned i = 0; i < count; i++)
            is_replaced |= later[i].id == later[count].id;
        Fact member = trace_operand(&judge->trace, insertion, 1);
        if (!is_replaced && all_options(judge, member, is_in_frame, NULL))
            return first_option(judge, member).base;
        insertion = value_inst(m, inst_operand(m, insertion, 0));
    }
    return NO_VALUE;
}

void judge_return(Judge *judge, const Inst *ret) {
    const Module *m = judge->m;
    const Global *function = judge->trace.function;
    if (function_has(m, function, ATTR_NORETURN)) {
        Diagnostic *finding = judge_report(judge, place_opcode(ret->loc), RULE_UB_NORETURN,
                                           "this returns from %s, which is 'noreturn'",
                                           show_global(judge->v, function));
        diagnostic_help(note_promise(judge, finding, function, ATTR_NORETURN),
                        "remove 'noreturn', or write 'unreachable' if this cannot be reached");
    }
    if (!ret->operands.count || judge->trace.is_coroutine)
        return;
    Value slot = returned_slot(judge, inst_operand(m, ret, 0));
    if (!slot.id)
        return;
    Diagnostic *finding = judge_operand(
        judge, ret, 0, RULE_UB_DANGLING,
        "this returns the address of %s, which ends with the function", show_value(judge->v, slot));
    diagnostic_help(note_object(judge, finding, slot),
                    "return the value itself, or use memory of the caller or of the heap");
}

static Diagnostic *note_thrower(Judge *judge, Diagnostic *finding, const Inst *inst) {
    const Summary *summary =
        opcode_is_call(inst->opcode) ? trace_callee(&judge->trace, inst).summary : NULL;
    if (!summary)
        return finding;
    return diagnostic_note_at(finding, place_opcode(value_loc(judge->m, summary->thrower)),
                              "the callee throws here");
}

void judge_throw(Judge *judge, const Inst *inst) {
    const Global *function = judge->trace.function;
    if (!function_has(judge->m, function, ATTR_NOUNWIND))
        return;
    Diagnostic *finding = judge_report(judge, place_opcode(inst->loc), RULE_UB_NOUNWIND,
                                       "%s throws out of %s, which is 'nounwind'",
                                       show_actor(judge, inst), show_global(judge->v, function));
    note_thrower(judge, note_promise(judge, finding, function, ATTR_NOUNWIND), inst);
    diagnostic_help(finding, "remove 'nounwind', or catch the exception here");
}

static void report_call_promise(Judge *judge, const Inst *call, Rule rule, AttrKind kind,
                                const char *deed) {
    const char *word = attr_table[kind].spelling;
    Value callee = trace_operand(&judge->trace, call, 0).base;
    Diagnostic *finding =
        judge_report(judge, place_opcode(call->loc), rule, "this call is '%s', but %s always %s",
                     word, show_value(judge->v, callee), deed);
    diagnostic_help(note_object(judge, finding, callee), "remove '%s' from the call", word);
}

void judge_call_exits(Judge *judge, const Inst *call, Callee callee) {
    const Module *m = judge->m;
    if (trace_step(&judge->trace, call)->flags & STEP_THROWS) {
        if (attr_set_has(m, call_attrs(m, call), ATTR_NOUNWIND))
            report_call_promise(judge, call, RULE_UB_NOUNWIND, ATTR_NOUNWIND, "throws");
        else if (call->opcode == OP_CALL)
            judge_throw(judge, call);
    }
    if (callee.summary && callee.summary->always_returns &&
        attr_set_has(m, call_attrs(m, call), ATTR_NORETURN) &&
        !function_has(m, callee.function, ATTR_NORETURN))
        report_call_promise(judge, call, RULE_UB_NORETURN, ATTR_NORETURN, "returns");
}

static bool has_constant_size(const Trace *trace, const Inst *inst) {
    return inst->opcode == OP_ALLOCA &&
           trace_object(trace, fact_based(inst_value(trace->m, inst))).size;
}

/* Grows along the order of the blocks, and within each. */
static uint64_t rank_of(const Trace *trace, const Inst *inst) {
    uint64_t position = trace->order.of.items[trace_step(trace, inst)->block].position;
    return position * VECTOR_LIMIT + (uint64_t)(inst - trace->m->insts.items);
}

static uint64_t rank_of_last_alloca(const Trace *trace) {
    uint64_t last = 0;
    for (uint32_t block = 0; block < trace->visits.count; block++)
        FOR_SPAN (i, trace->visits.items[block].runs) {
            const Inst *inst = &trace->m->insts.items[i];
            if (inst->opcode == OP_ALLOCA && rank_of(trace, inst) > last)
                last = rank_of(trace, inst);
        }
    return last;
}

/* Any llvm.stackrestore may undo an alloca, but for one whose llvm.stacksave follows them all. */
static bool restores_stack(const Trace *trace, const Inst *inst, uint64_t last_alloca) {
    if (inst_intrinsic(trace->m, inst) != INTRINSIC_STACKRESTORE)
        return false;
    Fact mark = trace_operand(trace, inst, 1);
    const Inst *save = mark.kind == FACT_BASED
                           ? value_intrinsic_call(trace->m, mark.base, INTRINSIC_STACKSAVE)
                           : NULL;
    return !save || rank_of(trace, save) < last_alloca;
}

static void report_growth(Judge *judge, const Inst *alloca, uint32_t head) {
    uint64_t size = trace_object(&judge->trace, fact_based(inst_value(judge->m, alloca))).size;
    Diagnostic *finding =
        judge_report(judge, place_opcode(alloca->loc), RULE_STACK_GROWTH,
                     "this alloca takes another %" PRIu64 " byte%s of stack on each turn of a loop",
                     size, plural(size));
    diagnostic_note(finding, body_block(judge->v, head)->loc, "a loop comes back to %s",
                    show_block(judge->v, head));
    diagnostic_help(finding, "move it to the entry block, or free it with llvm.stackrestore");
}

void judge_stack_growth(Judge *judge) {
    Trace *trace = &judge->trace;
    const Inst *insts = judge->m->insts.items;
    uint64_t last_alloca = rank_of_last_alloca(trace);
    bool *restores = memory_zeroed(trace->visits.count, sizeof *restores);
    for (uint32_t block = 0; block < trace->visits.count; block++)
        FOR_SPAN (i, trace->visits.items[block].runs)
            restores[block] |= restores_stack(trace, &insts[i], last_alloca);
    trace_mark_cycles(trace, restores);
    free(restores);

    IndexVector heads = {0}; /* of the loops that reach this far, the innermost last */
    for (uint32_t at = 0; at < trace->order.blocks.count; at++) {
        uint32_t block = trace->order.blocks.items[at];
        while (heads.count && trace->order.of.items[vector_last(&heads)].loop_end <= at)
            heads.count--;
        if (trace->order.of.items[block].loop_end)
            vector_push(&heads, block);
        if (!trace->visits.items[block].mark || !heads.count)
            continue;
        FOR_SPAN (i, trace->visits.items[block].runs)
            if (has_constant_size(trace, &insts[i]))
                report_growth(judge, &insts[i], vector_last(&heads));
    }
    vector_free(&heads);
}

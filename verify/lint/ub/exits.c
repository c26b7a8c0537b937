/* How a function ends, and what becomes of its frame: ub-dangling, ub-noreturn, ub-nounwind and
 * stack-growth. */
#include "verify/lint/ub/checker.h"

/* The slot that the value points into, or that a member which an insertvalue has set does. */
static Value returned_slot(UbChecker *ub, Value value) {
    enum { MOST_MEMBERS = 8, FLAT_INSERTION = 3 };
    const Module *m = ub->m;
    AbstractValue av = absint_value(&ub->fa, value);
    if (all_alternatives(ub, av, is_in_frame, NULL))
        return first_alternative(ub, av).base;
    Value later[MOST_MEMBERS]; /* the indices that have been set again since */
    const Inst *insertion = av.kind == AV_BASED ? value_inst(m, av.base) : NULL;
    for (unsigned count = 0; count < MOST_MEMBERS; count++) {
        if (!insertion || insertion->opcode != OP_INSERTVALUE ||
            insertion->operands.count != FLAT_INSERTION)
            break;
        later[count] = inst_operand(m, insertion, 2);
        bool is_replaced = false;
        for (unsigned i = 0; i < count; i++)
            is_replaced |= later[i].id == later[count].id;
        AbstractValue member = absint_operand(&ub->fa, insertion, 1);
        if (!is_replaced && all_alternatives(ub, member, is_in_frame, NULL))
            return first_alternative(ub, member).base;
        insertion = value_inst(m, inst_operand(m, insertion, 0));
    }
    return NO_VALUE;
}

void check_function_return(UbChecker *ub, const Inst *ret) {
    const Module *m = ub->m;
    const Global *function = ub->fa.function;
    if (function_has(m, function, ATTR_NORETURN)) {
        Diagnostic *diagnostic =
            ub_report(ub, range_opcode(ret->loc), RULE_UB_NORETURN,
                      "this returns from %s, which is 'noreturn'", show_global(ub->v, function));
        diagnostic_help(note_attribute(ub, diagnostic, function, ATTR_NORETURN),
                        "remove 'noreturn', or write 'unreachable' if this cannot be reached");
    }
    if (!ret->operands.count || ub->fa.is_coroutine)
        return;
    Value slot = returned_slot(ub, inst_operand(m, ret, 0));
    if (!slot.id)
        return;
    Diagnostic *diagnostic = ub_report_operand(
        ub, ret, 0, RULE_UB_DANGLING,
        "this returns the address of %s, which ends with the function", show_value(ub->v, slot));
    diagnostic_help(note_object(ub, diagnostic, slot),
                    "return the value itself, or use memory of the caller or of the heap");
}

static Diagnostic *note_thrower(UbChecker *ub, Diagnostic *diagnostic, const Inst *inst) {
    const FunctionSummary *summary =
        opcode_is_call(inst->opcode) ? absint_callee(&ub->fa, inst).summary : NULL;
    if (!summary)
        return diagnostic;
    return diagnostic_note_at(diagnostic, range_opcode(value_loc(ub->m, summary->thrower)),
                              "the callee throws here");
}

void check_throw(UbChecker *ub, const Inst *inst) {
    const Global *function = ub->fa.function;
    if (!function_has(ub->m, function, ATTR_NOUNWIND))
        return;
    Diagnostic *diagnostic = ub_report(ub, range_opcode(inst->loc), RULE_UB_NOUNWIND,
                                       "%s throws out of %s, which is 'nounwind'",
                                       show_accessor(ub, inst), show_global(ub->v, function));
    note_thrower(ub, note_attribute(ub, diagnostic, function, ATTR_NOUNWIND), inst);
    diagnostic_help(diagnostic, "remove 'nounwind', or catch the exception here");
}

static void report_call_effects(UbChecker *ub, const Inst *call, Rule rule, AttrKind kind,
                                const char *verb) {
    const char *word = attr_table[kind].spelling;
    Value callee = absint_operand(&ub->fa, call, 0).base;
    Diagnostic *diagnostic =
        ub_report(ub, range_opcode(call->loc), rule, "this call is '%s', but %s always %s", word,
                  show_value(ub->v, callee), verb);
    diagnostic_help(note_object(ub, diagnostic, callee), "remove '%s' from the call", word);
}

void check_call_exits(UbChecker *ub, const Inst *call, Callee callee) {
    const Module *m = ub->m;
    if (inst_state(&ub->fa, call)->flags & INST_THROWS) {
        if (attr_set_has(m, call_attrs(m, call), ATTR_NOUNWIND))
            report_call_effects(ub, call, RULE_UB_NOUNWIND, ATTR_NOUNWIND, "throws");
        else if (call->opcode == OP_CALL)
            check_throw(ub, call);
    }
    if (callee.summary && callee.summary->always_returns &&
        attr_set_has(m, call_attrs(m, call), ATTR_NORETURN) &&
        !function_has(m, callee.function, ATTR_NORETURN))
        report_call_effects(ub, call, RULE_UB_NORETURN, ATTR_NORETURN, "returns");
}

static bool has_constant_size(const FunctionAnalysis *fa, const Inst *inst) {
    return inst->opcode == OP_ALLOCA && absint_object(fa, av_based(inst_value(fa->m, inst))).size;
}

/* Grows along the order of the blocks, and within each. */
static uint64_t rank_of(const FunctionAnalysis *fa, const Inst *inst) {
    uint64_t position = fa->order.of.items[inst_state(fa, inst)->block].position;
    return position * VECTOR_LIMIT + (uint64_t)(inst - fa->m->insts.items);
}

static uint64_t rank_of_last_alloca(const FunctionAnalysis *fa) {
    uint64_t last = 0;
    for (uint32_t block = 0; block < fa->block_states.count; block++)
        FOR_SPAN (i, fa->block_states.items[block].runs) {
            const Inst *inst = &fa->m->insts.items[i];
            if (inst->opcode == OP_ALLOCA && rank_of(fa, inst) > last)
                last = rank_of(fa, inst);
        }
    return last;
}

/* Any llvm.stackrestore may undo an alloca, but for one whose llvm.stacksave follows them all. */
static bool restores_stack(const FunctionAnalysis *fa, const Inst *inst, uint64_t last_alloca) {
    if (inst_intrinsic(fa->m, inst) != INTRINSIC_STACKRESTORE)
        return false;
    AbstractValue mark = absint_operand(fa, inst, 1);
    const Inst *save =
        mark.kind == AV_BASED ? value_intrinsic_call(fa->m, mark.base, INTRINSIC_STACKSAVE) : NULL;
    return !save || rank_of(fa, save) < last_alloca;
}

static void report_growth(UbChecker *ub, const Inst *alloca, uint32_t head) {
    uint64_t size = absint_object(&ub->fa, av_based(inst_value(ub->m, alloca))).size;
    Diagnostic *diagnostic =
        ub_report(ub, range_opcode(alloca->loc), RULE_STACK_GROWTH,
                  "this alloca takes another %" PRIu64 " byte%s of stack on each turn of a loop",
                  size, plural(size));
    diagnostic_note(diagnostic, body_block(ub->v, head)->loc, "a loop comes back to %s",
                    show_block(ub->v, head));
    diagnostic_help(diagnostic, "move it to the entry block, or free it with llvm.stackrestore");
}

void check_stack_growth(UbChecker *ub) {
    FunctionAnalysis *fa = &ub->fa;
    const Inst *insts = ub->m->insts.items;
    uint64_t last_alloca = rank_of_last_alloca(fa);
    bool *restores = memory_zeroed(fa->block_states.count, sizeof *restores);
    for (uint32_t block = 0; block < fa->block_states.count; block++)
        FOR_SPAN (i, fa->block_states.items[block].runs)
            restores[block] |= restores_stack(fa, &insts[i], last_alloca);
    absint_mark_cycles(fa, restores);
    free(restores);

    IndexVector heads = {0}; /* of the loops that reach this far, the innermost last */
    for (uint32_t at = 0; at < fa->order.blocks.count; at++) {
        uint32_t block = fa->order.blocks.items[at];
        while (heads.count && fa->order.of.items[vector_last(&heads)].loop_end <= at)
            heads.count--;
        if (fa->order.of.items[block].loop_end)
            vector_push(&heads, block);
        if (!fa->block_states.items[block].mark || !heads.count)
            continue;
        FOR_SPAN (i, fa->block_states.items[block].runs)
            if (has_constant_size(fa, &insts[i]))
                report_growth(ub, &insts[i], vector_last(&heads));
    }
    vector_free(&heads);
}

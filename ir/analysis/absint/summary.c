/* Summarises an analysed function for its callers. The size of a summary is bounded, so a call
 * costs constant time however much its callee does. */
#include "ir/analysis/absint/absint.h"
#include "ir/analysis/parameters.h"

enum { MOST_PRECONDITIONS = 16, MOST_FOR_GLOBALS = 2 /* of reads, and of writes */ };

/* Whether the value is based on a parameter that is the caller's own value, and not a copy. */
static bool is_callers(const FunctionAnalysis *fa, AbstractValue av) {
    return value_kind(av.base) == VALUE_ARGUMENT &&
           !attrs_pass_a_copy(fa->m, parameter_attrs(fa->m, fa->function, av.base));
}

static bool concerns_callers(const FunctionAnalysis *fa, const Precondition *pre) {
    const Module *m = fa->m;
    if (pre->kind == PRE_CHANGES_STATE)
        return true;
    if (av_is_based_on(pre->av, VALUE_GLOBAL))
        return pre->kind == PRE_ACCESS && !(pre->flags & PRE_UNOBSERVED) &&
               !(value_global(m, pre->av.base)->flags & GLOBAL_CONSTANT);
    if (!is_callers(fa, pre->av))
        return false;
    /* Its other parameter is known only where the copy is made. */
    if (pre->kind == PRE_DISJOINT)
        return absint_owns(fa, pre->origin) && is_callers(fa, av_based(pre->other));
    /* Every call checks a noundef parameter for that anyway. */
    return pre->kind != PRE_DEFINED ||
           !attr_set_has(m, parameter_attrs(m, fa->function, pre->av.base), ATTR_NOUNDEF);
}

static bool are_alike(const Precondition *a, const Precondition *b) {
    return a->kind == b->kind && a->access == b->access && a->flags == b->flags &&
           a->execution == b->execution && a->av.base.id == b->av.base.id;
}

/* Whether `a` is broken whenever `b`, which is like it, is. */
static bool implies(const Precondition *a, const Precondition *b) {
    if (a->kind == PRE_DEFINED || av_is_based_on(a->av, VALUE_GLOBAL))
        return true;
    return av_equal(a->av, b->av) && a->other.id == b->other.id && a->size == b->size &&
           a->align >= b->align;
}

/* Once the summary is full, an access further into an object replaces a nearer one. */
static void add_precondition(FunctionSummary *summary, const Precondition *added) {
    Precondition *nearer = NULL;
    uint32_t for_globals = 0;
    for (uint32_t i = 0; i < summary->precondition_count; i++) {
        Precondition *known = &summary->preconditions[i];
        if (are_alike(known, added) && implies(known, added))
            return;
        if (are_alike(known, added) && known->av.number < added->av.number)
            nearer = known;
        for_globals += av_is_based_on(known->av, VALUE_GLOBAL) && known->access == added->access;
    }
    if (av_is_based_on(added->av, VALUE_GLOBAL) && for_globals == MOST_FOR_GLOBALS)
        return;
    if (!summary->preconditions)
        summary->preconditions = memory_allocate(MOST_PRECONDITIONS, sizeof(Precondition));
    if (summary->precondition_count < MOST_PRECONDITIONS)
        summary->preconditions[summary->precondition_count++] = *added;
    else if (nearer)
        *nearer = *added;
}

/* Poison is a fault of the call only if the callee surely uses it. If the use is a plain `ret`, the
 * caller may still discard it. */
static bool follow_poison(FunctionAnalysis *fa, const Inst *inst, Precondition *pre) {
    const Module *m = fa->m;
    const Inst *use = absint_poison_use(fa, inst);
    if (!use)
        return false;
    pre->execution = MIN(pre->execution, inst_state(fa, use)->execution);
    if (use->opcode != OP_RET ||
        attr_set_has(m, attr_list_get(m, fa->function->attrs)->result, ATTR_NOUNDEF))
        pre->flags &= (uint8_t)~PRE_SPOILS_RESULT;
    return pre->execution != MAY_EXECUTE;
}

static bool is_value(const void *context, Value origin) {
    Value *sole = (Value *)context;
    if (!sole->id)
        *sole = origin;
    return sole->id == origin.id;
}

/* A pointer that has many values may still have one origin, which memory attributes can judge. */
static void trace_to_sole_origin(FunctionAnalysis *fa, const Inst *inst, Precondition *pre) {
    const Inst *base = pre->av.kind == AV_BASED ? value_inst(fa->m, pre->av.base) : NULL;
    bool is_merged = pre->av.kind == AV_CHOICE ||
                     (base && (base->opcode == OP_PHI || base->opcode == OP_SELECT));
    Value sole = NO_VALUE;
    if (pre->kind != PRE_ACCESS || !is_merged ||
        !absint_all_origins(fa, inst_operand(fa->m, inst, pre->operand), is_value, &sole).id)
        return;
    pre->av = av_add_offset(av_based(sole), 0, 0);
    pre->flags |= PRE_EFFECT_ONLY;
}

void summary_add_preconditions(FunctionSummary *summary, FunctionAnalysis *fa, const Inst *inst) {
    uint8_t execution = inst_state(fa, inst)->execution;
    for (uint32_t i = 0; i < fa->preconditions.count; i++) {
        if (!execution && fa->preconditions.items[i].access != ACCESS_WRITE)
            continue;
        Precondition pre = fa->preconditions.items[i];
        if (execution)
            trace_to_sole_origin(fa, inst, &pre);
        if (!concerns_callers(fa, &pre))
            continue;
        if (!execution) {
            vector_push(&fa->branch_writes, (BranchWrite){inst_state(fa, inst)->block, pre});
            continue;
        }
        bool is_passed_on = pre.kind == PRE_CONTENTS && !absint_owns(fa, pre.origin);
        if ((is_passed_on && !(inst_state(fa, inst)->flags & INST_SEES_ENTRY_MEMORY)) ||
            (pre.kind == PRE_CAPTURED && !absint_return_after_store(fa, inst, pre.other)))
            continue;
        if (pre.flags & PRE_SPOILS_RESULT && !follow_poison(fa, inst, &pre))
            continue;
        pre.execution = MIN(pre.execution, execution);
        /* Extension keeps a number zero, defined, or as large, so the parameter must comply. */
        if (pre.av.kind == AV_EXTENDED)
            pre.av = av_based(pre.av.base);
        add_precondition(summary, &pre);
    }
}

/* Marks the blocks that surely write through the base. Returns how many writes they make. */
static uint32_t mark_writers(FunctionAnalysis *fa, Precondition *pre) {
    Value base = pre->av.base;
    uint32_t mark = ++fa->last_mark, count = 0;
    for (uint32_t i = 0; i < fa->branch_writes.count; i++) {
        const BranchWrite *write = &fa->branch_writes.items[i];
        if (write->pre.av.base.id != base.id || write->pre.execution != MUST_EXECUTE ||
            write->pre.flags & PRE_UNOBSERVED)
            continue;
        fa->block_states.items[write->block].mark = mark;
        pre->flags |= write->pre.flags & PRE_USES_STREAM;
        count++;
    }
    return count;
}

/* Finds what is written on every path, though by no one instruction. */
static void add_branch_writes(FunctionSummary *summary, FunctionAnalysis *fa) {
    enum { MOST_TRIED = 4 };
    Value tried[MOST_TRIED];
    uint32_t tried_count = 0;
    for (uint32_t i = 0; i < fa->branch_writes.count && tried_count < MOST_TRIED; i++) {
        Precondition pre = fa->branch_writes.items[i].pre;
        bool is_new = true;
        for (uint32_t j = 0; j < tried_count; j++)
            is_new &= tried[j].id != pre.av.base.id;
        if (!is_new)
            continue;
        tried[tried_count++] = pre.av.base;
        if (mark_writers(fa, &pre) < 2)
            continue;
        pre.execution = (uint8_t)absint_reaches_marked(fa);
        pre.flags |= PRE_EFFECT_ONLY;
        if (pre.execution)
            add_precondition(summary, &pre);
    }
}

static AbstractValue result_for_callers(const FunctionAnalysis *fa, const Inst *ret) {
    AbstractValue av = ret->operands.count ? absint_operand(fa, ret, 0) : UNKNOWN_VALUE;
    bool means_the_same_outside = av_is_literal(av) || av.kind == AV_UNWRITTEN ||
                                  av_is_based_on(av, VALUE_GLOBAL) ||
                                  (av.kind == AV_BASED && is_callers(fa, av));
    return means_the_same_outside ? av : UNKNOWN_VALUE;
}

/* Whether an instruction of the block may end the program, or leave it in some other way than by a
 * throw that is sure. */
static bool may_stop_otherwise(const FunctionAnalysis *fa, uint32_t block) {
    FOR_SPAN (i, fa->block_states.items[block].runs) {
        unsigned flags = inst_state(fa, &fa->m->insts.items[i])->flags;
        if (flags & INST_MAY_STOP && !(flags & INST_THROWS))
            return true;
    }
    return false;
}

/* For a function that cannot return. */
static Value find_thrower(const FunctionAnalysis *fa) {
    Value thrower = NO_VALUE;
    for (uint32_t block = 0; block < fa->block_states.count; block++) {
        const BlockState *block_state = &fa->block_states.items[block];
        if (!block_state->runs.count)
            continue;
        if (fa->order.of.items[block].may_repeat || may_stop_otherwise(fa, block))
            return NO_VALUE;
        if (block_state->flags & INST_THROWS && block_state->successor == NO_BLOCK)
            thrower = inst_value(fa->m, absint_last(fa, block));
    }
    return thrower;
}

void summary_finish(FunctionSummary *summary, FunctionAnalysis *fa) {
    unsigned flags = 0;
    bool returns_surely = false, has_loop = false;
    for (uint32_t block = 0; block < fa->block_states.count; block++) {
        if (!fa->block_states.items[block].runs.count)
            continue;
        flags |= fa->block_states.items[block].flags;
        has_loop |= fa->order.of.items[block].may_repeat;
        const Inst *last = absint_last(fa, block);
        if (last->opcode != OP_RET)
            continue;
        AbstractValue result = result_for_callers(fa, last);
        summary->result =
            !summary->can_return || av_equal(summary->result, result) ? result : UNKNOWN_VALUE;
        summary->can_return = true;
        returns_surely |= inst_state(fa, last)->execution == MUST_EXECUTE;
    }
    summary->always_returns =
        returns_surely || (summary->can_return && !has_loop && !(flags & INST_MAY_STOP));
    summary->may_write = flags & INST_MAY_WRITE;
    summary->may_halt = flags & INST_MAY_HALT;
    summary->inspects_addresses = fa->inspects_addresses;
    /* A nounwind function that throws is at fault itself, and its callers are not. */
    if (!summary->can_return && !function_has(fa->m, fa->function, ATTR_NOUNWIND))
        summary->thrower = find_thrower(fa);
    if (summary->can_return)
        add_branch_writes(summary, fa);
    summary->freed_parameters = absint_freed_parameters(fa);
    summary->is_known = true;
}

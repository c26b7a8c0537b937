/* Condenses a traced function into what its callers need. A summary has a fixed greatest size, so a
 * call costs a fixed time however much its callee does. */
#include "ir/analysis/parameters.h"
#include "ir/analysis/trace/trace.h"

#include <sys/param.h>

enum { MOST_DEMANDS = 16, MOST_FOR_GLOBALS = 2 /* of reads, and of writes */ };

/* Whether the fact is of a parameter that stands for the caller's own value. */
static bool is_callers(const Trace *trace, Fact fact) {
    return value_kind(fact.base) == VALUE_ARGUMENT &&
           !attrs_pass_a_copy(trace->m, parameter_attrs(trace->m, trace->function, fact.base));
}

static bool concerns_callers(const Trace *trace, const Demand *demand) {
    const Module *m = trace->m;
    if (fact_rests_on(demand->fact, VALUE_GLOBAL))
        return demand->kind == DEMAND_ACCESS && !(demand->flags & DEMAND_UNOBSERVED) &&
               !(value_global(m, demand->fact.base)->flags & GLOBAL_CONSTANT);
    if (!is_callers(trace, demand->fact))
        return false;
    /* Its other parameter is known only where the copy is made. */
    if (demand->kind == DEMAND_APART)
        return trace_owns(trace, demand->origin) && is_callers(trace, fact_based(demand->other));
    /* A call demands that much of a noundef parameter anyway. */
    return demand->kind != DEMAND_DEFINED ||
           !attr_set_has(m, parameter_attrs(m, trace->function, demand->fact.base), ATTR_NOUNDEF);
}

static bool are_alike(const Demand *a, const Demand *b) {
    return a->kind == b->kind && a->access == b->access && a->flags == b->flags &&
           a->certainty == b->certainty && a->fact.base.id == b->fact.base.id;
}

/* Whether `a` is broken whenever `b`, which is like it, is. */
static bool implies(const Demand *a, const Demand *b) {
    if (a->kind == DEMAND_DEFINED || fact_rests_on(a->fact, VALUE_GLOBAL))
        return true;
    return fact_equal(a->fact, b->fact) && a->other.id == b->other.id && a->size == b->size &&
           a->align >= b->align;
}

/* Once the summary is full, an access further into an object replaces a nearer one. */
static void add_demand(Summary *summary, const Demand *added) {
    Demand *nearer = NULL;
    uint32_t for_globals = 0;
    for (uint32_t i = 0; i < summary->demand_count; i++) {
        Demand *known = &summary->demands[i];
        if (are_alike(known, added) && implies(known, added))
            return;
        if (are_alike(known, added) && known->fact.number < added->fact.number)
            nearer = known;
        for_globals += fact_rests_on(known->fact, VALUE_GLOBAL) && known->access == added->access;
    }
    if (fact_rests_on(added->fact, VALUE_GLOBAL) && for_globals == MOST_FOR_GLOBALS)
        return;
    if (!summary->demands)
        summary->demands = memory_allocate(MOST_DEMANDS, sizeof(Demand));
    if (summary->demand_count < MOST_DEMANDS)
        summary->demands[summary->demand_count++] = *added;
    else if (nearer)
        *nearer = *added;
}

void summary_add_demands(Summary *summary, Trace *trace, const Inst *inst) {
    uint8_t certainty = trace_step(trace, inst)->certainty;
    for (uint32_t i = 0; i < trace->demands.count; i++) {
        Demand demand = trace->demands.items[i];
        if ((!certainty && demand.access != ACCESS_WRITE) || !concerns_callers(trace, &demand))
            continue;
        if (!certainty) {
            vector_push(&trace->branch_writes,
                        (BranchWrite){trace_step(trace, inst)->block, demand});
            continue;
        }
        bool is_passed_on = demand.kind == DEMAND_CONTENTS && !trace_owns(trace, demand.origin);
        if ((is_passed_on && !(trace_step(trace, inst)->flags & STEP_IS_PRISTINE)) ||
            (demand.kind == DEMAND_KEPT && !trace_return_keeping(trace, inst, demand.other)))
            continue;
        demand.certainty = MIN(demand.certainty, certainty);
        /* Widening keeps a number zero, defined, or as large; so the demand is the parameter's. */
        if (demand.fact.kind == FACT_EXTENDED)
            demand.fact = fact_based(demand.fact.base);
        add_demand(summary, &demand);
    }
}

/* Marks the blocks that surely write through the base. Returns how many writes they make. */
static uint32_t mark_writers(Trace *trace, Value base) {
    uint32_t mark = ++trace->last_mark, count = 0;
    for (uint32_t i = 0; i < trace->branch_writes.count; i++) {
        const BranchWrite *write = &trace->branch_writes.items[i];
        if (write->demand.fact.base.id != base.id || write->demand.certainty != CERTAINTY_SURE ||
            write->demand.flags & DEMAND_UNOBSERVED)
            continue;
        trace->visits.items[write->block].mark = mark;
        count++;
    }
    return count;
}

/* Finds what is written on every path, though by no one instruction. */
static void add_branch_writes(Summary *summary, Trace *trace) {
    enum { MOST_TRIED = 4 };
    for (uint32_t i = 0; i < MIN(trace->branch_writes.count, MOST_TRIED); i++) {
        Demand demand = trace->branch_writes.items[i].demand;
        if (mark_writers(trace, demand.fact.base) < 2)
            continue;
        demand.certainty = (uint8_t)trace_reaches_marked(trace);
        demand.flags |= DEMAND_EFFECT_ONLY;
        if (demand.certainty)
            add_demand(summary, &demand);
    }
}

static Fact result_for_callers(const Trace *trace, const Inst *ret) {
    Fact fact = ret->operands.count ? trace_operand(trace, ret, 0) : NO_FACT;
    bool means_the_same_outside = fact_is_literal(fact) || fact.kind == FACT_UNWRITTEN ||
                                  fact_rests_on(fact, VALUE_GLOBAL) ||
                                  (fact.kind == FACT_BASED && is_callers(trace, fact));
    return means_the_same_outside ? fact : NO_FACT;
}

/* Whether an instruction of the block may end the program, or leave it in some other way than by a
 * throw that is sure. */
static bool may_stop_otherwise(const Trace *trace, uint32_t block) {
    FOR_SPAN (i, trace->visits.items[block].runs) {
        unsigned flags = trace_step(trace, &trace->m->insts.items[i])->flags;
        if (flags & STEP_MAY_STOP && !(flags & STEP_THROWS))
            return true;
    }
    return false;
}

/* For a function that cannot return. */
static Value find_thrower(const Trace *trace) {
    Value thrower = NO_VALUE;
    for (uint32_t block = 0; block < trace->visits.count; block++) {
        const Visit *visit = &trace->visits.items[block];
        if (!visit->runs.count)
            continue;
        if (trace->order.of.items[block].may_repeat || may_stop_otherwise(trace, block))
            return NO_VALUE;
        if (visit->flags & STEP_THROWS && visit->way_out == WAY_NONE)
            thrower = inst_value(trace->m, trace_last(trace, block));
    }
    return thrower;
}

void summary_finish(Summary *summary, Trace *trace) {
    unsigned flags = 0;
    bool returns_surely = false, has_loop = false;
    for (uint32_t block = 0; block < trace->visits.count; block++) {
        if (!trace->visits.items[block].runs.count)
            continue;
        flags |= trace->visits.items[block].flags;
        has_loop |= trace->order.of.items[block].may_repeat;
        const Inst *last = trace_last(trace, block);
        if (last->opcode != OP_RET)
            continue;
        Fact result = result_for_callers(trace, last);
        summary->result =
            !summary->can_return || fact_equal(summary->result, result) ? result : NO_FACT;
        summary->can_return = true;
        returns_surely |= trace_step(trace, last)->certainty == CERTAINTY_SURE;
    }
    summary->always_returns =
        returns_surely || (summary->can_return && !has_loop && !(flags & STEP_MAY_STOP));
    summary->may_write = flags & STEP_MAY_WRITE;
    /* A nounwind function that throws is at fault itself, and its callers are not. */
    if (!summary->can_return && !function_has(trace->m, trace->function, ATTR_NOUNWIND))
        summary->thrower = find_thrower(trace);
    if (summary->can_return)
        add_branch_writes(summary, trace);
    summary->is_known = true;
}

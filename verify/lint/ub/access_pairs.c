/* Lists the memory events of a function, and gives the aliasing rules each access together with the
 * earlier ones that touch the same bytes. Only a fixed number of earlier accesses to an object are
 * tried, and the searches between two events share a budget, so the work is linear. */
#include "verify/lint/ub/aliasing.h"

static const InstState *event_state(const UbChecker *ub, const MemoryEvent *event) {
    return inst_state(&ub->fa, value_inst(ub->m, event->inst));
}

static uint32_t position_of(const UbChecker *ub, uint32_t block) {
    return ub->fa.order.of.items[block].position;
}

static bool is_certain(const UbChecker *ub, const MemoryEvent *event) {
    const Inst *inst = value_inst(ub->m, event->inst);
    return event->execution == MUST_EXECUTE ||
           call_has(ub->m, inst, absint_callee(&ub->fa, inst).function, ATTR_WILLRETURN);
}

bool event_dominates(UbChecker *ub, const MemoryEvent *first, const MemoryEvent *second) {
    uint32_t from = event_state(ub, first)->block, to = event_state(ub, second)->block;
    if (first->inst.id == second->inst.id)
        return true;
    if (value_is_inst(ub->m, first->inst, OP_INVOKE) && first->execution != MUST_EXECUTE)
        return false;
    if (from == to || (event_state(ub, first)->execution != MAY_EXECUTE &&
                       event_state(ub, second)->execution != MAY_EXECUTE))
        return true;
    if (!ub->pairs.has_dominators)
        cfg_build(&ub->fa.cfg, ub->m, ub->fa.function);
    ub->pairs.has_dominators = true;
    return cfg_dominates(&ub->fa.cfg, from, to);
}

/* Whether unconditional branches lead forwards from the one instruction to the other, past nothing
 * that may stop. */
static bool leads_straight_to(const UbChecker *ub, const Inst *inst, const Inst *goal) {
    enum { MOST_STEPS = 64 };
    const FunctionAnalysis *fa = &ub->fa;
    for (unsigned i = 0; i < MOST_STEPS && inst != goal; i++, inst++) {
        if (inst_state(fa, inst)->flags & INST_MAY_STOP)
            return false;
        if (!opcode_is_terminator(inst->opcode))
            continue;
        uint32_t from = inst_state(fa, inst)->block;
        Span edges = fa->cfg.blocks.items[from].successors;
        uint32_t to = edges.count == 1 ? cfg_target(&fa->cfg, ub->m, edges.first) : from;
        if (position_of(ub, to) <= position_of(ub, from))
            return false;
        inst = &ub->m->insts.items[fa->block_states.items[to].runs.first - 1];
    }
    return inst == goal;
}

/* Whether a base or an index has one value in each call of the function. */
static bool is_computed_once(const UbChecker *ub, Value value) {
    const Inst *inst = value_inst(ub->m, value);
    return !inst || !ub->fa.order.of.items[inst_state(&ub->fa, inst)->block].may_repeat;
}

const MemoryEvent *event_implying_both(UbChecker *ub, const MemoryEvent *first,
                                       const MemoryEvent *second) {
    if (!is_certain(ub, second))
        return NULL;
    if (event_dominates(ub, first, second))
        return second;
    const InstState *late = event_state(ub, second);
    bool always_runs_once =
        late->execution == MUST_EXECUTE && !ub->fa.order.of.items[late->block].may_repeat &&
        is_computed_once(ub, first->at.base) && is_computed_once(ub, first->at.index);
    bool surely_follows = always_runs_once || leads_straight_to(ub, value_inst(ub->m, first->inst),
                                                                value_inst(ub->m, second->inst));
    return surely_follows && is_certain(ub, first) ? first : NULL;
}

typedef struct {
    UbChecker *ub;
    EventTest *test;
    const void *context;
} EventSearch;

static bool range_passes(const EventSearch *search, const MemoryEvent *from,
                         const MemoryEvent *to) {
    UbChecker *ub = search->ub;
    for (; from < to; from++)
        if (++ub->pairs.work > ub->fa.budget || search->test(ub, from, search->context))
            return true;
    return false;
}

static const MemoryEvent *block_start(const UbChecker *ub, uint32_t block) {
    return ub->fa.events.items + ub->pairs.of_block.items[block].first;
}

static const MemoryEvent *block_end(const UbChecker *ub, uint32_t block) {
    return block_start(ub, block) + ub->pairs.of_block.items[block].count;
}

/* The earliest position that control can reach from a block, or one before that. */
static uint32_t first_reachable_position(UbChecker *ub, uint32_t block) {
    const ReversePostorder *order = &ub->fa.order;
    uint32_t position = position_of(ub, block);
    while (position > 1 && order->of.items[order->blocks.items[position - 1]].may_repeat &&
           order->of.items[order->blocks.items[position - 2]].may_repeat &&
           ++ub->pairs.work <= ub->fa.budget)
        position--;
    return position;
}

bool may_lie_between(UbChecker *ub, const MemoryEvent *first, const MemoryEvent *second,
                     EventTest *test, const void *context) {
    FunctionAnalysis *fa = &ub->fa;
    EventSearch search = {ub, test, context};
    uint32_t start = event_state(ub, first)->block, end = event_state(ub, second)->block;
    if (start == end)
        return range_passes(&search, first + 1, second);
    if (range_passes(&search, first + 1, block_end(ub, start)) ||
        range_passes(&search, block_start(ub, end), second))
        return true;
    /* If `first` is on only some of the paths, the search must not go on to the entry. */
    uint32_t floor = event_dominates(ub, first, second) ? 0 : first_reachable_position(ub, start);
    uint32_t mark = fa->block_states.items[start].mark = ++fa->last_mark;
    fa->scratch.count = 0;
    vector_push(&fa->scratch, end);
    while (fa->scratch.count) {
        uint32_t block = vector_pop(&fa->scratch);
        FOR_SPAN (i, fa->cfg.blocks.items[block].predecessors) {
            uint32_t from = fa->cfg.edges.items[i];
            if (++ub->pairs.work > fa->budget)
                return true;
            if (fa->block_states.items[from].mark == mark || !absint_edge_runs(fa, from, block) ||
                position_of(ub, from) < floor)
                continue;
            if (range_passes(&search, block_start(ub, from), block_end(ub, from)))
                return true;
            fa->block_states.items[from].mark = mark;
            vector_push(&fa->scratch, from);
        }
    }
    return false;
}

bool restarts_lifetime(UbChecker *ub, const MemoryEvent *event, const void *location) {
    return event->kind == EVENT_LIFETIME && event_may_touch(&ub->fa, event, location);
}

const char *show_event_memory(UbChecker *ub, const MemoryEvent *event) {
    return show_value(ub->v, event->at.base.id ? event->at.base : event->at.index);
}

static Diagnostic *note_access(UbChecker *ub, Diagnostic *diagnostic, Value access,
                               const char *words) {
    const Inst *inst = value_inst(ub->m, access);
    return diagnostic_note_at(diagnostic, range_opcode(inst->loc), "this %s %s", show_opcode(inst),
                              words);
}

Diagnostic *report_event(UbChecker *ub, const MemoryEvent *event, Rule rule, const char *fault) {
    const Inst *inst = value_inst(ub->m, event->inst);
    /* A call may make several such accesses, and one diagnostic is enough. */
    if ((*map_at(&ub->reported, (uint64_t)rule << (AV_BITS / 2) | event->inst.id))++)
        return NULL;
    ub->inst = inst;
    Diagnostic *diagnostic =
        ub_report_operand(ub, inst, event->operand, rule, "%s %s %s, %s", show_accessor(ub, inst),
                          event_verb(event), show_event_memory(ub, event), fault);
    ub->inst = NULL;
    return note_origin(ub, diagnostic, inst, &(Precondition){.origin = event->origin});
}

Diagnostic *note_event(UbChecker *ub, Diagnostic *diagnostic, const MemoryEvent *reported,
                       const MemoryEvent *event, const char *words) {
    note_access(ub, diagnostic, event->origin, words);
    if (event->origin.id != event->inst.id && event->inst.id != reported->inst.id)
        note_access(ub, diagnostic, event->inst, "leads there");
    return diagnostic;
}

/* Whether two arguments may have one base, or one is a slot that may hold a pointer, or a variable
 * that the callee may name itself. */
static bool may_pass_aliases(const FunctionAnalysis *fa, const Inst *call) {
    enum { MOST_POINTERS = 16 };
    uint32_t bases[MOST_POINTERS], count = 0;
    for (uint32_t i = 1; i <= inst_call(fa->m, call)->argument_count; i++) {
        if (!type_is_pointer(fa->m, operand_type(fa->m, call, i)))
            continue;
        Value base = absint_operand(fa, call, i).base;
        uint32_t slot = slots_find(&fa->slots, absint_operand(fa, call, i));
        if (slot && slots_state(&fa->slots, inst_state(fa, call)->before, slot)->cells.count)
            return true;
        const Global *global = value_global(fa->m, base);
        if (count == MOST_POINTERS || (global && !(global->flags & GLOBAL_CONSTANT)))
            return true;
        for (uint32_t j = 0; j < count; j++)
            if (bases[j] == base.id)
                return true;
        bases[count++] = base.id;
    }
    return false;
}

/* Without alias metadata, only the events of calls and those that callers see are needed. */
static void list_events(UbChecker *ub, uint32_t block, SummaryEvents *for_callers) {
    FunctionAnalysis *fa = &ub->fa;
    uint32_t first_of_block = fa->events.count;
    Span runs = fa->block_states.items[block].runs;
    if (!runs.count)
        return;
    const Inst *inst = &ub->m->insts.items[runs.first], *end = inst + runs.count;
    for (const InstState *state = inst_state(fa, inst); inst < end; inst++, state++) {
        bool is_call = opcode_is_call(inst->opcode);
        if (!is_call && inst->opcode != OP_LOAD && inst->opcode != OP_STORE &&
            !(state->flags & INST_MAY_WRITE))
            continue;
        bool is_checked = is_call && fa->program->has_noalias_calls && may_pass_aliases(fa, inst);
        bool is_kept = fa->program->has_alias_metadata;
        bool is_for_callers = for_callers &&
                              (state->execution != MAY_EXECUTE || state->flags & INST_MAY_WRITE ||
                               (is_kept && inst->opcode != OP_LOAD)) &&
                              summary_wants_events(for_callers, fa, inst);
        if (!is_kept && !is_checked && !is_for_callers)
            continue;
        uint32_t first = fa->events.count;
        absint_add_events(fa, inst);
        if (is_checked)
            check_noalias(ub, inst, (Span){first, fa->events.count - first});
        if (is_for_callers)
            summary_add_events(for_callers, fa, first);
        if (!is_kept)
            fa->events.count = first;
    }
    ub->pairs.of_block.items[block] = (Span){first_of_block, fa->events.count - first_of_block};
}

/* Where the number of the latest read or write of an object is kept, from 1. */
static uint32_t *latest_access(UbChecker *ub, const MemoryLocation *at, MemoryEventKind kind) {
    Value object = at->base.id ? at->base : at->index;
    if (value_kind(object) != VALUE_INST)
        return map_at(&ub->pairs.latest_of_other, (uint64_t)object.id << 1 | kind);
    uint32_t index = value_index(object) - ub->fa.function->insts.first;
    return &ub->pairs.latest_of_inst.items[2 * index + kind];
}

static void find_overlaps(const UbChecker *ub, MemoryLocation at, uint32_t latest,
                          EarlierEvents *earlier) {
    for (unsigned i = 0; latest && i < MOST_EARLIER_EVENTS; i++) {
        const MemoryEvent *other = &ub->fa.events.items[latest - 1];
        if (locations_overlap(&other->at, &at))
            earlier->items[earlier->count++] = other;
        latest = ub->pairs.previous.items[latest - 1];
    }
}

static void check_event(UbChecker *ub, uint32_t index) {
    const MemoryEvent *event = &ub->fa.events.items[index];
    bool is_write = event->kind == EVENT_WRITE, is_scoped = event_has_scopes(ub, event);
    EarlierEvents earlier;
    earlier.count = 0;
    /* A write can contradict only an alias scope or an invariant load. */
    if (!is_write || is_scoped || ub->pairs.has_invariant_read) {
        find_overlaps(ub, event->at, *latest_access(ub, &event->at, EVENT_WRITE), &earlier);
        if (is_write)
            find_overlaps(ub, event->at, *latest_access(ub, &event->at, EVENT_READ), &earlier);
    }
    ub->pairs.has_invariant_read |= event->is_invariant;
    if (is_write || is_scoped || event->is_invariant) {
        uint32_t *latest = latest_access(ub, &event->at, event->kind);
        ub->pairs.previous.items[index] = *latest;
        *latest = index + 1;
    }
    if (!earlier.count)
        return;
    check_alias_metadata(ub, event, &earlier);
    check_invariant(ub, event, &earlier);
}

void check_access_pairs(UbChecker *ub, FunctionSummary *summary) {
    FunctionAnalysis *fa = &ub->fa;
    AccessPairs *pairs = &ub->pairs;
    /* The guards of every rule depend on what a callee stores. */
    if (!summary && !rule_is_on(ub->v, RULE_UB_NOALIAS) &&
        !rule_is_on(ub->v, RULE_UB_ALIAS_METADATA) && !rule_is_on(ub->v, RULE_UB_INVARIANT))
        return;
    if (!summary && !fa->program->has_alias_metadata && !fa->program->has_noalias_calls)
        return;
    pairs->has_dominators = pairs->has_invariant_read = false;
    pairs->work = fa->events.count = pairs->of_block.count = pairs->latest_of_inst.count = 0;
    vector_extend(&pairs->of_block, fa->block_states.count);
    SummaryEvents for_callers;
    for_callers.count = for_callers.block = 0;
    for (uint32_t i = 0; i < fa->order.blocks.count; i++)
        list_events(ub, fa->order.blocks.items[i], summary ? &for_callers : NULL);
    if (summary)
        summary_set_events(summary, &for_callers);
    if (!fa->program->has_alias_metadata)
        return;
    vector_extend(&pairs->latest_of_inst, 2 * fa->function->insts.count);
    vector_extend(&pairs->previous, fa->events.count);
    for (uint32_t i = 0; i < fa->events.count; i++)
        if (event_is_access(&fa->events.items[i]) && fa->events.items[i].at.size)
            check_event(ub, i);
    map_free(&pairs->latest_of_other);
}

void access_pairs_free(AccessPairs *pairs) {
    vector_free(&pairs->of_block);
    vector_free(&pairs->previous);
    vector_free(&pairs->latest_of_inst);
    map_free(&pairs->scope_domains);
}

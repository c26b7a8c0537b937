/* Searches along the edges that can run: which instructions every call runs, what lies on a cycle,
 * and whether a store lasts until a return. */
#include "ir/analysis/trace/evaluate.h"

#include <sys/param.h>

#define FOR_SUCCESSORS(edge, trace, block)                                                         \
    FOR_SPAN (edge, (trace)->flow.blocks.items[block].successors)

/* The block that an edge of `from` leads to, or WAY_NONE if it cannot run. */
static uint32_t running_target(const Trace *trace, uint32_t from, uint32_t edge) {
    uint32_t to = flow_target(&trace->flow, trace->m, edge);
    return trace_edge_runs(trace, from, to) ? to : WAY_NONE;
}

static uint32_t position_of(const Trace *trace, uint32_t block) {
    return trace->order.of.items[block].position;
}

static void clear_marks(Trace *trace) {
    for (uint32_t block = 0; block < trace->visits.count; block++)
        trace->visits.items[block].mark = 0;
    trace->last_mark = 0;
}

static bool ends_in_return(const Trace *trace, uint32_t block) {
    return trace->visits.items[block].runs.count && trace_last(trace, block)->opcode == OP_RET;
}

/* What every call runs.
 *
 * Take one path from the entry to a way out, and go along it. At each of its blocks, search all
 * that branches off. A block of the path is on every path if no earlier search has come out beyond
 * it. Visit.mark holds a block's place on the path, from 1, or OFF_PATH once it has been searched.
 */

enum { OFF_PATH = VECTOR_LIMIT };

typedef struct {
    bool has_return; /* if so, the returns are the only ways out that count */
    uint32_t reach;  /* the furthest place that a search has come out at */
    unsigned flags;  /* the STEP_MAY_* of all that has been searched */
} Sweep;

static bool is_way_out(const Trace *trace, const Sweep *sweep, uint32_t block) {
    const Visit *visit = &trace->visits.items[block];
    return sweep->has_return ? ends_in_return(trace, block)
                             : visit->runs.count && visit->way_out == WAY_NONE;
}

/* Leaves it in Trace.scratch. It is the entry alone if no path leads forwards to a way out. */
static void find_path(Trace *trace, const Sweep *sweep) {
    uint32_t block = 0;
    for (uint32_t i = 0; i < trace->visits.count; i++)
        block = is_way_out(trace, sweep, i) ? i : block;
    IndexVector *path = &trace->scratch;
    path->count = 0;
    for (; block; block = trace->visits.items[block].way_in) {
        uint32_t from = trace->visits.items[block].way_in;
        if (position_of(trace, from) >= position_of(trace, block) ||
            !trace_edge_runs(trace, from, block)) {
            path->count = 0;
            break;
        }
        vector_push(path, block);
    }
    vector_push(path, 0);
    for (uint32_t i = 0; i < path->count; i++)
        trace->visits.items[path->items[i]].mark = path->count - i;
}

static void search_beside_path(Trace *trace, Sweep *sweep, uint32_t start) {
    IndexVector *work = &trace->scratch;
    uint32_t floor = work->count;
    vector_push(work, start);
    while (work->count > floor) {
        uint32_t block = vector_pop(work);
        sweep->flags |= trace->visits.items[block].flags;
        if (is_way_out(trace, sweep, block))
            sweep->reach = OFF_PATH;
        FOR_SUCCESSORS(edge, trace, block) {
            uint32_t next = running_target(trace, block, edge);
            if (next == WAY_NONE)
                continue;
            uint32_t *mark = &trace->visits.items[next].mark;
            if (!*mark) {
                *mark = OFF_PATH;
                vector_push(work, next);
            } else if (*mark != OFF_PATH) {
                sweep->reach = MAX(sweep->reach, *mark);
            } else if (position_of(trace, next) <= position_of(trace, block)) {
                sweep->flags |= STEP_MAY_STOP; /* a loop beside the path may be there to hang in */
            }
        }
    }
}

static void mark_certain_block(Trace *trace, const Sweep *sweep, uint32_t block) {
    unsigned flags = sweep->flags;
    Certainty after_a_stop = sweep->has_return ? CERTAINTY_IF_IT_RETURNS : CERTAINTY_MAYBE;
    if (trace->order.of.items[block].may_repeat)
        flags |= STEP_MAY_WRITE;
    FOR_SPAN (i, trace->visits.items[block].runs) {
        Step *step = trace_step(trace, &trace->m->insts.items[i]);
        step->certainty = (uint8_t)(flags & STEP_MAY_STOP ? after_a_stop : CERTAINTY_SURE);
        if (!(flags & STEP_MAY_WRITE))
            step->flags |= STEP_IS_PRISTINE;
        flags |= step->flags;
    }
}

void find_certain_steps(Trace *trace) {
    Sweep sweep = {0};
    clear_marks(trace);
    for (uint32_t block = 0; block < trace->visits.count; block++)
        sweep.has_return |= ends_in_return(trace, block);
    find_path(trace, &sweep);
    for (uint32_t place = 1; trace->scratch.count; place++) {
        uint32_t block = vector_pop(&trace->scratch);
        if (sweep.reach <= place)
            mark_certain_block(trace, &sweep, block);
        search_beside_path(trace, &sweep, block);
    }
    clear_marks(trace);
}

Certainty trace_reaches_marked(Trace *trace) {
    IndexVector *work = &trace->scratch;
    uint32_t goal = trace->last_mark, seen = ++trace->last_mark;
    Certainty certainty = CERTAINTY_SURE;
    work->count = 0;
    vector_push(work, 0);
    while (work->count) {
        uint32_t block = vector_pop(work);
        Visit *visit = &trace->visits.items[block];
        if (visit->flags & STEP_MAY_STOP || trace->order.of.items[block].may_repeat)
            certainty = CERTAINTY_IF_IT_RETURNS;
        if (visit->mark == goal || visit->mark == seen)
            continue;
        if (ends_in_return(trace, block))
            return CERTAINTY_MAYBE;
        visit->mark = seen;
        FOR_SUCCESSORS(edge, trace, block)
        if (running_target(trace, block, edge) != WAY_NONE)
            vector_push(work, running_target(trace, block, edge));
    }
    return certainty;
}

/* Cycles, by Tarjan's algorithm for strongly connected components. */

typedef struct {
    uint32_t number, lowest; /* in the order of the search, from 1 */
    uint32_t parent, edges_taken;
    bool is_open; /* its component is not complete */
} Searched;

typedef struct {
    Trace *trace;
    const bool *is_cut;
    Searched *blocks;
    uint32_t count;
} Components;

static void open_block(Components *search, uint32_t block, uint32_t parent) {
    search->count++;
    search->blocks[block] = (Searched){search->count, search->count, parent, 0, true};
    vector_push(&search->trace->scratch, block);
}

static void close_component(Components *search, uint32_t root) {
    Trace *trace = search->trace;
    bool has_others = vector_last(&trace->scratch) != root;
    uint32_t block;
    do {
        block = vector_pop(&trace->scratch);
        search->blocks[block].is_open = false;
        trace->visits.items[block].mark |= has_others;
    } while (block != root);
}

static void search_components(Components *search, uint32_t root) {
    Trace *trace = search->trace;
    open_block(search, root, WAY_NONE);
    for (uint32_t block = root; block != WAY_NONE;) {
        Searched *own = &search->blocks[block];
        Span edges = trace->flow.blocks.items[block].successors;
        if (own->edges_taken == edges.count) {
            if (own->lowest == own->number)
                close_component(search, block);
            else
                search->blocks[own->parent].lowest =
                    MIN(search->blocks[own->parent].lowest, own->lowest);
            block = own->parent;
            continue;
        }
        uint32_t next = running_target(trace, block, edges.first + own->edges_taken++);
        if (next == WAY_NONE || search->is_cut[next])
            continue;
        trace->visits.items[block].mark |= next == block;
        if (!search->blocks[next].number) {
            open_block(search, next, block);
            block = next;
        } else if (search->blocks[next].is_open) {
            own->lowest = MIN(own->lowest, search->blocks[next].number);
        }
    }
}

void trace_mark_cycles(Trace *trace, const bool *is_cut) {
    Components search = {trace, is_cut, memory_zeroed(trace->visits.count, sizeof(Searched)), 0};
    clear_marks(trace);
    trace->last_mark = 1;
    trace->scratch.count = 0;
    for (uint32_t block = 0; block < trace->visits.count; block++)
        if (!is_cut[block] && !search.blocks[block].number)
            search_components(&search, block);
    free(search.blocks);
}

/* Whether a store lasts. */

static bool may_overwrite(const Trace *trace, const Inst *inst, Value holder) {
    if (!(trace_step(trace, inst)->flags & STEP_MAY_WRITE))
        return false;
    if (inst->opcode != OP_STORE)
        return true;
    Fact address = trace_operand(trace, inst, 1);
    if (fact_rests_on(address, VALUE_GLOBAL))
        return address.base.id == holder.id ||
               value_global(trace->m, address.base)->kind != GLOBAL_VARIABLE;
    return !fact_rests_on(address, VALUE_ARGUMENT);
}

static bool lasts_to_end(Trace *trace, const Inst *from, uint32_t block, Value holder) {
    for (const Inst *last = trace_last(trace, block); from <= last; from++) {
        trace->work++;
        if (may_overwrite(trace, from, holder))
            return false;
    }
    return true;
}

const Inst *trace_return_keeping(Trace *trace, const Inst *inst, Value holder) {
    IndexVector *work = &trace->scratch;
    uint32_t block = trace_step(trace, inst)->block, mark = ++trace->last_mark;
    const Inst *from = inst + 1;
    work->count = 0;
    while (trace->work <= trace->budget) {
        if (lasts_to_end(trace, from, block, holder)) {
            if (ends_in_return(trace, block))
                return trace_last(trace, block);
            FOR_SUCCESSORS(edge, trace, block) {
                uint32_t next = running_target(trace, block, edge);
                trace->work++;
                if (next != WAY_NONE && trace->visits.items[next].mark != mark) {
                    trace->visits.items[next].mark = mark;
                    vector_push(work, next);
                }
            }
        }
        if (!work->count)
            break;
        block = vector_pop(work);
        from = &trace->m->insts.items[trace->visits.items[block].runs.first];
    }
    return NULL;
}

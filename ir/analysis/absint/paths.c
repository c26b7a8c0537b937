/* Searches along the edges that can run: which instructions every call runs, what lies on a cycle,
 * and whether a store lasts until a return. */
#include "ir/analysis/absint/evaluate.h"

#define FOR_SUCCESSORS(edge, fa, block) FOR_SPAN (edge, (fa)->cfg.blocks.items[block].successors)

/* The block that an edge of `from` leads to, or NO_BLOCK if it cannot run. */
static uint32_t running_target(const FunctionAnalysis *fa, uint32_t from, uint32_t edge) {
    uint32_t to = cfg_target(&fa->cfg, fa->m, edge);
    return absint_edge_runs(fa, from, to) ? to : NO_BLOCK;
}

static uint32_t position_of(const FunctionAnalysis *fa, uint32_t block) {
    return fa->order.of.items[block].position;
}

static void clear_marks(FunctionAnalysis *fa) {
    for (uint32_t block = 0; block < fa->block_states.count; block++)
        fa->block_states.items[block].mark = 0;
    fa->last_mark = 0;
}

static bool ends_in_return(const FunctionAnalysis *fa, uint32_t block) {
    return fa->block_states.items[block].runs.count && absint_last(fa, block)->opcode == OP_RET;
}

/* The instructions that every call of the function runs.
 *
 * Take one path from the entry to an exit. At each of its blocks in turn, search all that branches
 * off. A block of the path is on every path if no earlier search has rejoined the path beyond it.
 * BlockState.mark holds a block's index on the path, from 1, or OFF_PATH once it has been searched.
 */

enum { OFF_PATH = VECTOR_LIMIT };

typedef struct {
    bool has_return; /* if so, only the returns count as exits */
    uint32_t reach;  /* the furthest index at which a search has rejoined the path */
    unsigned flags;  /* the INST_MAY_* of all that has been searched */
} Sweep;

static bool is_exit(const FunctionAnalysis *fa, const Sweep *sweep, uint32_t block) {
    const BlockState *block_state = &fa->block_states.items[block];
    return block_state->successor == NO_BLOCK && block_state->runs.count &&
           (!sweep->has_return || ends_in_return(fa, block));
}

/* Leaves the path in `fa->scratch`. It is the entry alone if no forward path leads to an exit. */
static void find_path(FunctionAnalysis *fa, const Sweep *sweep) {
    uint32_t block = fa->block_states.count - 1;
    while (block && !is_exit(fa, sweep, block))
        block--;
    IndexVector *path = &fa->scratch;
    path->count = 0;
    for (; block; block = fa->block_states.items[block].predecessor) {
        uint32_t from = fa->block_states.items[block].predecessor;
        if (position_of(fa, from) >= position_of(fa, block) || !absint_edge_runs(fa, from, block)) {
            path->count = 0;
            break;
        }
        vector_push(path, block);
    }
    vector_push(path, 0);
    for (uint32_t i = 0; i < path->count; i++)
        fa->block_states.items[path->items[i]].mark = path->count - i;
}

static void search_beside_path(FunctionAnalysis *fa, Sweep *sweep, uint32_t start) {
    IndexVector *work = &fa->scratch;
    uint32_t floor = work->count;
    vector_push(work, start);
    while (work->count > floor) {
        uint32_t block = vector_pop(work);
        sweep->flags |= fa->block_states.items[block].flags;
        if (is_exit(fa, sweep, block))
            sweep->reach = OFF_PATH;
        FOR_SUCCESSORS(edge, fa, block) {
            uint32_t next = running_target(fa, block, edge);
            if (next == NO_BLOCK)
                continue;
            uint32_t *mark = &fa->block_states.items[next].mark;
            if (!*mark) {
                *mark = OFF_PATH;
                vector_push(work, next);
            } else if (*mark != OFF_PATH) {
                sweep->reach = MAX(sweep->reach, *mark);
            } else if (position_of(fa, next) <= position_of(fa, block)) {
                sweep->flags |= INST_MAY_STOP; /* a loop beside the path may be there to hang in */
            }
        }
    }
}

static void mark_certain_block(FunctionAnalysis *fa, const Sweep *sweep, uint32_t block) {
    unsigned flags = sweep->flags;
    Execution after_a_stop = sweep->has_return ? EXECUTES_IF_RETURNS : MAY_EXECUTE;
    if (fa->order.of.items[block].may_repeat)
        flags |= INST_MAY_WRITE;
    FOR_SPAN (i, fa->block_states.items[block].runs) {
        InstState *state = inst_state(fa, &fa->m->insts.items[i]);
        state->execution = (uint8_t)(flags & INST_MAY_STOP ? after_a_stop : MUST_EXECUTE);
        if (!(flags & INST_MAY_WRITE))
            state->flags |= INST_SEES_ENTRY_MEMORY;
        flags |= state->flags;
    }
}

void find_must_execute(FunctionAnalysis *fa) {
    Sweep sweep = {0};
    clear_marks(fa);
    for (uint32_t block = fa->block_states.count; block-- > 0 && !sweep.has_return;)
        sweep.has_return = ends_in_return(fa, block);
    find_path(fa, &sweep);
    for (uint32_t place = 1; fa->scratch.count; place++) {
        uint32_t block = vector_pop(&fa->scratch);
        if (sweep.reach <= place)
            mark_certain_block(fa, &sweep, block);
        search_beside_path(fa, &sweep, block);
    }
    clear_marks(fa);
}

Execution absint_reaches_marked(FunctionAnalysis *fa) {
    IndexVector *work = &fa->scratch;
    uint32_t goal = fa->last_mark, seen = ++fa->last_mark;
    Execution execution = MUST_EXECUTE;
    work->count = 0;
    vector_push(work, 0);
    while (work->count) {
        uint32_t block = vector_pop(work);
        BlockState *block_state = &fa->block_states.items[block];
        if (block_state->flags & INST_MAY_STOP || fa->order.of.items[block].may_repeat)
            execution = EXECUTES_IF_RETURNS;
        if (block_state->mark == goal || block_state->mark == seen)
            continue;
        if (ends_in_return(fa, block))
            return MAY_EXECUTE;
        block_state->mark = seen;
        FOR_SUCCESSORS(edge, fa, block)
        if (running_target(fa, block, edge) != NO_BLOCK)
            vector_push(work, running_target(fa, block, edge));
    }
    return execution;
}

/* Cycles, by Tarjan's algorithm for strongly connected components. */

typedef struct {
    uint32_t number, lowest; /* in the order of the search, from 1 */
    uint32_t parent, edges_taken;
    bool is_open; /* its component is not complete */
} Searched;

typedef struct {
    FunctionAnalysis *fa;
    const bool *is_cut;
    Searched *blocks;
    uint32_t count;
} SccSearch;

static void open_block(SccSearch *search, uint32_t block, uint32_t parent) {
    search->count++;
    search->blocks[block] = (Searched){search->count, search->count, parent, 0, true};
    vector_push(&search->fa->scratch, block);
}

static void close_component(SccSearch *search, uint32_t root) {
    FunctionAnalysis *fa = search->fa;
    bool has_others = vector_last(&fa->scratch) != root;
    uint32_t block;
    do {
        block = vector_pop(&fa->scratch);
        search->blocks[block].is_open = false;
        fa->block_states.items[block].mark |= has_others;
    } while (block != root);
}

static void search_components(SccSearch *search, uint32_t root) {
    FunctionAnalysis *fa = search->fa;
    open_block(search, root, NO_BLOCK);
    for (uint32_t block = root; block != NO_BLOCK;) {
        Searched *own = &search->blocks[block];
        Span edges = fa->cfg.blocks.items[block].successors;
        if (own->edges_taken == edges.count) {
            if (own->lowest == own->number)
                close_component(search, block);
            else
                search->blocks[own->parent].lowest =
                    MIN(search->blocks[own->parent].lowest, own->lowest);
            block = own->parent;
            continue;
        }
        uint32_t next = running_target(fa, block, edges.first + own->edges_taken++);
        if (next == NO_BLOCK || search->is_cut[next])
            continue;
        fa->block_states.items[block].mark |= next == block;
        if (!search->blocks[next].number) {
            open_block(search, next, block);
            block = next;
        } else if (search->blocks[next].is_open) {
            own->lowest = MIN(own->lowest, search->blocks[next].number);
        }
    }
}

void absint_mark_cycles(FunctionAnalysis *fa, const bool *is_cut) {
    SccSearch search = {fa, is_cut, memory_zeroed(fa->block_states.count, sizeof(Searched)), 0};
    clear_marks(fa);
    fa->last_mark = 1;
    fa->scratch.count = 0;
    for (uint32_t block = 0; block < fa->block_states.count; block++)
        if (!is_cut[block] && !search.blocks[block].number)
            search_components(&search, block);
    free(search.blocks);
}

/* Whether a store lasts. */

static bool may_overwrite(const FunctionAnalysis *fa, const Inst *inst, Value holder) {
    if (!(inst_state(fa, inst)->flags & INST_MAY_WRITE))
        return false;
    if (inst->opcode != OP_STORE)
        return true;
    AbstractValue address = absint_operand(fa, inst, 1);
    if (av_is_based_on(address, VALUE_GLOBAL))
        return address.base.id == holder.id ||
               value_global(fa->m, address.base)->kind != GLOBAL_VARIABLE;
    return !av_is_based_on(address, VALUE_ARGUMENT);
}

static bool lasts_to_end(FunctionAnalysis *fa, const Inst *from, uint32_t block, Value holder) {
    for (const Inst *last = absint_last(fa, block); from <= last; from++) {
        fa->work++;
        if (may_overwrite(fa, from, holder))
            return false;
    }
    return true;
}

const Inst *absint_return_after_store(FunctionAnalysis *fa, const Inst *inst, Value holder) {
    IndexVector *work = &fa->scratch;
    uint32_t block = inst_state(fa, inst)->block, mark = ++fa->last_mark;
    const Inst *from = inst + 1;
    work->count = 0;
    while (fa->work <= fa->budget) {
        if (lasts_to_end(fa, from, block, holder)) {
            if (ends_in_return(fa, block))
                return absint_last(fa, block);
            FOR_SUCCESSORS(edge, fa, block) {
                uint32_t next = running_target(fa, block, edge);
                fa->work++;
                if (next != NO_BLOCK && fa->block_states.items[next].mark != mark) {
                    fa->block_states.items[next].mark = mark;
                    vector_push(work, next);
                }
            }
        }
        if (!work->count)
            break;
        block = vector_pop(work);
        from = &fa->m->insts.items[fa->block_states.items[block].runs.first];
    }
    return NULL;
}

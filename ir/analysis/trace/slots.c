/* The persistent tree of slot states, and the operations on one state. */
#include "ir/analysis/trace/slots.h"

#include <sys/param.h>

enum { MOST_CELLS = 12, GRANULES = 64 };

void slots_start(Slots *slots, const Module *m, FactPool *pool, const Global *function) {
    slots->m = m;
    slots->pool = pool;
    slots->insts = function->insts;
    slots->height = 1;
    slots->work = 0;

    slots->slot_of_inst.count = slots->list.count = slots->nodes.count = 0;
    slots->states.count = slots->cells.count = 0;
    vector_extend(&slots->slot_of_inst, function->insts.count);
    vector_push(&slots->list, (Slot){0});
    vector_push(&slots->nodes, (SlotNode){0});
    vector_push(&slots->states, (SlotState){0});
}

void slots_add(Slots *slots, Value alloca, uint32_t size) {
    slots->slot_of_inst.items[value_index(alloca) - slots->insts.first] = slots->list.count;
    if ((uint64_t)slots->list.count >> (slots->height * BRANCH_BITS))
        slots->height++;
    vector_push(&slots->list, (Slot){.size = size});
}

void slots_free(Slots *slots) {
    vector_free(&slots->slot_of_inst);
    vector_free(&slots->list);
    vector_free(&slots->nodes);
    vector_free(&slots->states);
    vector_free(&slots->cells);
    vector_free(&slots->dropped);
}

/* The tree */

static unsigned branch_of(uint32_t slot, unsigned level) {
    return slot >> (level * BRANCH_BITS) & (BRANCHES - 1);
}

const SlotState *slots_state(const Slots *slots, Memory memory, uint32_t slot) {
    uint32_t at = memory.id;
    for (unsigned level = slots->height; level-- > 0;)
        at = slots->nodes.items[at].children[branch_of(slot, level)];
    return &slots->states.items[at];
}

/* Copies the path from the root to the slot. Each copy is followed by that of its child. */
static Memory with_state(Slots *slots, Memory memory, uint32_t slot, SlotState state) {
    Memory changed = {slots->nodes.count};
    vector_reserve(&slots->nodes, slots->height);
    uint32_t at = memory.id;
    for (unsigned level = slots->height; level-- > 0;) {
        SlotNode *copy = &slots->nodes.items[slots->nodes.count++];
        *copy = slots->nodes.items[at];
        uint32_t *child = &copy->children[branch_of(slot, level)];
        at = *child;
        *child = level ? slots->nodes.count : slots->states.count;
    }
    vector_push(&slots->states, state);
    slots->work += slots->height;
    return changed;
}

/* Queries */

bool slots_is_dead(const Slots *slots, Memory memory, uint32_t slot) {
    const SlotState *state = slots_state(slots, memory, slot);
    return slots->list.items[slot].start.id ? !state->may_be_started : state->ended_by.id;
}

/* Whether the bytes are known, and lie inside the slot. */
static bool is_inside(const Slots *slots, Fact pointer, uint64_t size) {
    uint64_t slot_size = slots->list.items[slots_find(slots, pointer)].size;
    return fact_is_exact(pointer) && size && size <= slot_size &&
           (uint64_t)pointer.number <= slot_size - size;
}

/* The bits of SlotState.written that the bytes may touch. */
static uint64_t granules_of(const Slots *slots, Fact pointer, uint64_t size) {
    if (!is_inside(slots, pointer, size))
        return UINT64_MAX;
    uint64_t first = (uint64_t)pointer.number, last = first + size - 1;
    uint64_t slot_size = slots->list.items[slots_find(slots, pointer)].size;
    if (slot_size > GRANULES) {
        first = first * GRANULES / slot_size;
        last = last * GRANULES / slot_size;
    }
    return UINT64_MAX << first & UINT64_MAX >> (GRANULES - 1 - last);
}

bool slots_is_unwritten(const Slots *slots, Memory memory, Fact pointer, uint64_t size) {
    uint32_t slot = slots_find(slots, pointer);
    if (!slot || !size || (fact_is_exact(pointer) && !is_inside(slots, pointer, size)))
        return false;
    return !(slots_state(slots, memory, slot)->written & granules_of(slots, pointer, size));
}

const Cell *slots_cell(const Slots *slots, Memory memory, Fact pointer, uint64_t size) {
    if (!is_inside(slots, pointer, size))
        return NULL;
    uint64_t offset = (uint64_t)pointer.number;
    FOR_SPAN (i, slots_state(slots, memory, slots_find(slots, pointer))->cells) {
        const Cell *cell = &slots->cells.items[i];
        if (cell->offset <= offset && offset + size <= (uint64_t)cell->offset + cell->size)
            return cell;
    }
    return NULL;
}

/* Escapes */

static void drop(Slots *slots, Fact fact) {
    if (fact.kind == FACT_CHOICE || slots_find(slots, fact))
        vector_push(&slots->dropped, fact);
}

static void drop_cells(Slots *slots, Span cells) {
    FOR_SPAN (i, cells)
        drop(slots, slots->cells.items[i].fact);
}

static Memory release_dropped(Slots *slots, Memory memory) {
    while (slots->dropped.count) {
        Options options = fact_options(slots->pool, vector_pop(&slots->dropped));
        for (uint32_t i = 0; i < options.count; i++) {
            uint32_t slot = slots_find(slots, options.items[i]);
            SlotState state = *slots_state(slots, memory, slot);
            if (!slot || state.has_escaped)
                continue;
            drop_cells(slots, state.cells);
            state.cells = (Span){0};
            state.written = UINT64_MAX;
            state.has_escaped = true;
            memory = with_state(slots, memory, slot, state);
        }
    }
    return memory;
}

Memory slots_release(Slots *slots, Memory memory, Fact fact) {
    drop(slots, fact);
    return release_dropped(slots, memory);
}

Memory slots_release_contents(Slots *slots, Memory memory, Fact pointer) {
    Options options = fact_options(slots->pool, pointer);
    for (uint32_t i = 0; i < options.count; i++)
        drop_cells(slots, slots_state(slots, memory, slots_find(slots, options.items[i]))->cells);
    return release_dropped(slots, memory);
}

/* Writes */

/* Appends to the cells of the state that is being made. */
static void keep_cell(Slots *slots, Span *cells, Cell cell) {
    if (cells->count == MOST_CELLS) {
        drop(slots, cell.fact);
        return;
    }
    vector_push(&slots->cells, cell);
    cells->count++;
}

/* Keeps what is left of `old` once the bytes from `start` to `end` have been, or may have been,
 * written. */
static void keep_rest(Slots *slots, Span *cells, Cell old, uint32_t start, uint32_t end,
                      bool is_sure) {
    uint32_t old_end = old.offset + old.size;
    if (old_end <= start || end <= old.offset) {
        keep_cell(slots, cells, old);
    } else if (old.type.id) {
        if (!is_sure || old.offset < start || end < old_end)
            drop(slots, old.fact);
    } else {
        if (old.offset < start)
            keep_cell(slots, cells, (Cell){old.offset, start - old.offset, NO_TYPE, old.fact});
        old.fact.number += end - old.offset;
        if (end < old_end)
            keep_cell(slots, cells, (Cell){end, old_end - end, NO_TYPE, old.fact});
    }
}

/* `is_sure` is false if the pointer is one of several. */
static Memory write_option(Slots *slots, Memory memory, Fact pointer, uint64_t size, Cell written,
                           bool is_sure) {
    uint32_t slot = slots_find(slots, pointer);
    SlotState state = *slots_state(slots, memory, slot);
    if (!slot || state.has_escaped) {
        drop(slots, written.fact);
        return memory;
    }
    bool is_placed = is_inside(slots, pointer, size);
    written.offset = is_placed ? (uint32_t)pointer.number : 0;
    written.size = is_placed ? (uint32_t)size : slots->list.items[slot].size;
    is_sure &= is_placed;
    Span cells = {slots->cells.count, 0};
    if (is_sure && written.fact.kind != FACT_UNKNOWN)
        keep_cell(slots, &cells, written);
    else
        drop(slots, written.fact);
    FOR_SPAN (i, state.cells)
        keep_rest(slots, &cells, slots->cells.items[i], written.offset,
                  written.offset + written.size, is_sure);
    state.cells = cells;
    state.written |= granules_of(slots, pointer, size);
    return with_state(slots, memory, slot, state);
}

Memory slots_write(Slots *slots, Memory memory, Fact pointer, uint64_t size, TypeId type,
                   Fact contents) {
    Options options = fact_options(slots->pool, pointer);
    for (uint32_t i = 0; i < options.count; i++)
        memory = write_option(slots, memory, options.items[i], size,
                              (Cell){.type = type, .fact = contents}, options.count == 1);
    return release_dropped(slots, memory);
}

Memory slots_start_life(Slots *slots, Memory memory, uint32_t slot) {
    bool has_escaped = slots_state(slots, memory, slot)->has_escaped;
    return with_state(slots, memory, slot,
                      (SlotState){.written = has_escaped ? UINT64_MAX : 0,
                                  .may_be_started = true,
                                  .has_escaped = has_escaped});
}

/* What it held is gone. It counts as written, so that a later read is one fault and not two. */
Memory slots_end_life(Slots *slots, Memory memory, uint32_t slot, Value marker) {
    bool has_escaped = slots_state(slots, memory, slot)->has_escaped;
    return with_state(
        slots, memory, slot,
        (SlotState){.written = UINT64_MAX, .ended_by = marker, .has_escaped = has_escaped});
}

/* Joins */

static const Cell *find_twin(const Slots *slots, Span cells, Cell cell) {
    FOR_SPAN (i, cells) {
        const Cell *other = &slots->cells.items[i];
        if (other->offset == cell.offset && other->size == cell.size &&
            other->type.id == cell.type.id)
            return other;
    }
    return NULL;
}

static Fact join_twins(Slots *slots, Cell cell, const Cell *twin, JoinMode mode) {
    if (!twin)
        return NO_FACT;
    if (!cell.type.id)
        return fact_equal(cell.fact, twin->fact) ? cell.fact : NO_FACT;
    return fact_join(slots->m, slots->pool, cell.fact, twin->fact, mode);
}

/* It is `a` itself if nothing changes. */
static Span join_cells(Slots *slots, Span a, Span b, JoinMode mode) {
    Span joined = {slots->cells.count, 0};
    bool has_changed = false;
    FOR_SPAN (i, a) {
        Cell cell = slots->cells.items[i];
        Fact fact = join_twins(slots, cell, find_twin(slots, b, cell), mode);
        has_changed |= !fact_equal(fact, cell.fact);
        if (fact.kind == FACT_UNKNOWN)
            drop(slots, cell.fact);
        else
            keep_cell(slots, &joined, (Cell){cell.offset, cell.size, cell.type, fact});
    }
    FOR_SPAN (i, b)
        if (!find_twin(slots, joined, slots->cells.items[i]))
            drop(slots, slots->cells.items[i].fact);
    if (has_changed)
        return joined;
    slots->cells.count = joined.first;
    return a;
}

static uint32_t join_states(Slots *slots, uint32_t first, uint32_t second, JoinMode mode) {
    SlotState a = slots->states.items[first], b = slots->states.items[second];
    SlotState joined = {a.written | b.written, join_cells(slots, a.cells, b.cells, mode),
                        b.ended_by.id ? a.ended_by : NO_VALUE, a.may_be_started || b.may_be_started,
                        a.has_escaped || b.has_escaped};
    if (joined.written == a.written && joined.cells.first == a.cells.first &&
        joined.cells.count == a.cells.count && joined.ended_by.id == a.ended_by.id &&
        joined.may_be_started == a.may_be_started && joined.has_escaped == a.has_escaped)
        return first;
    vector_push(&slots->states, joined);
    return slots->states.count - 1;
}

/* The recursion is as deep as the tree. */
static uint32_t join_nodes(Slots *slots, uint32_t a, uint32_t b, uint32_t covered, unsigned level,
                           JoinMode mode) {
    SlotNode node = slots->nodes.items[a], other = slots->nodes.items[b];
    SlotNode known = slots->nodes.items[covered];
    bool has_changed = false;
    for (unsigned i = 0; i < BRANCHES; i++) {
        uint32_t own = node.children[i], theirs = other.children[i];
        if (theirs == own || theirs == known.children[i])
            continue;
        node.children[i] = level
                               ? join_nodes(slots, own, theirs, known.children[i], level - 1, mode)
                               : join_states(slots, own, theirs, mode);
        has_changed |= node.children[i] != own;
        slots->work++;
    }
    if (!has_changed)
        return a;
    vector_push(&slots->nodes, node);
    return slots->nodes.count - 1;
}

Memory slots_join(Slots *slots, Memory a, Memory b, Memory covered, JoinMode mode) {
    if (b.id == a.id || b.id == covered.id)
        return a;
    return release_dropped(
        slots, (Memory){join_nodes(slots, a.id, b.id, covered.id, slots->height - 1, mode)});
}

/* The persistent tree of slot states, and the operations on one state. */
#include "ir/analysis/absint/slots.h"

#include "ir/analysis/pointers.h"

enum { MOST_CELLS = 12, GRANULES = 64 };

void slots_start(Slots *slots, const Module *m, ChoicePool *pool, const Global *function) {
    slots->m = m;
    slots->pool = pool;
    slots->insts = function->insts;
    slots->height = 1;
    slots->has_ended_life = false;
    slots->work = slots->spare_records = 0;
    map_free(&slots->record_of_base);

    slots->slot_of_inst.count = slots->list.count = slots->nodes.count = 0;
    slots->states.count = slots->cells.count = 0;
    vector_extend(&slots->slot_of_inst, function->insts.count);
    vector_push(&slots->list, (TrackedSlot){0});
    vector_push(&slots->nodes, (SlotNode){0});
    vector_push(&slots->states, (SlotState){0});
}

static void fit_height(Slots *slots) {
    while ((uint64_t)(slots->list.count - 1 + slots->spare_records) >>
           (slots->height * BRANCH_BITS))
        slots->height++;
}

void slots_add(Slots *slots, Value allocation, uint32_t size) {
    slots->slot_of_inst.items[value_index(allocation) - slots->insts.first] = slots->list.count;
    vector_push(&slots->list, (TrackedSlot){.size = size});
    fit_height(slots);
}

void slots_reserve_records(Slots *slots, uint32_t count) {
    slots->spare_records += count;
    fit_height(slots);
}

void slots_free(Slots *slots) {
    vector_free(&slots->slot_of_inst);
    map_free(&slots->record_of_base);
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
    for (unsigned level = slots->height - 1; level; level--)
        at = slots->nodes.items[at].children[branch_of(slot, level)];
    return &slots->states.items[slots->nodes.items[at].children[branch_of(slot, 0)]];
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
    if (slots->list.items[slot].start.id)
        return !slots_state(slots, memory, slot)->may_be_started;
    return slots->has_ended_life && slots_state(slots, memory, slot)->ended_by.id;
}

/* Whether the bytes are known, and lie inside the slot. */
static inline bool is_inside(const Slots *slots, AbstractValue pointer, uint64_t size) {
    uint64_t slot_size = slots->list.items[slots_find(slots, pointer)].size;
    return av_is_exact(pointer) && size && size <= slot_size &&
           (uint64_t)pointer.number <= slot_size - size;
}

/* The bits of SlotState.written that the bytes may touch. */
static inline uint64_t granules_of(const Slots *slots, AbstractValue pointer, uint64_t size) {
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

bool slots_is_unwritten(const Slots *slots, Memory memory, AbstractValue pointer, uint64_t size) {
    uint32_t slot = slots_find(slots, pointer);
    if (!slot || !size || (av_is_exact(pointer) && !is_inside(slots, pointer, size)))
        return false;
    return !(slots_state(slots, memory, slot)->written & granules_of(slots, pointer, size));
}

uint64_t slots_unwritten_bytes(const Slots *slots, Memory memory, AbstractValue pointer,
                               uint64_t size) {
    uint64_t written = slots_state(slots, memory, slots_find(slots, pointer))->written, bytes = 0;
    if (size > GRANULES || !is_inside(slots, pointer, size) ||
        !(~written & granules_of(slots, pointer, size)))
        return 0;
    for (unsigned i = 0; i < size; i++, pointer.number++)
        bytes |= (uint64_t) !(written & granules_of(slots, pointer, 1)) << i;
    return bytes;
}

Deallocation slots_deallocation(const Slots *slots, Memory memory, Value base) {
    uint32_t record = slots->spare_records ? map_get(&slots->record_of_base, base.id) : 0;
    if (!record)
        return (Deallocation){0};
    const SlotState *state = slots_state(slots, memory, record);
    return (Deallocation){state->ended_by, state->may_be_null};
}

const Cell *slots_cell(const Slots *slots, Memory memory, AbstractValue pointer, uint64_t size) {
    if (!is_inside(slots, pointer, size))
        return NULL;
    uint64_t offset = (uint64_t)pointer.number;
    Span cells = slots_state(slots, memory, slots_find(slots, pointer))->cells;
    FOR_SPAN (i, cells) {
        const Cell *cell = &slots->cells.items[i];
        if (cell->offset <= offset && offset + size <= (uint64_t)cell->offset + cell->size)
            return cell;
    }
    return NULL;
}

/* Escapes */

static void drop(Slots *slots, AbstractValue av) {
    if (av.kind == AV_CHOICE || slots_find(slots, av))
        vector_push(&slots->dropped, av);
}

static void drop_cells(Slots *slots, Span cells) {
    FOR_SPAN (i, cells)
        drop(slots, slots->cells.items[i].av);
}

static Memory escape_dropped(Slots *slots, Memory memory) {
    while (slots->dropped.count) {
        Alternatives choices = av_alternatives(slots->pool, vector_pop(&slots->dropped));
        for (uint32_t i = 0; i < choices.count; i++) {
            uint32_t slot = slots_find(slots, choices.items[i]);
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

Memory slots_escape(Slots *slots, Memory memory, AbstractValue av) {
    drop(slots, av);
    return escape_dropped(slots, memory);
}

Memory slots_escape_contents(Slots *slots, Memory memory, AbstractValue pointer) {
    Alternatives choices = av_alternatives(slots->pool, pointer);
    for (uint32_t i = 0; i < choices.count; i++)
        drop_cells(slots, slots_state(slots, memory, slots_find(slots, choices.items[i]))->cells);
    return escape_dropped(slots, memory);
}

/* Writes */

/* Appends to the cells of the state that is being made. */
static void keep_cell(Slots *slots, Span *cells, Cell cell) {
    if (cells->count == MOST_CELLS) {
        drop(slots, cell.av);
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
            drop(slots, old.av);
    } else {
        if (old.offset < start)
            keep_cell(slots, cells, (Cell){old.offset, start - old.offset, NO_TYPE, old.av});
        old.av.number += end - old.offset;
        if (end < old_end)
            keep_cell(slots, cells, (Cell){end, old_end - end, NO_TYPE, old.av});
    }
}

/* `is_sure` is false if the pointer is one of several. */
static Memory write_alternative(Slots *slots, Memory memory, AbstractValue pointer, uint64_t size,
                                Cell written, bool is_sure) {
    uint32_t slot = slots_find(slots, pointer);
    SlotState state = *slots_state(slots, memory, slot);
    if (!slot || state.has_escaped) {
        drop(slots, written.av);
        return memory;
    }
    bool is_placed = is_inside(slots, pointer, size);
    written.offset = is_placed ? (uint32_t)pointer.number : 0;
    written.size = is_placed ? (uint32_t)size : slots->list.items[slot].size;
    is_sure &= is_placed;
    Span cells = {slots->cells.count, 0};
    if (is_sure && written.av.kind != AV_UNKNOWN)
        keep_cell(slots, &cells, written);
    else
        drop(slots, written.av);
    FOR_SPAN (i, state.cells)
        keep_rest(slots, &cells, slots->cells.items[i], written.offset,
                  written.offset + written.size, is_sure);
    state.cells = cells;
    state.written |= granules_of(slots, pointer, size);
    return with_state(slots, memory, slot, state);
}

Memory slots_write(Slots *slots, Memory memory, AbstractValue pointer, uint64_t size, TypeId type,
                   AbstractValue contents) {
    Alternatives choices = av_alternatives(slots->pool, pointer);
    for (uint32_t i = 0; i < choices.count; i++)
        memory = write_alternative(slots, memory, choices.items[i], size,
                                   (Cell){.type = type, .av = contents}, choices.count == 1);
    return slots->dropped.count ? escape_dropped(slots, memory) : memory;
}

static bool is_tracked_range(const Slots *slots, Memory memory, AbstractValue pointer,
                             uint64_t size) {
    return slots_is_private(slots, memory, pointer) && is_inside(slots, pointer, size) &&
           !slots_is_dead(slots, memory, slots_find(slots, pointer));
}

/* The bits of SlotState.written that a copy sets at its destination. */
static uint64_t copied_granules(const Slots *slots, Memory memory, AbstractValue to,
                                AbstractValue from, uint64_t size) {
    if (!(~slots_state(slots, memory, slots_find(slots, from))->written &
          granules_of(slots, from, size)))
        return granules_of(slots, to, size);
    uint64_t granules = 0, step = DIVIDE_UP(size, GRANULES);
    for (uint64_t at = 0; at < size; at += step) {
        uint64_t part = MIN(step, size - at);
        if (!slots_is_unwritten(slots, memory, av_add_offset(from, at, AV_BITS), part))
            granules |= granules_of(slots, av_add_offset(to, at, AV_BITS), part);
    }
    return granules;
}

bool slots_copy(Slots *slots, Memory *memory, AbstractValue to, AbstractValue from, uint64_t size) {
    if (!is_tracked_range(slots, *memory, to, size) ||
        !is_tracked_range(slots, *memory, from, size))
        return false;
    SlotState state = *slots_state(slots, *memory, slots_find(slots, to));
    uint32_t start = (uint32_t)from.number, end = start + (uint32_t)size,
             target = (uint32_t)to.number;
    Span cells = {slots->cells.count, 0};
    FOR_SPAN (i, slots_state(slots, *memory, slots_find(slots, from))->cells) {
        Cell cell = slots->cells.items[i];
        uint32_t first = MAX(cell.offset, start), last = MIN(cell.offset + cell.size, end);
        if (first >= last)
            continue;
        if (cell.type.id && last - first < cell.size) {
            drop(slots, cell.av);
            continue;
        }
        cell.av.number += first - cell.offset;
        keep_cell(slots, &cells, (Cell){first - start + target, last - first, cell.type, cell.av});
    }
    FOR_SPAN (i, state.cells)
        keep_rest(slots, &cells, slots->cells.items[i], target, target + (uint32_t)size, true);
    state.cells = cells;
    state.written |= copied_granules(slots, *memory, to, from, size);
    *memory = escape_dropped(slots, with_state(slots, *memory, slots_find(slots, to), state));
    return true;
}

Memory slots_set_deallocation(Slots *slots, Memory memory, Value base, Deallocation known) {
    uint32_t record = map_get(&slots->record_of_base, base.id);
    if (!record) {
        if (slots->record_of_base.entries.count == slots->spare_records)
            return memory;
        record = *map_at(&slots->record_of_base, base.id) = slots->list.count;
        vector_push(&slots->list, (TrackedSlot){0});
    }
    return with_state(slots, memory, record,
                      (SlotState){.ended_by = known.call, .may_be_null = known.may_be_null});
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
    slots->has_ended_life = true;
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
            types_agree_but_for_pointee(slots->m, other->type, cell.type))
            return other;
    }
    return NULL;
}

static AbstractValue join_twins(Slots *slots, Cell cell, const Cell *twin, JoinMode mode) {
    if (!twin)
        return UNKNOWN_VALUE;
    if (!cell.type.id)
        return av_equal(cell.av, twin->av) ? cell.av : UNKNOWN_VALUE;
    return av_join(slots->m, slots->pool, cell.av, twin->av, mode);
}

/* It is `a` itself if nothing changes. */
static Span join_cells(Slots *slots, Span a, Span b, JoinMode mode) {
    if (!a.count) {
        drop_cells(slots, b);
        return a;
    }
    Span joined = {slots->cells.count, 0};
    bool has_changed = false;
    FOR_SPAN (i, a) {
        Cell cell = slots->cells.items[i];
        AbstractValue av = join_twins(slots, cell, find_twin(slots, b, cell), mode);
        has_changed |= !av_equal(av, cell.av);
        if (av.kind == AV_UNKNOWN)
            drop(slots, cell.av);
        else
            keep_cell(slots, &joined, (Cell){cell.offset, cell.size, cell.type, av});
    }
    FOR_SPAN (i, b)
        if (!find_twin(slots, joined, slots->cells.items[i]))
            drop(slots, slots->cells.items[i].av);
    if (has_changed)
        return joined;
    slots->cells.count = joined.first;
    return a;
}

static uint32_t join_states(Slots *slots, uint32_t first, uint32_t second, JoinMode mode) {
    SlotState a = slots->states.items[first], b = slots->states.items[second];
    SlotState joined = {.written = a.written | b.written,
                        .cells = join_cells(slots, a.cells, b.cells, mode),
                        .may_be_started = a.may_be_started || b.may_be_started,
                        .has_escaped = a.has_escaped || b.has_escaped};
    if ((a.ended_by.id || a.may_be_null) && (b.ended_by.id || b.may_be_null)) {
        joined.ended_by = a.ended_by.id ? a.ended_by : b.ended_by;
        joined.may_be_null = a.may_be_null || b.may_be_null;
    }
    if (joined.written == a.written && joined.cells.first == a.cells.first &&
        joined.cells.count == a.cells.count && joined.ended_by.id == a.ended_by.id &&
        joined.may_be_started == a.may_be_started && joined.has_escaped == a.has_escaped &&
        joined.may_be_null == a.may_be_null)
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
    return escape_dropped(
        slots, (Memory){join_nodes(slots, a.id, b.id, covered.id, slots->height - 1, mode)});
}

/* The state of a function's stack slots and heap blocks at each point: what they hold, which of
 * their bytes may have been written, and whether they are alive.
 *
 * A Memory is the root of a tree over the slots' numbers. It never changes: an operation returns a
 * new one that shares all else with the old, so keeping one for each instruction is cheap, and a
 * join looks only at what differs.
 *
 * A slot escapes when its address goes where the analysis cannot track it. From then on
 * anything may have written it, and only its lifetime is known. So whoever drops an abstract value
 * calls slots_escape. */
#ifndef IR_ANALYSIS_ABSINT_SLOTS_H
#define IR_ANALYSIS_ABSINT_SLOTS_H

#include "ir/analysis/absint/abstract_value.h"

typedef struct {
    uint32_t id; /* 0 is the state on entry */
} Memory;

/* Some bytes of a slot, with known contents. */
typedef struct {
    uint32_t offset, size;
    /* Of the stored value. Without a type, the bytes are those of the constant `av.base` from
     * offset `av.number` on, or zeros if there is no base, and any part of them can be read. */
    TypeId type;
    AbstractValue av;
} Cell;

typedef struct {
    uint64_t written; /* a bit for each 64th of the slot that some path may have written */
    Span cells;       /* in Slots.cells; they do not overlap */
    Value ended_by;   /* a lifetime.end, if one is the latest marker on every path */
    bool may_be_started, has_escaped;
    bool may_be_null; /* see Deallocation */
} SlotState;

/* On every path, a pointer has been freed or has been found to be null; or this is all zero. */
typedef struct {
    Value call; /* that frees it on one of the paths, or none */
    bool may_be_null;
} Deallocation;

typedef struct {
    uint32_t size;
    Value start; /* a lifetime.start for it anywhere; with one, it is dead on entry */
} TrackedSlot;

enum { BRANCH_BITS = 3, BRANCHES = 1 << BRANCH_BITS };

typedef struct {
    uint32_t children[BRANCHES]; /* nodes, or at the lowest level states */
} SlotNode;

typedef struct {
    const Module *m;
    ChoicePool *pool;
    Span insts;
    IndexVector slot_of_inst; /* 0 for all but the allocations that are followed */
    VECTOR(TrackedSlot) list;
    /* A Deallocation is held as the state of a slot that has no bytes. The tree has room for
     * `spare_records` of them; that is 0 in a function that frees nothing. */
    Map record_of_base;
    uint32_t spare_records;
    unsigned height;
    bool has_ended_life; /* of any slot, anywhere */
    VECTOR(SlotNode) nodes;
    VECTOR(SlotState) states;
    VECTOR(Cell) cells;
    ChoicePool dropped; /* pointers whose slots have yet to escape */

    uint64_t work; /* nodes made or joined */
} Slots;

/* Starts on a function with no slots. The storage is reused. */
void slots_start(Slots *slots, const Module *m, ChoicePool *pool, const Global *function);
/* Every slot is added before the first operation. */
void slots_add(Slots *slots, Value allocation, uint32_t size);
void slots_reserve_records(Slots *slots, uint32_t count);
void slots_free(Slots *slots);

/* The number of the slot that a pointer points into, or 0. */
static inline uint32_t slots_find(const Slots *slots, AbstractValue pointer) {
    return av_is_based_on(pointer, VALUE_INST)
               ? slots->slot_of_inst.items[value_index(pointer.base) - slots->insts.first]
               : 0;
}

/* The result holds until the next operation. */
const SlotState *slots_state(const Slots *slots, Memory memory, uint32_t slot);
bool slots_is_dead(const Slots *slots, Memory memory, uint32_t slot);
/* Whether no path has written any of `size` bytes at a pointer into a slot. */
bool slots_is_unwritten(const Slots *slots, Memory memory, AbstractValue pointer, uint64_t size);
/* The same for each of at most 64 bytes: bit N is set if no path has written byte N. */
uint64_t slots_unwritten_bytes(const Slots *slots, Memory memory, AbstractValue pointer,
                               uint64_t size);
/* Whether it points into a slot that has not escaped, so that no other base points there. */
static inline bool slots_is_private(const Slots *slots, Memory memory, AbstractValue pointer) {
    uint32_t slot = slots_find(slots, pointer);
    return slot && !slots_state(slots, memory, slot)->has_escaped;
}
Deallocation slots_deallocation(const Slots *slots, Memory memory, Value base);
/* The cell that holds all of those bytes, or NULL. */
const Cell *slots_cell(const Slots *slots, Memory memory, AbstractValue pointer, uint64_t size);

/* Writes `size` bytes, or if that is 0 an unknown number, at any pointer. `type` and `contents` are
 * as in a Cell; the contents may be unknown. */
Memory slots_write(Slots *slots, Memory memory, AbstractValue pointer, uint64_t size, TypeId type,
                   AbstractValue contents);
/* Copies `size` bytes, with their cells. Those that are unwritten at the source do not count as
 * written at the destination. Returns false, and does nothing, unless both ranges lie at known
 * places in live slots that have not escaped. */
bool slots_copy(Slots *slots, Memory *memory, AbstractValue to, AbstractValue from, uint64_t size);
/* Lets the slots escape that the value points into. */
Memory slots_escape(Slots *slots, Memory memory, AbstractValue av);
/* Lets the pointers that they hold escape, for a read whose result is not tracked. */
Memory slots_escape_contents(Slots *slots, Memory memory, AbstractValue pointer);
/* It does nothing if there is no room for another record. */
Memory slots_set_deallocation(Slots *slots, Memory memory, Value base, Deallocation known);
Memory slots_start_life(Slots *slots, Memory memory, uint32_t slot);
Memory slots_end_life(Slots *slots, Memory memory, uint32_t slot, Value marker);
/* It is `a` itself if that covers `b`. What `b` shares with `covered`, which is `a` or has been
 * joined into it, costs nothing: where many blocks lead to one, each differs little from the last.
 */
Memory slots_join(Slots *slots, Memory a, Memory b, Memory covered, JoinMode mode);

#endif

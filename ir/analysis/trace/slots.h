/* The state of a function's stack slots at each point: what they hold, which of their bytes may
 * have been written, and whether they are alive.
 *
 * A Memory is the root of a tree over the slots' numbers. It never changes: an operation returns a
 * new one that shares all else with the old, so keeping one for each instruction is cheap, and a
 * join looks only at what differs.
 *
 * A slot escapes when its address goes where facts no longer follow it. From then on anything may
 * have written it, and only its lifetime is known. So whoever drops a fact calls slots_release. */
#ifndef IR_ANALYSIS_TRACE_SLOTS_H
#define IR_ANALYSIS_TRACE_SLOTS_H

#include "ir/analysis/trace/fact.h"

typedef struct {
    uint32_t id; /* 0 is the state on entry */
} Memory;

/* Some bytes of a slot, with known contents. */
typedef struct {
    uint32_t offset, size;
    /* Of the value that was stored. If it is none, the bytes are those of the constant `fact.base`
     * from `fact.number` on, or without a base zeros, and any part of them can be read. */
    TypeId type;
    Fact fact;
} Cell;

typedef struct {
    uint64_t written; /* a bit for each 64th of the slot that some path may have written */
    Span cells;       /* in Slots.cells; they do not overlap */
    Value ended_by;   /* a lifetime.end, if one is the latest marker on every path */
    bool may_be_started, has_escaped;
} SlotState;

typedef struct {
    uint32_t size;
    Value start; /* a lifetime.start for it anywhere; with one, it is dead on entry */
} Slot;

enum { BRANCH_BITS = 3, BRANCHES = 1 << BRANCH_BITS };

typedef struct {
    uint32_t children[BRANCHES]; /* nodes, or at the lowest level states */
} SlotNode;

typedef struct {
    const Module *m;
    FactPool *pool;
    Span insts;
    IndexVector slot_of_inst; /* 0 for all but the allocas that are followed */
    VECTOR(Slot) list;
    unsigned height;
    VECTOR(SlotNode) nodes;
    VECTOR(SlotState) states;
    VECTOR(Cell) cells;
    FactPool dropped; /* facts that are yet to be released */

    uint64_t work; /* nodes made or joined */
} Slots;

/* Starts on a function with no slots. The storage is reused. */
void slots_start(Slots *slots, const Module *m, FactPool *pool, const Global *function);
/* Every slot is added before the first operation. */
void slots_add(Slots *slots, Value alloca, uint32_t size);
void slots_free(Slots *slots);

/* The number of the slot that a fact points into, or 0. */
static inline uint32_t slots_find(const Slots *slots, Fact pointer) {
    return fact_rests_on(pointer, VALUE_INST)
               ? slots->slot_of_inst.items[value_index(pointer.base) - slots->insts.first]
               : 0;
}

/* The result holds until the next operation. */
const SlotState *slots_state(const Slots *slots, Memory memory, uint32_t slot);
bool slots_is_dead(const Slots *slots, Memory memory, uint32_t slot);
/* Whether no path has written any of `size` bytes at a pointer into a slot. */
bool slots_is_unwritten(const Slots *slots, Memory memory, Fact pointer, uint64_t size);
/* The cell that holds all of those bytes, or NULL. */
const Cell *slots_cell(const Slots *slots, Memory memory, Fact pointer, uint64_t size);

/* Writes `size` bytes, or if that is 0 an unknown number, at any pointer. `type` and `contents` are
 * as in a Cell; the contents may be unknown. */
Memory slots_write(Slots *slots, Memory memory, Fact pointer, uint64_t size, TypeId type,
                   Fact contents);
/* Lets the slots escape that the fact points into. */
Memory slots_release(Slots *slots, Memory memory, Fact fact);
/* Releases what they hold, for a read whose result is not followed. */
Memory slots_release_contents(Slots *slots, Memory memory, Fact pointer);
Memory slots_start_life(Slots *slots, Memory memory, uint32_t slot);
Memory slots_end_life(Slots *slots, Memory memory, uint32_t slot, Value marker);
/* It is `a` itself if that covers `b`. What `b` shares with `covered`, which is `a` or has been
 * joined into it, costs nothing: where many blocks lead to one, each differs little from the last.
 */
Memory slots_join(Slots *slots, Memory a, Memory b, Memory covered, JoinMode mode);

#endif

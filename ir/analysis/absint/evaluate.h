/* The parts of absint_run, as they call each other. */
#ifndef IR_ANALYSIS_ABSINT_EVALUATE_H
#define IR_ANALYSIS_ABSINT_EVALUATE_H

#include "ir/analysis/absint/absint.h"

/* Evaluates a block's instructions other than its phis, up to a call that cannot return. It updates
 * `fa->memory`, and the block's `runs` and `flags`. Returns whether there is no such call. */
bool evaluate_instructions(FunctionAnalysis *fa, uint32_t block);
/* It leaves the result in `state`, and returns whether the call can return. */
bool evaluate_call(FunctionAnalysis *fa, const Inst *call, InstState *state);

/* Evaluates all but the phis, from FunctionAnalysis.memory on, and fills in the BlockState. */
void evaluate_block(FunctionAnalysis *fa, uint32_t block);

static inline Span block_insts(const FunctionAnalysis *fa, uint32_t block) {
    return fa->m->blocks.items[fa->function->blocks.first + block].insts;
}

/* A write through any pointer, as for slots_write. */
void evaluate_write(FunctionAnalysis *fa, InstState *state, AbstractValue pointer, uint64_t size,
                    TypeId type, AbstractValue contents);

static inline void escape(FunctionAnalysis *fa, AbstractValue av) {
    if (av.kind == AV_CHOICE || slots_find(&fa->slots, av))
        fa->memory = slots_escape(&fa->slots, fa->memory, av);
}

/* Joins two values. If the result is unknown, the slots that they point into escape. */
AbstractValue join_or_escape(FunctionAnalysis *fa, AbstractValue a, AbstractValue b, JoinMode mode);

/* heap.c. The first is for each call, before the function is evaluated. */
void heap_find_slots(FunctionAnalysis *fa, const Inst *call, uint32_t block);
void evaluate_heap_call(FunctionAnalysis *fa, const Inst *call, Callee callee);
/* The state on an edge, which knows the outcome of a comparison with null. */
Memory heap_edge_memory(FunctionAnalysis *fa, uint32_t from, uint32_t to);

/* forwarding.c. Each is called once its instruction has been evaluated. The first returns the
 * load's result, which it may make the same as an earlier value. */
AbstractValue forward_load(FunctionAnalysis *fa, const Inst *load, AbstractValue loaded);
void forward_store(FunctionAnalysis *fa, const Inst *store);

/* For an instruction that may change memory that forwarding.c remembers. */
static inline void forget_pointers(FunctionAnalysis *fa) {
    fa->recent_pointer_count = 0;
}

/* Sets InstState.execution and INST_SEES_ENTRY_MEMORY, once the blocks are evaluated. */
void find_must_execute(FunctionAnalysis *fa);

#endif

/* The control flow of one function: predecessors and dominators. Blocks are counted from the
 * function's first. Building takes near-linear time, does not recurse, and reuses the storage. */
#ifndef IR_ANALYSIS_FLOW_H
#define IR_ANALYSIS_FLOW_H

#include "ir/module.h"

typedef struct {
    Span predecessors; /* in Flow.edges; one for each edge, so a block may occur twice */
    Span successors;   /* in Module.operands */
    uint32_t dominator;
    uint32_t enter, leave; /* its interval in the dominator tree; 0 if it is unreachable */
} FlowBlock;

typedef struct {
    const Global *function;
    VECTOR(FlowBlock) blocks;
    IndexVector edges;
    IndexVector block_of_inst; /* counted from the function's first instruction */
    IndexVector scratch;
} Flow;

/* For a definition without BODY_BROKEN. */
void flow_build(Flow *flow, const Module *m, const Global *function);
/* Only the predecessors, which stand in the order of the text, and the successors. */
void flow_build_edges(Flow *flow, const Module *m, const Global *function);
void flow_free(Flow *flow);

/* The block that an operand in Module.operands names, such as one of FlowBlock.successors. */
static inline uint32_t flow_target(const Flow *flow, const Module *m, uint32_t operand) {
    return value_index(m->operands.items[operand]) - flow->function->blocks.first;
}

static inline uint32_t flow_block_of(const Flow *flow, Value inst) {
    return flow->block_of_inst.items[value_index(inst) - flow->function->insts.first];
}

static inline bool flow_is_reachable(const Flow *flow, uint32_t block) {
    return flow->blocks.items[block].enter;
}

/* As in LLVM, everything dominates an unreachable block. */
static inline bool flow_dominates(const Flow *flow, uint32_t a, uint32_t b) {
    const FlowBlock *above = &flow->blocks.items[a], *below = &flow->blocks.items[b];
    return !below->enter ||
           (above->enter && above->enter <= below->enter && below->leave <= above->leave);
}

#endif

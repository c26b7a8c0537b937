/* The control flow of one function: predecessors and dominators. Blocks are counted from the
 * function's first. Building takes near-linear time, does not recurse, and reuses the storage. */
#ifndef IR_ANALYSIS_CFG_H
#define IR_ANALYSIS_CFG_H

#include "ir/module.h"

typedef struct {
    Span predecessors; /* in Flow.edges; one for each edge, so a block may occur twice */
    Span successors;   /* in Module.operands */
    uint32_t dominator;
    uint32_t enter, leave; /* its interval in the dominator tree; 0 if it is unreachable */
} CfgBlock;

typedef struct {
    const Global *function;
    VECTOR(CfgBlock) blocks;
    IndexVector edges;
    IndexVector block_of_inst; /* counted from the function's first instruction */
    IndexVector scratch;
} Cfg;

/* For a definition without BODY_BROKEN. */
void cfg_build(Cfg *cfg, const Module *m, const Global *function);
/* Only the predecessors, which are in the order of the text, and the successors. */
void cfg_build_edges(Cfg *cfg, const Module *m, const Global *function);
void cfg_free(Cfg *cfg);

/* The block that an operand in Module.operands names, such as one of CfgBlock.successors. */
static inline uint32_t cfg_target(const Cfg *cfg, const Module *m, uint32_t operand) {
    return value_index(m->operands.items[operand]) - cfg->function->blocks.first;
}

static inline uint32_t cfg_block_of(const Cfg *cfg, Value inst) {
    return cfg->block_of_inst.items[value_index(inst) - cfg->function->insts.first];
}

static inline bool cfg_is_reachable(const Cfg *cfg, uint32_t block) {
    return cfg->blocks.items[block].enter;
}

/* As in LLVM, everything dominates an unreachable block. */
static inline bool cfg_dominates(const Cfg *cfg, uint32_t a, uint32_t b) {
    const CfgBlock *above = &cfg->blocks.items[a], *below = &cfg->blocks.items[b];
    return !below->enter ||
           (above->enter && above->enter <= below->enter && below->leave <= above->leave);
}

#endif

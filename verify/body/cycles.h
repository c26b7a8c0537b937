/* The nest of cycles in a function's control flow. A cycle is named by its header, the block of it
 * that a depth-first walk meets first. */
#ifndef VERIFY_BODY_CYCLES_H
#define VERIFY_BODY_CYCLES_H

#include "ir/analysis/cfg.h"

#define NO_CYCLE UINT32_MAX

typedef struct {
    uint32_t enter, leave; /* its interval in the walk; 0 if it is unreachable */
    uint32_t parent;       /* the innermost cycle around it that it does not head */
    bool is_header;
    bool has_side_entry; /* a block outside its cycle jumps in past it */
} CycleBlock;

typedef struct {
    CycleBlock *blocks;
    IndexVector postorder;
} Cycles;

/* Takes near-linear time, also where cycles have several entries. */
Cycles cycles_build(const Module *m, const Cfg *cfg);
void cycles_free(Cycles *cycles);

static inline uint32_t cycles_innermost(const Cycles *cycles, uint32_t block) {
    return cycles->blocks[block].is_header ? block : cycles->blocks[block].parent;
}

#endif

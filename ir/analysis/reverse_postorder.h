/* The reachable blocks of a function in reverse postorder, and its loops as runs of that order.
 * Every edge leads forwards, but for those that close a cycle. */
#ifndef IR_ANALYSIS_REVERSE_POSTORDER_H
#define IR_ANALYSIS_REVERSE_POSTORDER_H

#include "ir/analysis/cfg.h"

typedef struct {
    uint32_t position; /* in Order.blocks, from 1; 0 if it is unreachable */
    /* If an edge leads back to it, the last position that one comes from; else 0. */
    uint32_t loop_end;
    bool may_repeat; /* it lies within such a run, as every block of a cycle does */
    uint32_t edges_left;
} RpoBlock;

typedef struct {
    IndexVector blocks;
    VECTOR(RpoBlock) of; /* by block */
    IndexVector stack;
} ReversePostorder;

/* `flow` needs its edges only. The storage is reused. */
void rpo_build(ReversePostorder *order, const Module *m, const Cfg *cfg);
void rpo_free(ReversePostorder *order);

#endif

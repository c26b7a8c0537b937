/* The reachable blocks of a function in reverse postorder, and its loops as runs of that order.
 * Every edge leads forwards, but for those that close a cycle. */
#ifndef IR_ANALYSIS_ORDER_H
#define IR_ANALYSIS_ORDER_H

#include "ir/analysis/flow.h"

typedef struct {
    uint32_t position; /* in Order.blocks, from 1; 0 if it is unreachable */
    /* If an edge leads back to it, the last position that one comes from; else 0. */
    uint32_t loop_end;
    bool may_repeat; /* it lies within such a run, as every block of a cycle does */
    uint32_t edges_left;
} OrderBlock;

typedef struct {
    IndexVector blocks;
    VECTOR(OrderBlock) of; /* by block */
    IndexVector stack;
} Order;

/* `flow` needs its edges only. The storage is reused. */
void order_build(Order *order, const Module *m, const Flow *flow);
void order_free(Order *order);

#endif

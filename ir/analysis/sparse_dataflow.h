/* Sparse forward dataflow over the SSA values of one function, in linear time. A lattice value is
 * any number, and `join` may change an instruction's value only a few times. */
#ifndef IR_ANALYSIS_SPARSE_DATAFLOW_H
#define IR_ANALYSIS_SPARSE_DATAFLOW_H

#include "ir/module.h"

typedef struct SparseDataflow SparseDataflow;

struct SparseDataflow {
    const Module *m;
    const Global *function;
    const void *context;
    /* Whether this operand's lattice value flows into the instruction's. */
    bool (*passes)(const SparseDataflow *dataflow, const Inst *inst, uint32_t operand);
    /* The lattice value of a value into which no other flows. */
    uint64_t (*seed)(const SparseDataflow *dataflow, Value value);
    uint64_t (*join)(uint64_t a, uint64_t b); /* 0 is the bottom */
    uint64_t *values; /* by instruction, counted from the function's first */
};

/* Fills `values`, which the caller frees. */
void dataflow_run(SparseDataflow *dataflow);
uint64_t dataflow_value(const SparseDataflow *dataflow, Value value);

static inline uint64_t dataflow_union(uint64_t a, uint64_t b) {
    return a | b;
}

#endif

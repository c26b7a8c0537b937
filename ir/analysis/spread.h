/* Carries facts along the data flow of one function, in time linear in its size. A fact is any
 * number; `join` must be able to change an instruction's fact only a few times. */
#ifndef IR_ANALYSIS_SPREAD_H
#define IR_ANALYSIS_SPREAD_H

#include "ir/module.h"

typedef struct Spread Spread;

struct Spread {
    const Module *m;
    const Global *function;
    const void *context;
    /* Whether the instruction's fact takes in that of this operand. */
    bool (*passes)(const Spread *spread, const Inst *inst, uint32_t operand);
    /* The fact of a value that takes in no other. */
    uint64_t (*seed)(const Spread *spread, Value value);
    uint64_t (*join)(uint64_t a, uint64_t b); /* 0 is no fact */
    uint64_t *facts; /* by instruction, counted from the function's first */
};

/* Fills `facts`, which the caller frees. */
void spread_run(Spread *spread);
uint64_t spread_fact(const Spread *spread, Value value);

static inline uint64_t spread_union(uint64_t a, uint64_t b) {
    return a | b;
}

#endif

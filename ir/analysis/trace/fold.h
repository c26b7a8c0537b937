/* The facts of constants, and of operations on facts that are no choices. */
#ifndef IR_ANALYSIS_TRACE_FOLD_H
#define IR_ANALYSIS_TRACE_FOLD_H

#include "ir/analysis/trace/program.h"

/* Of a constant or a global. */
Fact fold_constant(const Program *program, Value value);
/* What a load of `type` finds at `offset` in a constant. No constant at all stands for zeros. */
Fact fold_load(const Program *program, Value contents, uint64_t offset, TypeId type);

Fact fold_cast(const Module *m, Opcode opcode, Fact operand, TypeId from, TypeId to);
Fact fold_binary(const Module *m, Opcode opcode, Fact a, Fact b, TypeId type);
Fact fold_comparison(const Module *m, unsigned predicate, Fact a, Fact b);

/* How far a getelementptr moves its base, worked out an index at a time. */
typedef struct {
    TypeId type; /* that the next index steps over, or into */
    bool is_first;
    uint64_t bytes;
    unsigned known_bits;
} Distance;

static inline Distance distance_start(TypeId element_type) {
    return (Distance){element_type, true, 0, FACT_BITS};
}

void distance_add(const Program *program, Distance *distance, Fact index);
/* `base`, a pointer of this type, moved by the distance. */
Fact distance_apply(const Module *m, Distance distance, Fact base, TypeId type);

/* An integer fact as an unsigned number of this many bits. */
static inline uint64_t fact_unsigned(Fact fact, uint64_t width) {
    uint64_t bits = (uint64_t)fact.number;
    return width < FACT_BITS ? bits & (((uint64_t)1 << width) - 1) : bits;
}

#endif

/* Evaluates constants, and operations on abstract values other than choices. */
#ifndef IR_ANALYSIS_ABSINT_FOLD_H
#define IR_ANALYSIS_ABSINT_FOLD_H

#include "ir/analysis/absint/program.h"

static inline int64_t fold_sign_extend(uint64_t bits, uint64_t width) {
    if (width >= AV_BITS)
        return (int64_t)bits;
    return (int64_t)(bits << (AV_BITS - width)) >> (AV_BITS - width);
}

/* Of a CONST_INT. */
static inline AbstractValue fold_integer(const Module *m, const Constant *constant) {
    return av_integer(fold_sign_extend(constant->bits, type_get(m, constant->type)->count));
}

/* Of a constant or a global. */
AbstractValue fold_constant(const Program *program, Value value);
/* What a load of `type` finds at `offset` in a constant. NO_VALUE means all zeros. */
AbstractValue fold_load(const Program *program, Value contents, uint64_t offset, TypeId type);

AbstractValue fold_cast(const Module *m, Opcode opcode, AbstractValue operand, TypeId from,
                        TypeId to);
AbstractValue fold_binary(const Module *m, Opcode opcode, AbstractValue a, AbstractValue b,
                          TypeId type);
AbstractValue fold_comparison(const Module *m, unsigned predicate, AbstractValue a,
                              AbstractValue b);

/* How far a getelementptr moves its base, worked out an index at a time. */
typedef struct {
    TypeId type; /* that the next index steps over, or into */
    bool is_first;
    uint64_t bytes;
    unsigned known_bits;
} Distance;

static inline Distance distance_start(TypeId element_type) {
    return (Distance){element_type, true, 0, AV_BITS};
}

void distance_add(const Program *program, Distance *distance, AbstractValue index);
/* `base`, a pointer of this type, moved by the distance. */
AbstractValue distance_apply(const Module *m, Distance distance, AbstractValue base, TypeId type);

/* An AV_INTEGER as an unsigned number of this many bits. */
static inline uint64_t av_unsigned(AbstractValue av, uint64_t width) {
    uint64_t bits = (uint64_t)av.number;
    return width < AV_BITS ? bits & (((uint64_t)1 << width) - 1) : bits;
}

#endif

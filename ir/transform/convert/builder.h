/* Writes new instructions in front of an old one, with its place and its debug location. */
#ifndef IR_TRANSFORM_CONVERT_BUILDER_H
#define IR_TRANSFORM_CONVERT_BUILDER_H

#include "ir/transform/convert/converter.h"

typedef struct {
    Converter *c;
    Module *m;
    Value function, before;
    Value entry;        /* the first instruction of its function */
    uint32_t first_new; /* instructions from this index on are the builder's */
} Builder;

/* Calls `visit` for each instruction that the module had at the last commit, and still has. */
void each_inst(Converter *c, void (*visit)(const Builder *b, void *context), void *context);

Value emit(const Builder *b, Inst inst, const Value *operands, uint32_t count);
Value emit_binary(const Builder *b, Opcode opcode, Value left, Value right);
/* Nothing, if the value has the type. */
Value emit_cast(const Builder *b, Opcode opcode, Value value, TypeId type);
/* An icmp or an fcmp, as the operands call for. */
Value emit_compare(const Builder *b, unsigned predicate, Value left, Value right);
Value emit_select(const Builder *b, Value condition, Value then, Value otherwise);
/* A member of a struct or an array, or a lane of a vector. */
Value emit_extract(const Builder *b, Value whole, uint32_t index);
Value emit_insert(const Builder *b, Value whole, Value part, uint32_t index);
/* `mask` is a constant. */
Value emit_shuffle(const Builder *b, Value left, Value right, Value mask);
Value emit_splat(const Builder *b, TypeId vector, Value lane);
Value emit_call(const Builder *b, Value function, const Value *arguments, uint32_t count);
/* At the start of the function that `b` is in. */
Value emit_alloca(const Builder *b, TypeId type, Align align);

/* The old instruction goes. `value`, which may be none, takes its uses and, if new, its name. */
void replace_inst(const Builder *b, Value value);

/* An integer, or a vector of it. */
Value constant_of_lanes(Module *m, TypeId type, int64_t lane);
/* The integer type, or vector of it, whose lanes are as wide as those of `type`. */
TypeId type_of_bits(Module *m, TypeId type);

#endif

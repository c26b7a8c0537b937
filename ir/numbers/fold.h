/* Constant expressions, folded as LLVM folds them when it reads text. */
#ifndef IR_NUMBERS_FOLD_H
#define IR_NUMBERS_FOLD_H

#include "ir/module.h"

/* The value of the well-typed expression `shape` (a CONST_EXPR) over `operands`, which must not
 * point into the module. */
Value constant_expression(Module *m, Constant shape, const Value *operands, uint32_t count);

/* Without the word `splat`, a scalable one is a shuffle of an insertelement. These are the other
 * lanes and the type of the index, as a release writes them. */
static inline ConstantKind splat_filler(unsigned release) {
    return release_has(release, FEATURE_PRINTED_POISON_IN_SPLAT) ? CONST_POISON : CONST_UNDEF;
}

static inline TypeId splat_index_type(unsigned release) {
    return release_has(release, FEATURE_PRINTED_WIDE_SPLAT_INDEX) ? I64 : I32;
}

/* A valid shuffle mask as LLVM keeps it: with poison for each undef lane. */
Value constant_shuffle_mask(Module *m, Value mask);

/* Folds an expression that only older releases have. None if it stays as it is. */
Value fold_dropped(Module *m, Constant shape, const Value *operands, uint32_t count);

/* Both are for a module with typed pointers, and return none if the expression stays as it is. */
Value fold_pointer_cast(Module *m, Opcode opcode, Value value, TypeId type);
Value fold_typed_gep(Module *m, Constant shape, const Value *operands, uint32_t count);

/* Applies a cast or a binary opcode to each lane. None if the lanes cannot be listed, or if the
 * release leaves the expression as it is. */
Value fold_lanes(Module *m, Opcode opcode, TypeId type, const Value *operands, uint32_t count);

#endif

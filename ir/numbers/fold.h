/* Constant expressions, folded as LLVM folds them when it reads text. */
#ifndef IR_NUMBERS_FOLD_H
#define IR_NUMBERS_FOLD_H

#include "ir/constant.h"

/* The value of the well-typed expression `shape` (a CONST_EXPR) over `operands`, which must not
 * point into the module. An expression that LLVM 22 has dropped stays as written. */
Value constant_expression(Module *m, Constant shape, const Value *operands, uint32_t count);

/* A valid shuffle mask as LLVM keeps it: with poison for each undef lane. */
Value constant_shuffle_mask(Module *m, Value mask);

#endif

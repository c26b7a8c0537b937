/* Floating-point literals to bit patterns and back, in all seven formats. */
#ifndef IR_NUMBERS_FLOAT_H
#define IR_NUMBERS_FLOAT_H

#include "ir/type.h"

/* The pattern as one number: `low` holds its low 64 bits. */
typedef struct {
    uint64_t low, high;
} FloatBits;

typedef enum {
    FLOAT_OK,
    FLOAT_INEXACT,      /* does not fit the type exactly; the bits are those of the nearest value */
    FLOAT_OUT_OF_RANGE, /* rounds to infinity, or from non-zero to zero */
    FLOAT_WRONG_FORM,   /* this form, or this number of digits, does not serve this type */
} FloatStatus;

/* Reads a literal of any form that the lexer takes for a float, by the rules of `release`: those
 * of LLVM 23, or else those of 22 and before, in which the forms new in 23 are FLOAT_WRONG_FORM. */
FloatStatus float_parse(Text literal, TypeKind kind, unsigned release, FloatBits *bits);

/* Whether the number is zero, infinite or a NaN. */
bool float_is_extreme(TypeKind kind, FloatBits bits);

/* Appends the literal that `release` prints. */
void float_print(Buffer *out, TypeKind kind, FloatBits bits, unsigned release);

#endif

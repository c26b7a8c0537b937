/* Integers of any width: evaluating operations on them, and moving them to and from GMP. */
#ifndef IR_NUMBERS_BIGINT_H
#define IR_NUMBERS_BIGINT_H

#include "ir/constant.h"
#include "ir/inst.h"

#include <gmp.h>

/* GMP's own functions for small numbers take a `long`, which has 32 bits on Windows. */
_Static_assert(GMP_NUMB_BITS == 64, "a limb is taken for a uint64_t");
static inline void bigint_set_unsigned(mpz_t out, uint64_t number) {
    *mpz_limbs_write(out, 1) = number;
    mpz_limbs_finish(out, 1);
}

/* The low 64 bits of the absolute value. */
static inline uint64_t bigint_magnitude(const mpz_t value) {
    return mpz_getlimbn(value, 0);
}

/* The signed value of a CONST_INT or CONST_WIDE_INT. `out` must be initialised. */
void bigint_from_constant(const Module *m, Value value, mpz_t out);
/* `value` cut to the width of `type`. */
Value bigint_to_constant(Module *m, TypeId type, const mpz_t value);
/* The bits that `value` needs as a signed number. */
size_t bigint_signed_bits(const mpz_t value);
/* Appends the signed decimal value of a CONST_INT or CONST_WIDE_INT. */
void bigint_print(Buffer *out, const Module *m, Value value);

/* Evaluates a binary opcode on the signed values of two integers of `width` bits. Only the low
 * `width` bits of `result` count. Returns false for a zero divisor, for a shift by the width or
 * more, and for any other kind of opcode. */
bool int_binary(Opcode opcode, uint64_t width, const mpz_t a, const mpz_t b, mpz_t result);
/* The sign of a - b, for the signed values of two integer constants. */
int constants_compare(const Module *m, Value a, Value b);
/* Evaluates an ICMP_* predicate on the signed values of two integers of one width. */
bool int_compare(unsigned predicate, const mpz_t a, const mpz_t b);
/* The constant that a binary opcode, icmp, zext or sext gives for integer constants, or none. A
 * cast has its operand in both `left` and `right`. */
Value int_fold(Module *m, const Constant *expression, Value left, Value right);

#endif

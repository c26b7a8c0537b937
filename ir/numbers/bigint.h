/* Integer constants of any width, to and from GMP. */
#ifndef IR_NUMBERS_BIGINT_H
#define IR_NUMBERS_BIGINT_H

#include "ir/handles.h"

#include <gmp.h>

/* The signed value of a CONST_INT or CONST_WIDE_INT. `out` must be initialised. */
void bigint_from_constant(const Module *m, Value value, mpz_t out);
/* `value` cut to the width of `type`. */
Value bigint_to_constant(Module *m, TypeId type, const mpz_t value);
/* The bits that `value` needs as a signed number. */
size_t bigint_signed_bits(const mpz_t value);
/* Appends the signed decimal value of a CONST_INT or CONST_WIDE_INT. */
void bigint_print(Buffer *out, const Module *m, Value value);

#endif

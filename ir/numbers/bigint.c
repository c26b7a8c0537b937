/* Moves integers of any width between constants, GMP and decimal text. */
#include "ir/numbers/bigint.h"
#include "ir/module.h"

void bigint_from_constant(const Module *m, Value value, mpz_t out) {
    const Constant *constant = value_constant(m, value);
    if (constant->kind == CONST_INT) {
        mpz_set_si(out, constant_signed(m, value));
        return;
    }
    const uint64_t *limbs = m->limbs.items + constant->limbs.first;
    mpz_import(out, constant->limbs.count, -1, sizeof *limbs, 0, 0, limbs);
    if (limbs[constant->limbs.count - 1] > INT64_MAX)
        mpz_cdiv_r_2exp(out, out, 64 * (mp_bitcnt_t)constant->limbs.count);
}

size_t bigint_signed_bits(const mpz_t value) {
    size_t bits = mpz_sgn(value) ? mpz_sizeinbase(value, 2) : 0;
    return mpz_sgn(value) < 0 && mpz_scan1(value, 0) == bits - 1 ? bits : bits + 1;
}

Value bigint_to_constant(Module *m, TypeId type, const mpz_t value) {
    uint64_t width = type_get(m, type)->count;
    mpz_t cut;
    mpz_init_set(cut, value);
    if (bigint_signed_bits(cut) > width)
        (mpz_tstbit(cut, width - 1) ? mpz_cdiv_r_2exp : mpz_fdiv_r_2exp)(cut, cut, width);
    Value constant;
    if (mpz_fits_slong_p(cut)) {
        constant = constant_integer(m, type, mpz_get_si(cut));
    } else {
        uint32_t count = (uint32_t)(bigint_signed_bits(cut) + 63) / 64;
        uint64_t *limbs = memory_zeroed(count, sizeof *limbs);
        mpz_fdiv_r_2exp(cut, cut, 64 * (mp_bitcnt_t)count);
        mpz_export(limbs, NULL, -1, sizeof *limbs, 0, 0, cut);
        constant = constant_from_limbs(m, CONST_WIDE_INT, type, limbs, count);
        free(limbs);
    }
    mpz_clear(cut);
    return constant;
}

void bigint_print(Buffer *out, const Module *m, Value value) {
    const Constant *constant = value_constant(m, value);
    if (constant->kind == CONST_INT || constant->limbs.count == 1) {
        buffer_add_signed(out, constant_signed(m, value));
        return;
    }
    mpz_t number;
    mpz_init(number);
    bigint_from_constant(m, value, number);
    out->size +=
        strlen(mpz_get_str(buffer_reserve(out, mpz_sizeinbase(number, 10) + 2), 10, number));
    mpz_clear(number);
}

/* Evaluates integers of any width, and moves them between constants, GMP and decimal text. */
#include "ir/numbers/bigint.h"
#include "ir/module.h"

void bigint_from_constant(const Module *m, Value value, mpz_t out) {
    const Constant *constant = value_constant(m, value);
    if (constant->kind == CONST_INT) {
        int64_t number = constant_signed(m, value);
        bigint_set_unsigned(out, number < 0 ? -(uint64_t)number : (uint64_t)number);
        if (number < 0)
            mpz_neg(out, out);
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
    mp_bitcnt_t width = (mp_bitcnt_t)type_get(m, type)->count;
    mpz_t cut;
    mpz_init_set(cut, value);
    if (bigint_signed_bits(cut) > width)
        (mpz_tstbit(cut, width - 1) ? mpz_cdiv_r_2exp : mpz_fdiv_r_2exp)(cut, cut, width);
    Value constant;
    if (bigint_signed_bits(cut) <= 64) {
        uint64_t magnitude = bigint_magnitude(cut);
        constant = constant_integer(m, type, (int64_t)(mpz_sgn(cut) < 0 ? -magnitude : magnitude));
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

typedef void BigintOperation(mpz_t result, const mpz_t a, const mpz_t b);

static void apply_unsigned(BigintOperation *operation, uint64_t width, const mpz_t a, const mpz_t b,
                           mpz_t result) {
    mpz_t right;
    mpz_init(right);
    mpz_fdiv_r_2exp(right, b, (mp_bitcnt_t)width);
    mpz_fdiv_r_2exp(result, a, (mp_bitcnt_t)width);
    operation(result, result, right);
    mpz_clear(right);
}

bool int_binary(Opcode opcode, uint64_t width, const mpz_t a, const mpz_t b, mpz_t result) {
    static BigintOperation *const operations[OPCODE_COUNT] = {
        [OP_ADD] = mpz_add,     [OP_SUB] = mpz_sub,     [OP_MUL] = mpz_mul,
        [OP_AND] = mpz_and,     [OP_OR] = mpz_ior,      [OP_XOR] = mpz_xor,
        [OP_SDIV] = mpz_tdiv_q, [OP_UDIV] = mpz_tdiv_q, [OP_SREM] = mpz_tdiv_r,
        [OP_UREM] = mpz_tdiv_r};
    if (opcode == OP_SHL || opcode == OP_LSHR || opcode == OP_ASHR) {
        if (mpz_sgn(b) < 0 || mpz_cmp_ui(b, (mp_bitcnt_t)width) >= 0)
            return false;
        mp_bitcnt_t shift = mpz_get_ui(b);
        (opcode == OP_SHL ? mpz_mul_2exp : mpz_fdiv_q_2exp)(result, a, shift);
        if (opcode == OP_LSHR)
            mpz_fdiv_r_2exp(result, result, (mp_bitcnt_t)width - shift);
        return true;
    }
    BigintOperation *operation = operations[opcode];
    if (!operation || (!mpz_sgn(b) && (operation == mpz_tdiv_q || operation == mpz_tdiv_r)))
        return false;
    if (opcode == OP_UDIV || opcode == OP_UREM)
        apply_unsigned(operation, width, a, b, result);
    else
        operation(result, a, b);
    return true;
}

bool int_compare(unsigned predicate, const mpz_t a, const mpz_t b) {
    enum { LESS = 1, EQUAL = 2, GREATER = 4, UNSIGNED = 8 };
    static const uint8_t holds_if[] = {[ICMP_EQ] = EQUAL,
                                       [ICMP_NE] = LESS | GREATER,
                                       [ICMP_SGT] = GREATER,
                                       [ICMP_SGE] = GREATER | EQUAL,
                                       [ICMP_SLT] = LESS,
                                       [ICMP_SLE] = LESS | EQUAL,
                                       [ICMP_UGT] = UNSIGNED | GREATER,
                                       [ICMP_UGE] = UNSIGNED | GREATER | EQUAL,
                                       [ICMP_ULT] = UNSIGNED | LESS,
                                       [ICMP_ULE] = UNSIGNED | LESS | EQUAL};
    /* Without its sign, a negative number is above all the others. */
    bool is_reversed = holds_if[predicate] & UNSIGNED && (mpz_sgn(a) < 0) != (mpz_sgn(b) < 0);
    int order = is_reversed ? mpz_cmp(b, a) : mpz_cmp(a, b);
    return holds_if[predicate] & (order < 0 ? LESS : order > 0 ? GREATER : EQUAL);
}

Value int_fold(Module *m, const Constant *expression, Value left, Value right) {
    uint64_t width = type_get(m, value_type(m, left))->count;
    bool is_known = true;
    mpz_t a, b;
    mpz_inits(a, b, NULL);
    bigint_from_constant(m, left, a);
    bigint_from_constant(m, right, b);
    if (expression->opcode == OP_ICMP)
        mpz_set_ui(a, int_compare(expression->detail, a, b));
    else if (expression->opcode == OP_ZEXT)
        mpz_fdiv_r_2exp(a, a, (mp_bitcnt_t)width);
    else if (expression->opcode != OP_SEXT)
        is_known = int_binary(expression->opcode, width, a, b, a);
    Value folded = is_known ? bigint_to_constant(m, expression->type, a) : NO_VALUE;
    mpz_clears(a, b, NULL);
    return folded;
}

int constants_compare(const Module *m, Value a, Value b) {
    if (constant_is(m, a, CONST_INT) && constant_is(m, b, CONST_INT)) {
        int64_t left = constant_signed(m, a), right = constant_signed(m, b);
        return COMPARE(left, right);
    }
    mpz_t left, right;
    mpz_inits(left, right, NULL);
    bigint_from_constant(m, a, left);
    bigint_from_constant(m, b, right);
    int order = mpz_cmp(left, right);
    mpz_clears(left, right, NULL);
    return order;
}

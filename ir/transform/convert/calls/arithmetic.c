/* Newer arithmetic intrinsics, written exactly with older instructions. Each works lane by lane. */
#include "ir/transform/convert/calls/rewrites.h"

/* An operand that is used twice must be the same both times, which undef need not be. */
static Value frozen(const Site *site, uint32_t index) {
    Module *m = site->m;
    Value argument = site_argument(site, index);
    const Constant *constant = value_constant(m, argument);
    if (constant && constant->kind <= CONST_ZERO)
        return argument;
    return emit(site->b, (Inst){.opcode = OP_FREEZE, .type = value_type(m, argument)}, &argument,
                1);
}

static uint64_t lane_bits(const Module *m, TypeId type) {
    return type_primitive_bits(m, type_scalar(m, type));
}

bool expand_three_way(const Site *site, uint32_t greater) {
    const Builder *b = site->b;
    Value left = frozen(site, 0), right = frozen(site, 1);
    Value is_above = emit_cast(b, OP_ZEXT, emit_compare(b, greater, left, right), site->result);
    Value is_below = emit_cast(b, OP_ZEXT, emit_compare(b, greater, right, left), site->result);
    return site_replace(site, emit_binary(b, OP_SUB, is_above, is_below));
}

/* 1 if bit `place` of `value` is set, else 0. */
static Value bit_of(const Site *site, Value value, Value place) {
    Value shifted = emit_binary(site->b, OP_LSHR, value, place);
    return emit_binary(site->b, OP_AND, shifted, constant_of_lanes(site->m, site->result, 1));
}

bool expand_carryless(const Site *site, uint32_t unused) {
    const Builder *b = site->b;
    uint32_t width = (uint32_t)lane_bits(site->m, site->result);
    (void)unused;
    if (width > MOST_EXPANDED)
        return false;
    Value left = frozen(site, 0), right = site_argument(site, 1);
    Value sum = constant_zero(site->m, site->result);
    for (uint32_t i = 0; i < width; i++) {
        Value place = constant_of_lanes(site->m, site->result, i);
        Value term = emit_binary(b, OP_MUL, left, bit_of(site, right, place));
        sum = emit_binary(b, OP_XOR, sum, emit_binary(b, OP_SHL, term, place));
    }
    return site_replace(site, sum);
}

/* pext moves each bit under the mask to the next packed place, and pdep moves it back. */
bool expand_bit_gather(const Site *site, uint32_t deposits) {
    const Builder *b = site->b;
    uint32_t width = (uint32_t)lane_bits(site->m, site->result);
    if (width > MOST_EXPANDED)
        return false;
    Value value = site_argument(site, 0), mask = frozen(site, 1);
    Value result = constant_zero(site->m, site->result), packed = result;
    for (uint32_t i = 0; i < width; i++) {
        Value spread = constant_of_lanes(site->m, site->result, i);
        Value is_chosen = bit_of(site, mask, spread);
        Value bit = emit_binary(b, OP_LSHR, value, deposits ? packed : spread);
        bit = emit_binary(b, OP_AND, bit, is_chosen);
        result =
            emit_binary(b, OP_OR, result, emit_binary(b, OP_SHL, bit, deposits ? spread : packed));
        if (i + 1 < width)
            packed = emit_binary(b, OP_ADD, packed, is_chosen);
    }
    return site_replace(site, result);
}

/* A lane that is masked off gives poison, so any result will do, but it must not trap. */
bool expand_masked_division(const Site *site, uint32_t opcode) {
    Value one = constant_of_lanes(site->m, site->result, 1);
    Value divisor = emit_select(site->b, site_argument(site, 2), site_argument(site, 1), one);
    return site_replace(site,
                        emit_binary(site->b, (Opcode)opcode, site_argument(site, 0), divisor));
}

/* A NaN gives way to a number, and -0 is below +0. */
bool expand_extreme_number(const Site *site, uint32_t predicate) {
    const Builder *b = site->b;
    if (type_scalar(site->m, site->result).id == TYPE_PPC_FP128) /* equal values differ in bits */
        return false;
    TypeId bits = type_of_bits(site->m, site->result);
    Value left = frozen(site, 0), right = frozen(site, 1);
    left = emit_select(b, emit_compare(b, FCMP_UNO, left, left), right, left);
    right = emit_select(b, emit_compare(b, FCMP_UNO, right, right), left, right);
    Value result = emit_select(b, emit_compare(b, predicate, left, right), left, right);

    Value left_bits = emit_cast(b, OP_BITCAST, left, bits);
    Value right_bits = emit_cast(b, OP_BITCAST, right, bits);
    Value tied = emit_binary(b, predicate == FCMP_OLT ? OP_OR : OP_AND, left_bits, right_bits);
    tied = emit_cast(b, OP_BITCAST, tied, site->result);
    result = emit_select(b, emit_compare(b, FCMP_OEQ, left, right), tied, result);

    Value quiet = emit_binary(b, OP_FADD, left, right);
    return site_replace(site,
                        emit_select(b, emit_compare(b, FCMP_UNO, left, right), quiet, result));
}

static Value pair_of(const Builder *b, TypeId type, Value first, Value second) {
    Value whole = emit_insert(b, constant_simple(b->m, CONST_POISON, type), first, 0);
    return emit_insert(b, whole, second, 1);
}

bool expand_sincos(const Site *site, uint32_t unused) {
    Value angle = frozen(site, 0);
    TypeId type = value_type(site->m, angle);
    Value sine = emit_intrinsic(site->b, INTRINSIC_SIN, type, &angle, 1);
    Value cosine = emit_intrinsic(site->b, INTRINSIC_COS, type, &angle, 1);
    (void)unused;
    return site_replace(site, pair_of(site->b, site->result, sine, cosine));
}

/* The subtraction is exact. An infinity has no fraction, and each fraction keeps the sign. */
bool expand_modf(const Site *site, uint32_t unused) {
    const Builder *b = site->b;
    Value number = frozen(site, 0);
    TypeId type = value_type(site->m, number);
    Value whole = emit_intrinsic(b, INTRINSIC_TRUNC, type, &number, 1);
    Value fraction = emit_binary(b, OP_FSUB, number, whole);
    Value is_whole = emit_compare(b, FCMP_OEQ, number, whole);
    fraction = emit_select(b, is_whole, constant_zero(site->m, type), fraction);
    fraction = emit_intrinsic(b, INTRINSIC_COPYSIGN, type, (Value[]){fraction, number}, 2);
    (void)unused;
    return site_replace(site, pair_of(b, site->result, fraction, whole));
}

bool expand_half_conversion(const Site *site, uint32_t opcode) {
    bool narrows = opcode == OP_FPTRUNC;
    Value half = emit_cast(site->b, narrows ? OP_FPTRUNC : OP_BITCAST, site_argument(site, 0),
                           TYPE_OF(TYPE_HALF));
    return site_replace(site,
                        emit_cast(site->b, narrows ? OP_BITCAST : OP_FPEXT, half, site->result));
}

bool allow_check(const Site *site, uint32_t unused) {
    (void)unused;
    return site_replace(site, constant_integer(site->m, I1, 1));
}

bool drop_call(const Site *site, uint32_t unused) {
    (void)unused;
    return site_replace(site, NO_VALUE);
}

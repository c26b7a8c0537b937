/* Newer arithmetic intrinsics, written exactly with older instructions. Each works lane by lane. */
#include "ir/transform/convert/calls/rewrites.h"

Value frozen_argument(const ConvertedCall *site, uint32_t index) {
    Module *m = site->m;
    Value argument = site_argument(site, index);
    const Constant *constant = value_constant(m, argument);
    if (constant && constant->kind == CONST_SPLAT)
        constant = value_constant(m, constant_operand(m, constant, 0));
    if (constant && constant->kind <= CONST_ZERO)
        return argument;
    return emit(site->b, (Inst){.opcode = OP_FREEZE, .type = value_type(m, argument)}, &argument,
                1);
}

bool expand_three_way(const ConvertedCall *site, uint32_t greater) {
    const Builder *b = site->b;
    Value left = frozen_argument(site, 0), right = frozen_argument(site, 1);
    Value is_above = emit_cast(b, OP_ZEXT, emit_compare(b, greater, left, right), site->result);
    Value is_below = emit_cast(b, OP_ZEXT, emit_compare(b, greater, right, left), site->result);
    return site_replace(site, emit_binary(b, OP_SUB, is_above, is_below));
}

bool expand_high_product(const ConvertedCall *site, uint32_t extension) {
    const Builder *b = site->b;
    Module *m = site->m;
    uint32_t width = (uint32_t)lane_bits(m, site->result);
    if (width > TYPE_MAX_BITS / 2)
        return false;
    TypeId wide = type_like(m, site->result, type_integer(m, 2 * width));
    Value left = emit_cast(b, (Opcode)extension, site_argument(site, 0), wide);
    Value right = emit_cast(b, (Opcode)extension, site_argument(site, 1), wide);
    Value product = emit_binary(b, OP_MUL, left, right);
    Value high = emit_binary(b, OP_LSHR, product, constant_of_lanes(m, wide, width));
    return site_replace(site, emit_cast(b, OP_TRUNC, high, site->result));
}

/* 1 if bit `position` of `value` is set, else 0. */
static Value bit_of(const ConvertedCall *site, Value value, Value position) {
    Value shifted = emit_binary(site->b, OP_LSHR, value, position);
    return emit_binary(site->b, OP_AND, shifted, constant_of_lanes(site->m, site->result, 1));
}

bool expand_carryless(const ConvertedCall *site, uint32_t unused) {
    const Builder *b = site->b;
    uint32_t width = (uint32_t)lane_bits(site->m, site->result);
    (void)unused;
    if (width > MOST_EXPANDED)
        return false;
    Value left = frozen_argument(site, 0), right = site_argument(site, 1);
    Value sum = constant_zero(site->m, site->result);
    for (uint32_t i = 0; i < width; i++) {
        Value position = constant_of_lanes(site->m, site->result, i);
        Value term = emit_binary(b, OP_MUL, left, bit_of(site, right, position));
        sum = emit_binary(b, OP_XOR, sum, emit_binary(b, OP_SHL, term, position));
    }
    return site_replace(site, sum);
}

/* pext moves each bit under the mask to the next packed position, and pdep moves it back. */
bool expand_bit_gather(const ConvertedCall *site, uint32_t deposits) {
    const Builder *b = site->b;
    uint32_t width = (uint32_t)lane_bits(site->m, site->result);
    if (width > MOST_EXPANDED)
        return false;
    Value value = site_argument(site, 0), mask = frozen_argument(site, 1);
    Value result = constant_zero(site->m, site->result), packed = result;
    for (uint32_t i = 0; i < width; i++) {
        Value unpacked = constant_of_lanes(site->m, site->result, i);
        Value is_chosen = bit_of(site, mask, unpacked);
        Value bit = emit_binary(b, OP_LSHR, value, deposits ? packed : unpacked);
        bit = emit_binary(b, OP_AND, bit, is_chosen);
        result = emit_binary(b, OP_OR, result,
                             emit_binary(b, OP_SHL, bit, deposits ? unpacked : packed));
        if (i + 1 < width)
            packed = emit_binary(b, OP_ADD, packed, is_chosen);
    }
    return site_replace(site, result);
}

/* A lane that is masked off gives poison, so any result will do, but it must not trap. */
bool expand_masked_division(const ConvertedCall *site, uint32_t opcode) {
    Value one = constant_of_lanes(site->m, site->result, 1);
    Value divisor = emit_select(site->b, site_argument(site, 2), site_argument(site, 1), one);
    return site_replace(site,
                        emit_binary(site->b, (Opcode)opcode, site_argument(site, 0), divisor));
}

bool is_strict(const ConvertedCall *site) {
    const Global *function = value_global(site->m, site->b->function);
    return attr_set_has(site->m, global_attrs(site->m, function), ATTR_STRICTFP);
}

/* Many older back ends cannot freeze a half, even as an integer, so it is frozen as a float. */
Value frozen_number(const ConvertedCall *site, uint32_t index) {
    Value number = site_argument(site, index);
    TypeId type = value_type(site->m, number);
    if (type_scalar(site->m, type).id != TYPE_HALF || is_strict(site))
        return frozen_argument(site, index);
    TypeId wider = type_like(site->m, type, TYPE_OF(TYPE_FLOAT));
    number = emit_cast(site->b, OP_FPEXT, number, wider);
    number = emit(site->b, (Inst){.opcode = OP_FREEZE, .type = wider}, &number, 1);
    return emit_cast(site->b, OP_FPTRUNC, number, type);
}

/* A comparison could raise an exception, which a strict function would see. */
static Value is_nan(const ConvertedCall *site, Value number) {
    enum { ANY_NAN = 3 };
    Module *m = site->m;
    if (!is_strict(site))
        return emit_compare(site->b, FCMP_UNO, number, number);
    return emit_intrinsic(site, INTRINSIC_IS_FPCLASS, type_like(m, value_type(m, number), I1),
                          (Value[]){number, constant_integer(m, I32, ANY_NAN)}, 2);
}

/* It compares bits, so -0 is below +0. `predicate` is that of a signed integer comparison. */
static Value emit_extreme(const ConvertedCall *site, unsigned predicate, Value left, Value right,
                          bool prefers_number) {
    const Builder *b = site->b;
    Module *m = site->m;
    TypeId type = value_type(m, left), bits = type_of_bits(m, type), lane = type_scalar(m, type);
    Value left_is_nan = is_nan(site, left), right_is_nan = is_nan(site, right);
    Value left_key = flip_negative(site, emit_cast(b, OP_BITCAST, left, bits));
    Value right_key = flip_negative(site, emit_cast(b, OP_BITCAST, right, bits));
    Value result = emit_select(b, emit_compare(b, predicate, left_key, right_key), left, right);
    if (prefers_number)
        result = emit_select(b, left_is_nan, right, emit_select(b, right_is_nan, left, result));
    FloatBits quiet;
    float_parse(TEXT("+qnan"), type_kind(m, lane), RELEASE_NEWEST, &quiet);
    Value nan = constant_float(m, lane, quiet);
    return emit_select(b,
                       emit_binary(b, prefers_number ? OP_AND : OP_OR, left_is_nan, right_is_nan),
                       lane.id == type.id ? nan : constant_splat(m, type, nan), result);
}

bool expand_extreme(const ConvertedCall *site, uint32_t unused) {
    Text name = intrinsic_name(site->intrinsic);
    (void)unused;
    if (type_scalar(site->m, site->result).id == TYPE_PPC_FP128) /* equal values differ in bits */
        return false;
    Value left = frozen_number(site, 0), right = frozen_number(site, 1);
    return site_replace(site,
                        emit_extreme(site, text_starts_with(name, "min") ? ICMP_SLT : ICMP_SGT,
                                     left, right, text_ends_with(name, "umnum")));
}

bool expand_extreme_reduction(const ConvertedCall *site, uint32_t unused) {
    unsigned predicate =
        site->intrinsic.id == INTRINSIC_VECTOR_REDUCE_FMINIMUM ? ICMP_SLT : ICMP_SGT;
    uint32_t lanes = fixed_lanes(site->m, value_type(site->m, site_argument(site, 0)));
    (void)unused;
    if (!lanes || site->result.id == TYPE_PPC_FP128)
        return false;
    Value vector = frozen_number(site, 0), result = emit_extract(site->b, vector, 0);
    for (uint32_t i = 1; i < lanes; i++)
        result = emit_extreme(site, predicate, result, emit_extract(site->b, vector, i), false);
    return site_replace(site, result);
}

/* The most lanes that fit is always a permitted answer. */
bool expand_vector_length(const ConvertedCall *site, uint32_t unused) {
    const Builder *b = site->b;
    Value count = site_argument(site, 0), most = site_argument(site, 1);
    TypeId type = value_type(site->m, count);
    (void)unused;
    if (!type_is_integer(site->m, type))
        return false;
    if (!constant_is_zero(site->m, site_argument(site, 2)))
        most = emit_binary(b, OP_MUL, emit_intrinsic(site, INTRINSIC_VSCALE, I32, NULL, 0), most);
    type = lane_bits(site->m, type) > lane_bits(site->m, I32) ? type : I32;
    Value both[2] = {emit_cast(b, OP_ZEXT, count, type)};
    both[1] = emit_cast(b, OP_ZEXT, most, type);
    return site_replace(
        site, emit_cast(b, OP_TRUNC, emit_intrinsic(site, INTRINSIC_UMIN, type, both, 2), I32));
}

Value pair_of(const Builder *b, TypeId type, Value first, Value second) {
    Value whole = emit_insert(b, constant_simple(b->m, CONST_POISON, type), first, 0);
    return emit_insert(b, whole, second, 1);
}

bool expand_sincos(const ConvertedCall *site, uint32_t unused) {
    Value angle = frozen_number(site, 0);
    TypeId type = value_type(site->m, angle);
    Value sine = emit_intrinsic(site, INTRINSIC_SIN, type, &angle, 1);
    Value cosine = emit_intrinsic(site, INTRINSIC_COS, type, &angle, 1);
    (void)unused;
    return site_replace(site, pair_of(site->b, site->result, sine, cosine));
}

/* The subtraction is exact. An infinity has no fraction, and each fraction keeps the sign. */
bool expand_modf(const ConvertedCall *site, uint32_t unused) {
    const Builder *b = site->b;
    if (is_strict(site)) /* subtracting an infinity would raise an exception */
        return false;
    Value number = frozen_number(site, 0);
    TypeId type = value_type(site->m, number);
    Value whole = emit_intrinsic(site, INTRINSIC_TRUNC, type, &number, 1);
    Value fraction = emit_binary(b, OP_FSUB, number, whole);
    Value is_whole = emit_compare(b, FCMP_OEQ, number, whole);
    fraction = emit_select(b, is_whole, constant_zero(site->m, type), fraction);
    fraction = emit_intrinsic(site, INTRINSIC_COPYSIGN, type, (Value[]){fraction, number}, 2);
    (void)unused;
    return site_replace(site, pair_of(b, site->result, fraction, whole));
}

bool expand_half_conversion(const ConvertedCall *site, uint32_t opcode) {
    bool narrows = opcode == OP_FPTRUNC;
    Value half = emit_cast(site->b, narrows ? OP_FPTRUNC : OP_BITCAST, site_argument(site, 0),
                           TYPE_OF(TYPE_HALF));
    return site_replace(site,
                        emit_cast(site->b, narrows ? OP_BITCAST : OP_FPEXT, half, site->result));
}

bool answer_constantly(const ConvertedCall *site, uint32_t answer) {
    return site_replace(site, constant_integer(site->m, I1, answer));
}

bool drop_call(const ConvertedCall *site, uint32_t unused) {
    (void)unused;
    return site_replace(site, NO_VALUE);
}

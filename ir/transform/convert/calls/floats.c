/* Floating-point intrinsics that came with LLVM 9 to 15, written with older operations. Each works
 * lane by lane. */
#include "ir/numbers/float_format.h"
#include "ir/numbers/fold.h"
#include "ir/transform/convert/calls/rewrites.h"

static Value in_each_lane(Module *m, TypeId type, Value lane) {
    return type_kind(m, type) == TYPE_VECTOR ? constant_splat(m, type, lane) : lane;
}

static const FloatFormat *format_of(const Module *m, TypeId type) {
    return float_format(type_kind(m, type_scalar(m, type)));
}

/* Infinite if it is too large. */
static Value power_of_two(Module *m, TypeId type, int64_t exponent, bool is_negative) {
    const FloatFormat *format = format_of(m, type);
    int64_t top = float_top_exponent(format);
    FloatFields fields = {is_negative, (unsigned)MIN(top / 2 + exponent, top), 0};
    return in_each_lane(m, type,
                        constant_float(m, type_scalar(m, type), float_pack(format, fields)));
}

/* The bits of a positive number, as an integer. */
static Value bits_of(Module *m, TypeId type, unsigned exponent, Wide fraction) {
    TypeId lane = type_scalar(m, type);
    FloatBits bits = float_pack(format_of(m, type), (FloatFields){false, exponent, fraction});
    Value number = constant_float(m, lane, bits);
    Constant cast = {.kind = CONST_EXPR, .opcode = OP_BITCAST, .type = type_of_bits(m, lane)};
    return in_each_lane(m, type_of_bits(m, type), constant_expression(m, cast, &number, 1));
}

static Value either(const Builder *b, Value so_far, Value more) {
    return so_far.id ? emit_binary(b, OP_OR, so_far, more) : more;
}

/* Without its sign, each class is a range of integers. No comparison of those raises an exception
 * or depends on the denormal mode. */
bool expand_class_test(const ConvertedCall *site, uint32_t unused) {
    enum { ZERO, SUBNORMAL, NORMAL, INFINITE, SIGNALLING, QUIET, CLASSES, POSITIVE_ZERO_BIT = 6 };
    const Builder *b = site->b;
    Module *m = site->m;
    TypeId type = value_type(m, site_argument(site, 0)), integer = type_of_bits(m, type);
    (void)unused;
    if (type_scalar(m, type).id == TYPE_PPC_FP128 ||
        !constant_is_integer(m, site_argument(site, 1)))
        return false;
    const FloatFormat *format = format_of(m, type);
    unsigned top = float_top_exponent(format);
    Value starts[CLASSES] = {
        bits_of(m, type, 0, 0),   bits_of(m, type, 0, 1),
        bits_of(m, type, 1, 0),   bits_of(m, type, top, 0),
        bits_of(m, type, top, 1), bits_of(m, type, top, (Wide)1 << (format->fraction_bits - 1))};
    uint64_t tested = constant_unsigned(m, site_argument(site, 1));
    Value bits = emit_cast(b, OP_BITCAST, site_argument(site, 0), integer), result = NO_VALUE;
    Value magnitude = emit_binary(b, OP_AND, bits, integer_limit(m, integer, true, true));
    for (unsigned kind = ZERO; kind < CLASSES; kind++) {
        bool is_nan = kind >= SIGNALLING;
        bool if_positive = tested >> (is_nan ? kind - SIGNALLING : POSITIVE_ZERO_BIT + kind) & 1;
        bool if_negative = is_nan ? if_positive : tested >> (POSITIVE_ZERO_BIT - 1 - kind) & 1;
        if (!if_positive && !if_negative)
            continue;
        bool is_single = kind == ZERO || kind == INFINITE;
        Value is_in = emit_compare(b, is_single ? ICMP_EQ : ICMP_UGE, magnitude, starts[kind]);
        if (!is_single && kind != QUIET)
            is_in = emit_binary(b, OP_AND, is_in,
                                emit_compare(b, ICMP_ULT, magnitude, starts[kind + 1]));
        if (if_positive != if_negative)
            is_in =
                emit_binary(b, OP_AND, is_in,
                            emit_compare(b, if_negative ? ICMP_SLT : ICMP_SGE, bits, starts[ZERO]));
        result = either(b, result, is_in);
    }
    return site_replace(site, result.id ? result : constant_zero(m, site->result));
}

/* The cast is poison only where a selection passes it over. */
bool expand_saturating_cast(const ConvertedCall *site, uint32_t opcode) {
    const Builder *b = site->b;
    Module *m = site->m;
    TypeId type = value_type(m, site_argument(site, 0));
    if (!type_same_shape(m, type, site->result))
        return false;
    bool is_signed = opcode == OP_FPTOSI;
    int64_t bits = (int64_t)lane_bits(m, site->result) - is_signed;
    Value number = frozen_number(site, 0);
    Value result = emit_cast(b, (Opcode)opcode, number, site->result);
    Value is_high = emit_compare(b, FCMP_OGE, number, power_of_two(m, type, bits, false));
    result = emit_select(b, is_high, integer_limit(m, site->result, is_signed, true), result);
    Value is_low = is_signed ? emit_compare(b, FCMP_OLE, number, power_of_two(m, type, bits, true))
                             : emit_compare(b, FCMP_ULE, number, constant_zero(m, type));
    result = emit_select(b, is_low, integer_limit(m, site->result, is_signed, false), result);
    if (is_signed)
        result = emit_select(b, emit_compare(b, FCMP_UNO, number, number),
                             constant_zero(m, site->result), result);
    return site_replace(site, result);
}

/* A result that does not fit is any number, and not poison. */
bool expand_rounding_to_integer(const ConvertedCall *site, uint32_t rounding) {
    Value number = site_argument(site, 0);
    TypeId type = value_type(site->m, number);
    if (!type_same_shape(site->m, type, site->result))
        return false;
    number = emit_intrinsic(site, rounding, type, &number, 1);
    Value result = emit_intrinsic(site, INTRINSIC_FPTOSI_SAT, site->result, &number, 1);
    return site_replace(site, result);
}

/* The subtraction is exact, and gives a NaN for an infinity. */
bool expand_round(const ConvertedCall *site, uint32_t unused) {
    const Builder *b = site->b;
    Module *m = site->m;
    TypeId type = site->result;
    Value number = frozen_number(site, 0);
    Value whole = emit_intrinsic(site, INTRINSIC_TRUNC, type, &number, 1);
    Value fraction = emit_binary(b, OP_FSUB, number, whole);
    fraction = emit_intrinsic(site, INTRINSIC_FABS, type, &fraction, 1);
    Value goes_up = emit_compare(b, FCMP_OGE, fraction, power_of_two(m, type, -1, false));
    Value step = emit_select(b, goes_up, power_of_two(m, type, 0, false), constant_zero(m, type));
    step = emit_intrinsic(site, INTRINSIC_COPYSIGN, type, (Value[]){step, number}, 2);
    (void)unused;
    return site_replace(site, emit_binary(b, OP_FADD, whole, step));
}

/* Outside a strict function the rounding mode is to nearest, and WebAssembly has no other. */
bool round_in_current_mode(const ConvertedCall *site, uint32_t unused) {
    Value number = site_argument(site, 0);
    (void)unused;
    return (!is_strict(site) || site->m->target.arch == ARCH_WASM) &&
           site_replace(site, emit_intrinsic(site, INTRINSIC_NEARBYINT, site->result, &number, 1));
}

bool widen_exponent(const ConvertedCall *site, uint32_t unused) {
    Value exponent = site_argument(site, 1);
    TypeId type = value_type(site->m, exponent);
    (void)unused;
    if (!type_is_integer(site->m, type) || lane_bits(site->m, type) > lane_bits(site->m, I32))
        return false;
    set_operand(site->m, site->call, 2, emit_cast(site->b, OP_SEXT, exponent, I32));
    return rename_call(site, site->intrinsic.id);
}

bool expand_constrained_multiply_add(const ConvertedCall *site, uint32_t unused) {
    Value operands[] = {site_argument(site, 0), site_argument(site, 1), site_argument(site, 3),
                        site_argument(site, 4)};
    (void)unused;
    operands[0] = emit_intrinsic(site, INTRINSIC_EXPERIMENTAL_CONSTRAINED_FMUL, site->result,
                                 operands, COUNT_OF(operands));
    operands[1] = site_argument(site, 2);
    return site_replace(site, emit_intrinsic(site, INTRINSIC_EXPERIMENTAL_CONSTRAINED_FADD,
                                             site->result, operands, COUNT_OF(operands)));
}

/* Operations that do not depend on the rounding mode once named one. `index` is its place. */
bool fit_rounding_argument(const ConvertedCall *site, uint32_t index) {
    Module *m = site->m;
    if (!intrinsic_exists(site->intrinsic, site->c->to))
        return false;
    if (intrinsic_parameter_type(site->intrinsic, site->c->to, index + 1).size)
        call_insert_argument(m, site->call, index, md_string(m, TEXT("round.dynamic")));
    else
        call_remove_argument(m, site->call, index);
    return rename_call(site, site->intrinsic.id);
}

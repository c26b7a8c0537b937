/* Integer intrinsics that came with LLVM 8 to 12, written with comparisons and wider numbers. Each
 * works lane by lane. */
#include "ir/numbers/bigint.h"
#include "ir/transform/convert/calls/rewrites.h"

static Value pick(const Builder *b, unsigned predicate, Value left, Value right) {
    return emit_select(b, emit_compare(b, predicate, left, right), left, right);
}

Value integer_limit(Module *m, TypeId type, bool is_signed, bool is_highest) {
    TypeId lane = type_scalar(m, type);
    mpz_t number;
    mpz_init(number);
    if (is_signed)
        mpz_setbit(number, (mp_bitcnt_t)lane_bits(m, lane) - 1);
    mpz_sub_ui(number, number, is_highest);
    Value limit = bigint_to_constant(m, lane, number);
    mpz_clear(number);
    return lane.id == type.id ? limit : constant_splat(m, type, limit);
}

bool expand_integer_extreme(const ConvertedCall *site, uint32_t predicate) {
    Value left = frozen_argument(site, 0), right = frozen_argument(site, 1);
    return site_replace(site, pick(site->b, predicate, left, right));
}

bool expand_absolute(const ConvertedCall *site, uint32_t unused) {
    Value number = frozen_argument(site, 0), zero = constant_zero(site->m, site->result);
    Value is_negative = emit_compare(site->b, ICMP_SLT, number, zero);
    Value negated = emit_binary(site->b, OP_SUB, zero, number);
    (void)unused;
    return site_replace(site, emit_select(site->b, is_negative, negated, number));
}

static bool is_signed_operation(const ConvertedCall *site) {
    return text_starts_with(intrinsic_name(site->intrinsic), "s");
}

/* The signed limit on the side of zero that `number` is on. */
static Value limit_towards(const ConvertedCall *site, Value number) {
    Module *m = site->m;
    Value is_negative = emit_compare(site->b, ICMP_SLT, number, constant_zero(m, site->result));
    return emit_select(site->b, is_negative, integer_limit(m, site->result, true, false),
                       integer_limit(m, site->result, true, true));
}

/* A signed result has overflowed if it lies on the wrong side of the first operand. */
bool expand_saturating(const ConvertedCall *site, uint32_t opcode) {
    const Builder *b = site->b;
    Module *m = site->m;
    bool is_signed = is_signed_operation(site), adds = opcode == OP_ADD;
    Value left = frozen_argument(site, 0), right = frozen_argument(site, 1);
    Value wrapped = emit_binary(b, (Opcode)opcode, left, right), overflows;
    if (opcode == OP_SHL) {
        Value back = emit_binary(b, is_signed ? OP_ASHR : OP_LSHR, wrapped, right);
        overflows = emit_compare(b, ICMP_NE, back, left);
    } else if (is_signed) {
        Value is_less = emit_compare(b, ICMP_SLT, wrapped, left);
        Value should_be_less =
            emit_compare(b, adds ? ICMP_SLT : ICMP_SGT, right, constant_zero(m, site->result));
        overflows = emit_binary(b, OP_XOR, is_less, should_be_less);
    } else {
        overflows = emit_compare(b, adds ? ICMP_ULT : ICMP_UGT, wrapped, left);
    }
    Value limit = is_signed ? limit_towards(site, left)
                            : integer_limit(m, site->result, false, opcode != OP_SUB);
    return site_replace(site, emit_select(b, overflows, limit, wrapped));
}

/* None if there is no such type. */
static TypeId twice_as_wide(Module *m, TypeId type) {
    uint64_t width = lane_bits(m, type);
    return width > MOST_EXPANDED ? NO_TYPE
                                 : type_like(m, type, type_integer(m, 2 * (uint32_t)width));
}

/* LLVM's back ends round towards negative infinity. */
static Value floored_quotient(const ConvertedCall *site, Value left, Value right) {
    const Builder *b = site->b;
    TypeId type = value_type(site->m, left);
    Value zero = constant_zero(site->m, type), quotient = emit_binary(b, OP_SDIV, left, right);
    Value is_inexact = emit_compare(b, ICMP_NE, emit_binary(b, OP_MUL, quotient, right), left);
    Value is_negative = emit_compare(b, ICMP_SLT, emit_binary(b, OP_XOR, left, right), zero);
    Value is_too_high = emit_binary(b, OP_AND, is_inexact, is_negative);
    return emit_binary(b, OP_SUB, quotient, emit_cast(b, OP_ZEXT, is_too_high, type));
}

bool expand_fixed_point(const ConvertedCall *site, uint32_t opcode) {
    enum { WIDEST_DIVIDED = 64 }; /* older back ends divide at most 128 bits */
    const Builder *b = site->b;
    Module *m = site->m;
    bool is_signed = is_signed_operation(site);
    Opcode extension = is_signed ? OP_SEXT : OP_ZEXT;
    TypeId wide = twice_as_wide(m, site->result);
    if (!wide.id || !constant_is_integer(m, site_argument(site, 2)) ||
        (opcode != OP_MUL && lane_bits(m, site->result) > WIDEST_DIVIDED))
        return false;
    Value scale = constant_of_lanes(m, wide, constant_signed(m, site_argument(site, 2)));
    Value left = emit_cast(b, extension, frozen_argument(site, 0), wide);
    Value right = emit_cast(b, extension, frozen_argument(site, 1), wide), result;
    if (opcode == OP_MUL) {
        result = emit_binary(b, OP_MUL, left, right);
        result = emit_binary(b, is_signed ? OP_ASHR : OP_LSHR, result, scale);
    } else {
        left = emit_binary(b, OP_SHL, left, scale);
        result =
            is_signed ? floored_quotient(site, left, right) : emit_binary(b, OP_UDIV, left, right);
    }
    if (text_ends_with(intrinsic_name(site->intrinsic), ".sat")) {
        Value limit = integer_limit(m, site->result, is_signed, true);
        result =
            pick(b, is_signed ? ICMP_SLT : ICMP_ULT, result, emit_cast(b, extension, limit, wide));
        limit = integer_limit(m, site->result, is_signed, false);
        if (is_signed)
            result = pick(b, ICMP_SGT, result, emit_cast(b, extension, limit, wide));
    }
    return site_replace(site, emit_cast(b, OP_TRUNC, result, site->result));
}

bool expand_with_overflow(const ConvertedCall *site, uint32_t opcode) {
    const Builder *b = site->b;
    Module *m = site->m;
    Opcode extension = is_signed_operation(site) ? OP_SEXT : OP_ZEXT;
    TypeId type = type_member_at(m, site->result, 0), wide = twice_as_wide(m, type);
    if (!wide.id || type_member_at(m, site->result, 1).id != type_like(m, type, I1).id)
        return false;
    Value left = emit_cast(b, extension, frozen_argument(site, 0), wide);
    Value right = emit_cast(b, extension, frozen_argument(site, 1), wide);
    Value exact = emit_binary(b, (Opcode)opcode, left, right);
    Value wrapped = emit_cast(b, OP_TRUNC, exact, type);
    Value overflows = emit_compare(b, ICMP_NE, emit_cast(b, extension, wrapped, wide), exact);
    return site_replace(site, pair_of(b, site->result, wrapped, overflows));
}

/* Each half is shifted in two steps, because a shift by the whole width would be poison. */
bool expand_funnel_shift(const ConvertedCall *site, uint32_t unused) {
    const Builder *b = site->b;
    Module *m = site->m;
    int64_t width = (int64_t)lane_bits(m, site->result);
    bool is_left = site->intrinsic.id == INTRINSIC_FSHL;
    Value high = site_argument(site, 0), low = site_argument(site, 1);
    (void)unused;
    if (width == 1)
        return site_replace(site, is_left ? high : low);
    Value one = constant_of_lanes(m, site->result, 1);
    Value amount = emit_binary(b, OP_UREM, frozen_argument(site, 2),
                               constant_of_lanes(m, site->result, width));
    Value rest = emit_binary(b, OP_SUB, constant_of_lanes(m, site->result, width - 1), amount);
    high = is_left ? high : emit_binary(b, OP_SHL, high, one);
    low = is_left ? emit_binary(b, OP_LSHR, low, one) : low;
    high = emit_binary(b, OP_SHL, high, is_left ? amount : rest);
    low = emit_binary(b, OP_LSHR, low, is_left ? rest : amount);
    return site_replace(site, emit_binary(b, OP_OR, high, low));
}

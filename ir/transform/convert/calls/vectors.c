/* Newer intrinsics that move or combine lanes, written with older instructions. */
#include "ir/transform/convert/calls/rewrites.h"

Value shuffle(const ConvertedCall *site, Value left, Value right, ValueVector *picks) {
    Module *m = site->m;
    Value mask =
        constant_aggregate(m, type_vector(m, I32, picks->count, false), picks->items, picks->count);
    vector_free(picks);
    return emit_shuffle(site->b, left, right, mask);
}

Value poison_like(Module *m, Value value) {
    return constant_simple(m, CONST_POISON, value_type(m, value));
}

/* Each argument is shuffled to its lanes of the result, and merged with the earlier ones. */
bool expand_interleave(const ConvertedCall *site, uint32_t ways) {
    Module *m = site->m;
    uint32_t lanes = fixed_lanes(m, site->result);
    Value whole = NO_VALUE;
    for (uint32_t way = 0; lanes && way < ways; way++) {
        ValueVector spread = {0}, overlay = {0};
        for (uint32_t i = 0; i < lanes; i++) {
            vector_push(&spread, constant_integer(m, I32, i / ways));
            vector_push(&overlay, constant_integer(m, I32, i % ways == way ? lanes + i : i));
        }
        Value part = site_argument(site, way);
        part = shuffle(site, part, poison_like(m, part), &spread);
        whole = way ? shuffle(site, whole, part, &overlay) : part;
        vector_free(&overlay);
    }
    return lanes && site_replace(site, whole);
}

bool expand_deinterleave(const ConvertedCall *site, uint32_t ways) {
    Module *m = site->m;
    Value whole = site_argument(site, 0), parts = constant_simple(m, CONST_POISON, site->result);
    uint32_t lanes = fixed_lanes(m, value_type(m, whole));
    for (uint32_t way = 0; lanes && way < ways; way++) {
        ValueVector picks = {0};
        for (uint32_t i = way; i < lanes; i += ways)
            vector_push(&picks, constant_integer(m, I32, i));
        parts =
            emit_insert(site->b, parts, shuffle(site, whole, poison_like(m, whole), &picks), way);
    }
    return lanes && site_replace(site, parts);
}

bool expand_reduction(const ConvertedCall *site, uint32_t intrinsic) {
    Value vector = site_argument(site, 0);
    uint32_t lanes = fixed_lanes(site->m, value_type(site->m, vector));
    if (!lanes || !type_is_float(site->result))
        return false;
    Value result = emit_extract(site->b, vector, 0);
    for (uint32_t i = 1; i < lanes; i++) {
        Value arguments[] = {result, emit_extract(site->b, vector, i)};
        result = emit_intrinsic(site, intrinsic, site->result, arguments, 2);
    }
    return site_replace(site, result);
}

Value flip_negative(const ConvertedCall *site, Value bits) {
    Module *m = site->m;
    TypeId type = value_type(m, bits);
    int64_t sign = (int64_t)type_primitive_bits(m, type_scalar(m, type)) - 1;
    Value signs = emit_binary(site->b, OP_ASHR, bits, constant_of_lanes(m, type, sign));
    Value flipped = emit_binary(site->b, OP_LSHR, signs, constant_of_lanes(m, type, 1));
    return emit_binary(site->b, OP_XOR, bits, flipped);
}

/* Each NaN becomes the one that loses against every number. If one wins, all lanes were NaN. */
bool expand_number_reduction(const ConvertedCall *site, uint32_t reduction) {
    const Builder *b = site->b;
    Module *m = site->m;
    if (site->result.id == TYPE_PPC_FP128) /* equal values differ in bits */
        return false;
    Value vector = frozen_argument(site, 0);
    TypeId bits = type_of_bits(m, value_type(m, vector));
    Value loser = constant_of_lanes(m, bits, -1);
    if (reduction == INTRINSIC_VECTOR_REDUCE_SMIN)
        loser = emit_binary(b, OP_LSHR, loser, constant_of_lanes(m, bits, 1));
    Value is_nan = emit_compare(b, FCMP_UNO, vector, vector);
    Value keys =
        flip_negative(site, emit_select(b, is_nan, loser, emit_cast(b, OP_BITCAST, vector, bits)));
    Value best = emit_intrinsic(site, reduction, type_scalar(m, bits), &keys, 1);
    best = emit_cast(b, OP_BITCAST, flip_negative(site, best), site->result);
    Value first = emit_extract(b, vector, 0), quiet = emit_binary(b, OP_FADD, first, first);
    Value result = emit_select(b, emit_compare(b, FCMP_UNO, best, best), quiet, best);
    inst_to_edit(m, result)->flags = site_inst(site)->flags & FLAG_FAST;
    return site_replace(site, result);
}

/* Which lanes are added to which is left open. */
bool expand_partial_reduction(const ConvertedCall *site, uint32_t opcode) {
    Module *m = site->m;
    Value sum = site_argument(site, 0), wide = site_argument(site, 1);
    if (type_kind(m, site->result) != TYPE_VECTOR ||
        type_kind(m, value_type(m, wide)) != TYPE_VECTOR)
        return false;
    uint64_t step = type_get(m, site->result)->count,
             lanes = type_get(m, value_type(m, wide))->count;
    if (lanes / step > MOST_EXPANDED || lanes % step ||
        type_is_float(type_scalar(m, site->result)) != (opcode == OP_FADD) ||
        type_scalar(m, site->result).id != type_scalar(m, value_type(m, wide)).id ||
        type_get(m, site->result)->flags != type_get(m, value_type(m, wide))->flags)
        return false;
    for (uint64_t first = 0; first < lanes; first += step) {
        Value arguments[] = {wide, constant_integer(m, I64, (int64_t)first)};
        Value part = emit_intrinsic(site, INTRINSIC_VECTOR_EXTRACT, site->result, arguments, 2);
        sum = emit_binary(site->b, (Opcode)opcode, sum, part);
    }
    return site_replace(site, sum);
}

bool expand_first_lane(const ConvertedCall *site, uint32_t unused) {
    Module *m = site->m;
    Value vector = site_argument(site, 0);
    TypeId type = value_type(m, vector);
    uint32_t lanes = fixed_lanes(m, type);
    (void)unused;
    if (!lanes || !type_is_integer(m, site->result) || !type_is_integer(m, type_scalar(m, type)))
        return false;
    Value is_set = emit_compare(site->b, ICMP_NE, vector, constant_zero(m, type));
    Value first = constant_integer(m, site->result, lanes);
    for (uint32_t i = lanes; i--;)
        first = emit_select(site->b, emit_extract(site->b, is_set, i),
                            constant_integer(m, site->result, i), first);
    return site_replace(site, first);
}

bool expand_last_active(const ConvertedCall *site, uint32_t unused) {
    Value vector = site_argument(site, 0), mask = site_argument(site, 1),
          last = site_argument(site, 2);
    uint32_t lanes = fixed_lanes(site->m, value_type(site->m, vector));
    (void)unused;
    for (uint32_t i = 0; i < lanes; i++) {
        Value is_active = emit_extract(site->b, mask, i);
        last = emit_select(site->b, is_active, emit_extract(site->b, vector, i), last);
    }
    return lanes && site_replace(site, last);
}

/* The lanes that are masked off were poison, and may be anything. */
bool expand_splat(const ConvertedCall *site, uint32_t unused) {
    (void)unused;
    return site_replace(site, emit_splat(site->b, site->result, site_argument(site, 0)));
}

/* Folds constant expressions as LLVM does when it reads them. Each fold_* returns none if the
 * expression stays as it is. test/ir/print/constants/ pins the cases. */
#include "ir/numbers/fold.h"
#include "ir/module.h"
#include "ir/numbers/bigint.h"

/* Lane by lane, a longer vector would cost far more than its text. */
enum { MOST_LANES = 1 << 16, MOST_FOLDED_OPERANDS = 3 };

static Value make(Module *m, Opcode opcode, TypeId type, const Value *operands, uint32_t count) {
    return constant_expression(
        m, (Constant){.kind = CONST_EXPR, .opcode = (uint8_t)opcode, .type = type}, operands,
        count);
}

static Value make_binary(Module *m, Opcode opcode, Value left, Value right) {
    return make(m, opcode, value_type(m, left), (Value[MOST_FOLDED_OPERANDS]){left, right}, 2);
}

/* Before there was poison, such results were undef. */
static Value poison(Module *m, TypeId type) {
    return constant_simple(m, release_has(m->release, FEATURE_POISON) ? CONST_POISON : CONST_UNDEF,
                           type);
}

static Opcode opcode_of(const Module *m, Value value) {
    return constant_is(m, value, CONST_EXPR) ? value_constant(m, value)->opcode : OP_BROKEN;
}

static Value operand_of(const Module *m, Value value, uint32_t index) {
    return constant_operand(m, value_constant(m, value), index);
}

/* 0 unless the lanes can be listed. */
static uint32_t lane_count(const Module *m, TypeId type) {
    const Type *record = type_get(m, type);
    return record->kind == TYPE_VECTOR && !(record->flags & TYPE_SCALABLE) &&
                   record->count <= MOST_LANES
               ? (uint32_t)record->count
               : 0;
}

/* The lane, if a shuffle of these spreads one that is inserted first into an undefined vector. */
static Value spread_lane(const Module *m, const Value *operands) {
    bool is_spread = opcode_of(m, operands[0]) == OP_INSERTELEMENT &&
                     constant_is_undefined(m, operands[1]) && constant_is_zero(m, operands[2]) &&
                     constant_is_undefined(m, operand_of(m, operands[0], 0)) &&
                     constant_is_zero(m, operand_of(m, operands[0], 2));
    return is_spread ? operand_of(m, operands[0], 1) : NO_VALUE;
}

static Value splat_lane(Module *m, Value vector) {
    if (opcode_of(m, vector) == OP_SHUFFLEVECTOR)
        return spread_lane(m,
                           m->constant_operands.items + value_constant(m, vector)->operands.first);
    bool is_splat = constant_is(m, vector, CONST_SPLAT) || constant_is(m, vector, CONST_ZERO);
    return is_splat ? constant_element(m, vector, 0) : NO_VALUE;
}

static bool is_scalable(const Module *m, TypeId type) {
    return type_kind(m, type) == TYPE_VECTOR && type_get(m, type)->flags & TYPE_SCALABLE;
}

static Value lane_at(Module *m, Value vector, uint64_t index) {
    Value operands[] = {vector, constant_integer(m, I32, (int64_t)index)};
    return make(m, OP_EXTRACTELEMENT, type_scalar(m, value_type(m, vector)), operands, 2);
}

static Value from_lanes(Module *m, TypeId type, ValueVector *lanes) {
    Value vector = constant_aggregate(m, type, lanes->items, lanes->count);
    vector_free(lanes);
    return vector;
}

Value fold_lanes(Module *m, Opcode opcode, TypeId type, const Value *operands, uint32_t count) {
    bool is_listed = constant_is(m, operands[0], CONST_AGGREGATE) ||
                     (constant_is(m, operands[0], CONST_SPLAT) && !is_scalable(m, type));
    if (opcode_table[opcode].syntax == SYNTAX_CAST
            ? !is_listed && !release_has(m->release, FEATURE_FOLDED_ANY_VECTOR_CAST)
            : is_scalable(m, type) && !release_has(m->release, FEATURE_FOLDED_SCALABLE_ARITHMETIC))
        return NO_VALUE;
    TypeId lane_type = type_scalar(m, type);
    Value lane[] = {splat_lane(m, operands[0]), splat_lane(m, operands[count - 1])};
    if (lane[0].id && lane[1].id)
        return constant_splat(m, type, make(m, opcode, lane_type, lane, count));
    ValueVector lanes = {0};
    for (uint32_t i = 0; i < lane_count(m, type); i++) {
        for (uint32_t side = 0; side < count; side++)
            lane[side] = lane_at(m, operands[side], i);
        Value folded = make(m, opcode, lane_type, lane, count);
        vector_push(&lanes, folded);
    }
    return lanes.count ? from_lanes(m, type, &lanes) : NO_VALUE;
}

/* Between two integers, floats, or one of each, of which `type` is no wider. */
static Value reinterpret(Module *m, Value value, TypeId type) {
    const Constant *constant = value_constant(m, value);
    mpz_t number;
    mpz_init(number);
    if (type_is_float(constant->type)) {
        FloatBits bits = constant_float_bits(m, constant);
        mpz_import(number, 2, -1, sizeof bits.low, 0, 0, (uint64_t[]){bits.low, bits.high});
    } else {
        bigint_from_constant(m, value, number);
    }
    if (type_is_float(type)) {
        mpz_fdiv_r_2exp(number, number, (mp_bitcnt_t)type_primitive_bits(m, type));
        value =
            constant_float(m, type, (FloatBits){mpz_getlimbn(number, 0), mpz_getlimbn(number, 1)});
    } else {
        value = bigint_to_constant(m, type, number);
    }
    mpz_clear(number);
    return value;
}

static bool is_number(const Module *m, Value value) {
    return value_constant(m, value) && value_constant(m, value)->kind <= CONST_WIDE_FLOAT;
}

static bool is_all_ones(Module *m, Value value) {
    value = constant_is(m, value, CONST_SPLAT) ? operand_of(m, value, 0) : value;
    if (!is_number(m, value))
        return false;
    TypeId integer = type_integer(m, (uint32_t)type_primitive_bits(m, value_type(m, value)));
    return constant_signed(m, reinterpret(m, value, integer)) == -1;
}

/* A float, an integer or a byte. */
static bool holds_number(const Module *m, TypeId type) {
    return type_kind(m, type) >= TYPE_HALF && type_kind(m, type) <= TYPE_BYTE;
}

static Value fold_bitcast(Module *m, Value value, TypeId type) {
    TypeId source = value_type(m, value), lane = type_scalar(m, type);
    bool joins_lanes = type_kind(m, source) == TYPE_VECTOR && lane.id == type.id;
    if (is_all_ones(m, value) && holds_number(m, lane) &&
        (!joins_lanes || release_has(m->release, FEATURE_FOLDED_ONES_TO_SCALAR))) {
        Value ones = reinterpret(m, constant_integer(m, I64, -1), lane);
        return lane.id == type.id ? ones : constant_splat(m, type, ones);
    }
    bool folds_more = release_has(m->release, FEATURE_FOLDED_FLOAT_BITCAST);
    bool is_lone_lane = lane_count(m, source) == 1 && !type_is_integer(m, type_scalar(m, source));
    if (folds_more && is_lone_lane && holds_number(m, type) && !type_is_float(type) &&
        is_number(m, splat_lane(m, value)))
        return reinterpret(m, splat_lane(m, value), type);
    if (!is_number(m, value))
        return NO_VALUE;
    if (lane.id != type.id)
        return make(m, OP_BITCAST, type,
                    (Value[]){constant_splat(m, type_vector(m, source, 1, false), value)}, 1);
    if (type_is_float(source) && type_is_float(type))
        return folds_more ? reinterpret(m, value, type) : NO_VALUE;
    /* As an integer, the bits of a ppc_fp128 depend on the order of bytes. */
    bool has_pair = source.id == TYPE_PPC_FP128 || type.id == TYPE_PPC_FP128;
    return holds_number(m, type) && !has_pair ? reinterpret(m, value, type) : NO_VALUE;
}

/* Two casts that make one. */
static Value fold_cast_pair(Module *m, Opcode opcode, Value value, TypeId type) {
    Opcode first = opcode_of(m, value);
    bool repeats = first == opcode &&
                   (opcode == OP_TRUNC || opcode == OP_BITCAST || opcode == OP_ADDRSPACECAST);
    if (!repeats && !(first == OP_PTRTOINT && opcode == OP_TRUNC))
        return NO_VALUE;
    Value source = operand_of(m, value, 0);
    return value_type(m, source).id == type.id ? source : make(m, first, type, &source, 1);
}

static Value fold_cast(Module *m, Opcode opcode, Value value, TypeId type) {
    TypeId source = value_type(m, value);
    if (source.id == type.id)
        return value;
    if (constant_is_undefined(m, value))
        return constant_simple(m, value_constant(m, value)->kind, type);
    if (constant_is_zero(m, value) && type.id != TYPE_X86_AMX && type.id != TYPE_X86_MMX &&
        opcode != OP_ADDRSPACECAST)
        return constant_zero(m, type);
    Value joined = m->has_typed_pointers ? fold_pointer_cast(m, opcode, value, type) : NO_VALUE;
    if (!joined.id && !(m->has_typed_pointers && opcode == OP_ADDRSPACECAST))
        joined = fold_cast_pair(m, opcode, value, type);
    if (joined.id)
        return joined;
    if (type_kind(m, source) == TYPE_VECTOR && type_same_shape(m, source, type))
        return fold_lanes(m, opcode, type, &value, 1);
    if (opcode == OP_BITCAST)
        return fold_bitcast(m, value, type);
    return opcode == OP_TRUNC && is_number(m, value) ? reinterpret(m, value, type) : NO_VALUE;
}

/* add, sub and xor. */
static Value fold_binary(Module *m, Opcode opcode, Value left, Value right) {
    TypeId type = value_type(m, left);
    bool commutes = opcode != OP_SUB;
    if (commutes && constant_is_zero(m, left))
        return right;
    if (constant_is_zero(m, right))
        return left;
    if (constant_is(m, left, CONST_POISON) || constant_is(m, right, CONST_POISON))
        return poison(m, type);
    if (!lane_count(m, type) &&
        (constant_is(m, left, CONST_UNDEF) || constant_is(m, right, CONST_UNDEF)))
        return opcode == OP_XOR && left.id == right.id ? constant_zero(m, type)
                                                       : constant_simple(m, CONST_UNDEF, type);
    if (is_number(m, left) && is_number(m, right))
        return int_fold(m, &(Constant){.opcode = (uint8_t)opcode, .type = type}, left, right);
    if (is_number(m, left) && commutes)
        return make_binary(m, opcode, right, left);
    if (type_kind(m, type) == TYPE_VECTOR)
        return fold_lanes(m, opcode, type, (Value[]){left, right}, 2);
    if (commutes && opcode_of(m, left) == opcode) {
        Value rest = make_binary(m, opcode, operand_of(m, left, 1), right);
        if (opcode_of(m, rest) != opcode)
            return make_binary(m, opcode, operand_of(m, left, 0), rest);
    }
    return type.id == ID_I1 && opcode != OP_XOR ? make_binary(m, OP_XOR, left, right) : NO_VALUE;
}

static Value gep_lane(Module *m, Value gep, uint64_t index) {
    Constant shape = *value_constant(m, gep);
    ValueVector operands = {0};
    for (uint32_t i = 0; i < shape.operands.count; i++) {
        Value operand = operand_of(m, gep, i);
        operand = type_kind(m, value_type(m, operand)) == TYPE_VECTOR ? lane_at(m, operand, index)
                                                                      : operand;
        vector_push(&operands, operand);
    }
    shape.type = type_scalar(m, shape.type);
    Value lane = constant_expression(m, shape, operands.items, operands.count);
    vector_free(&operands);
    return lane;
}

static Value fold_extract(Module *m, Value vector, Value index, TypeId type) {
    if (constant_is(m, vector, CONST_POISON) || constant_is_undefined(m, index))
        return poison(m, type);
    if (constant_is(m, vector, CONST_UNDEF))
        return constant_simple(m, CONST_UNDEF, type);
    if (!is_number(m, index))
        return NO_VALUE;
    uint64_t at = constant_unsigned(m, index);
    const Type *record = type_get(m, value_type(m, vector));
    if (at >= record->count && !(record->flags & TYPE_SCALABLE))
        return poison(m, type);
    if (opcode_of(m, vector) == OP_GETELEMENTPTR)
        return gep_lane(m, vector, at);
    if (opcode_of(m, vector) == OP_INSERTELEMENT && is_number(m, operand_of(m, vector, 2)))
        return constant_unsigned(m, operand_of(m, vector, 2)) == at
                   ? operand_of(m, vector, 1)
                   : make(m, OP_EXTRACTELEMENT, type, (Value[]){operand_of(m, vector, 0), index},
                          2);
    if (!(record->flags & TYPE_SCALABLE) || constant_is_zero(m, vector))
        return constant_element(m, vector, at);
    return at < record->count && release_has(m->release, FEATURE_FOLDED_SCALABLE_LANE)
               ? splat_lane(m, vector)
               : NO_VALUE;
}

static Value fold_insert(Module *m, const Value *operands, TypeId type) {
    if (constant_is_undefined(m, operands[2]))
        return poison(m, type);
    if (constant_is_zero(m, operands[0]) && constant_is_zero(m, operands[1]) &&
        release_has(m->release, FEATURE_FOLDED_ZERO_INSERT))
        return operands[0];
    uint32_t count = lane_count(m, type);
    if (!is_number(m, operands[2]) || !count)
        return NO_VALUE;
    uint64_t at = constant_unsigned(m, operands[2]);
    if (at >= count)
        return poison(m, type);
    ValueVector lanes = {0};
    for (uint32_t i = 0; i < count; i++) {
        Value lane = i == at ? operands[1] : lane_at(m, operands[0], i);
        vector_push(&lanes, lane);
    }
    return from_lanes(m, type, &lanes);
}

/* Whether this is how the release itself spells a scalable splat, or prints as one. */
static bool spells_splat(const Module *m, const Value *operands, TypeId type) {
    Value lane = spread_lane(m, operands);
    if (!lane.id || constant_is_zero(m, lane) || constant_is_undefined(m, lane))
        return false;
    if (is_number(m, lane) && release_has(m->release, FEATURE_PRINTED_SPLAT))
        return true;
    Value base = operand_of(m, operands[0], 0);
    return value_type(m, base).id == type.id && base.id == operands[1].id &&
           constant_is(m, base, splat_filler(m->release)) &&
           value_type(m, operand_of(m, operands[0], 2)).id == splat_index_type(m->release).id;
}

static Value fold_shuffle(Module *m, const Value *operands, TypeId type) {
    if (constant_is_undefined(m, constant_shuffle_mask(m, operands[2])))
        return poison(m, type);
    if (constant_is_zero(m, operands[2])) {
        Value first = lane_at(m, operands[0], 0);
        bool is_plain = (constant_is_zero(m, first) || constant_is_undefined(m, first)) &&
                        release_has(m->release, FEATURE_FOLDED_SCALABLE_SHUFFLE);
        bool is_splat = lane_count(m, type) || is_plain || spells_splat(m, operands, type);
        return is_splat ? constant_splat(m, type, first) : NO_VALUE;
    }
    uint64_t length = type_get(m, value_type(m, operands[0]))->count;
    ValueVector lanes = {0};
    for (uint32_t i = 0; i < lane_count(m, type); i++) {
        Value pick = constant_element(m, operands[2], i);
        uint64_t at = is_number(m, pick) ? constant_unsigned(m, pick) : 0;
        bool is_second = at >= length;
        at -= is_second ? length : 0;
        Value lane = is_number(m, pick) ? lane_at(m, operands[is_second], at)
                                        : constant_simple(m, CONST_UNDEF, type_scalar(m, type));
        vector_push(&lanes, lane);
    }
    return lanes.count ? from_lanes(m, type, &lanes) : NO_VALUE;
}

/* Over a vector, the index into a struct becomes a scalar and every other index a vector. */
static Value widen_gep(Module *m, Constant shape, const Value *operands, uint32_t count,
                       uint32_t indices) {
    ValueVector all = {0};
    (void)vector_append(&all, operands, count);
    TypeId reached = NO_TYPE;
    for (uint32_t i = 1; i <= indices; i++) {
        Value *index = &all.items[i];
        TypeId type = value_type(m, *index);
        bool is_vector = type_kind(m, type) == TYPE_VECTOR,
             is_field = type_kind(m, reached) == TYPE_STRUCT;
        if (is_field == is_vector)
            *index = is_field ? constant_element(m, *index, 0)
                              : constant_splat(m, type_like(m, shape.type, type), *index);
        uint32_t part = is_field ? (uint32_t)constant_unsigned(m, *index) : 0;
        reached = i == 1 ? shape.element_type : type_part(m, reached, part);
    }
    Value gep = constant_with_operands(m, shape, all.items, count);
    vector_free(&all);
    return gep;
}

static Value fold_gep(Module *m, Constant shape, const Value *operands, uint32_t count) {
    uint32_t indices = count - 1 - (shape.flags & FLAG_INRANGE ? INRANGE_BOUNDS : 0), zeros = 0;
    if (constant_is_undefined(m, operands[0]))
        return constant_simple(m, value_constant(m, operands[0])->kind, shape.type);
    while (zeros < indices && (constant_is_zero(m, operands[zeros + 1]) ||
                               constant_is_undefined(m, operands[zeros + 1])))
        zeros++;
    if (m->has_typed_pointers && zeros == indices && constant_is_zero(m, operands[0]))
        return constant_zero(m, shape.type);
    if (m->has_typed_pointers && (indices > 1 || zeros < indices)) {
        if (type_kind(m, shape.type) == TYPE_VECTOR)
            return widen_gep(m, shape, operands, count, indices);
        return fold_typed_gep(m, shape, operands, count);
    }
    if (!indices || (zeros == indices && !(shape.flags & FLAG_INRANGE) && !shape.detail))
        return value_type(m, operands[0]).id == shape.type.id
                   ? operands[0]
                   : constant_splat(m, shape.type, operands[0]);
    return type_kind(m, shape.type) == TYPE_VECTOR ? widen_gep(m, shape, operands, count, indices)
                                                   : NO_VALUE;
}

static Value fold(Module *m, Constant shape, const Value *operands, uint32_t count) {
    const OpcodeInfo *info = &opcode_table[shape.opcode];
    if (!releases_include(info->constant_releases, RELEASE_DEFAULT))
        return releases_include(info->constant_releases, m->release)
                   ? fold_dropped(m, shape, operands, count)
                   : NO_VALUE;
    switch (shape.opcode) {
    case OP_GETELEMENTPTR:
        return fold_gep(m, shape, operands, count);
    case OP_EXTRACTELEMENT:
        return fold_extract(m, operands[0], operands[1], shape.type);
    case OP_INSERTELEMENT:
        return fold_insert(m, operands, shape.type);
    case OP_SHUFFLEVECTOR:
        return fold_shuffle(m, operands, shape.type);
    default:
        return info->syntax == SYNTAX_CAST ? fold_cast(m, shape.opcode, operands[0], shape.type)
                                           : fold_binary(m, shape.opcode, operands[0], operands[1]);
    }
}

Value constant_expression(Module *m, Constant shape, const Value *operands, uint32_t count) {
    Value folded = fold(m, shape, operands, count);
    return folded.id ? folded : constant_with_operands(m, shape, operands, count);
}

Value constant_shuffle_mask(Module *m, Value mask) {
    TypeId type = value_type(m, mask);
    if (constant_is(m, mask, CONST_UNDEF))
        return constant_simple(m, CONST_POISON, type);
    if (!constant_is(m, mask, CONST_AGGREGATE))
        return mask;
    ValueVector lanes = {0};
    for (uint32_t i = 0; i < type_get(m, type)->count; i++) {
        Value lane = operand_of(m, mask, i);
        lane = constant_is(m, lane, CONST_UNDEF)
                   ? constant_simple(m, CONST_POISON, type_scalar(m, type))
                   : lane;
        vector_push(&lanes, lane);
    }
    return from_lanes(m, type, &lanes);
}

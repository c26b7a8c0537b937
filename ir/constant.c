/* Interns constants in their canonical forms, and reads them. */
#include "ir/module.h"

static Value constant_add(Module *m, HashProbe *probe, Constant constant) {
    hash_insert(&m->constant_index, probe, m->constants.count);
    vector_push(&m->constants, constant);
    return value_make(VALUE_CONSTANT, m->constants.count - 1);
}

/* The kinds whose whole content fits in `bits`. */
static Value constant_plain(Module *m, ConstantKind kind, TypeId type, uint64_t bits) {
    HashProbe probe =
        hash_probe(&m->constant_index, hash_pair((uint64_t)type.id << 8 | kind, bits));
    for (uint32_t id; (id = hash_next(&probe));) {
        const Constant *old = &m->constants.items[id];
        if (old->kind == kind && old->type.id == type.id && old->bits == bits)
            return value_make(VALUE_CONSTANT, id);
    }
    return constant_add(m, &probe, (Constant){.kind = (uint8_t)kind, .type = type, .bits = bits});
}

Value constant_from_limbs(Module *m, ConstantKind kind, TypeId type, const uint64_t *limbs,
                          uint32_t count) {
    size_t size = count * sizeof *limbs;
    HashProbe probe = hash_probe(&m->constant_index, hash_bytes(limbs, size, type.id));
    for (uint32_t id; (id = hash_next(&probe));) {
        const Constant *old = &m->constants.items[id];
        if (old->kind == kind && old->type.id == type.id && old->limbs.count == count &&
            memcmp(m->limbs.items + old->limbs.first, limbs, size) == 0)
            return value_make(VALUE_CONSTANT, id);
    }
    Span stored = vector_append(&m->limbs, limbs, count);
    return constant_add(m, &probe,
                        (Constant){.kind = (uint8_t)kind, .type = type, .limbs = stored});
}

NEVER_INLINE static Value intern_integer(Module *m, TypeId type, int64_t value) {
    uint64_t width = type_get(m, type)->count, bits = (uint64_t)value;
    if (width > 64)
        return constant_from_limbs(m, CONST_WIDE_INT, type, &bits, 1);
    return constant_plain(m, CONST_INT, type, bits & UINT64_MAX >> (64 - width));
}

Value constant_integer(Module *m, TypeId type, int64_t value) {
    if (type.id < ID_I1 || type.id > ID_I64 || value < -1 || value >= SMALL_INTEGER_COUNT - 1)
        return intern_integer(m, type, value);
    Value *known = &m->small_integers[type.id - ID_I1][value + 1];
    if (!known->id)
        *known = intern_integer(m, type, value);
    return *known;
}

Value constant_float(Module *m, TypeId type, FloatBits bits) {
    if (type_primitive_bits(m, type) <= 64)
        return constant_plain(m, CONST_FLOAT, type, bits.low);
    return constant_from_limbs(m, CONST_WIDE_FLOAT, type, (uint64_t[]){bits.low, bits.high}, 2);
}

Value constant_zero(Module *m, TypeId type) {
    if (type_kind(m, type) == TYPE_INTEGER || type_kind(m, type) == TYPE_BYTE)
        return constant_integer(m, type, 0);
    if (type_is_float(type))
        return constant_float(m, type, (FloatBits){0});
    return constant_plain(m, CONST_ZERO, type, 0);
}

Value constant_simple(Module *m, ConstantKind kind, TypeId type) {
    return constant_plain(m, kind, type, 0);
}

Value constant_bytes(Module *m, TypeId type, StrId bytes) {
    Text text = string_get(m, bytes);
    size_t zeros = 0;
    while (zeros < text.size && !text.bytes[zeros])
        zeros++;
    if (zeros == text.size)
        return constant_zero(m, type);
    Constant content = {.bits = 0};
    content.bytes = bytes;
    return constant_plain(m, CONST_BYTES, type, content.bits);
}

static HashProbe probe_operands(const Module *m, const Constant *shape, const Value *operands,
                                uint32_t count) {
    uint32_t salt = hash_bytes(shape, offsetof(Constant, bits), 0);
    return hash_probe(&m->constant_index, hash_bytes(operands, count * sizeof *operands, salt));
}

void constant_rehash(Module *m, uint32_t id) {
    const Constant *constant = &m->constants.items[id];
    HashProbe probe =
        probe_operands(m, constant, m->constant_operands.items + constant->operands.first,
                       constant->operands.count);
    for (uint32_t other; (other = hash_next(&probe));)
        if (other == id)
            return;
    hash_insert(&m->constant_index, &probe, id);
}

Value constant_with_operands(Module *m, Constant shape, const Value *operands, uint32_t count) {
    size_t size = count * sizeof *operands;
    HashProbe probe = probe_operands(m, &shape, operands, count);
    for (uint32_t id; (id = hash_next(&probe));) {
        const Constant *old = &m->constants.items[id];
        if (memcmp(old, &shape, offsetof(Constant, bits)) == 0 && old->operands.count == count &&
            memcmp(m->constant_operands.items + old->operands.first, operands, size) == 0)
            return value_make(VALUE_CONSTANT, id);
    }
    shape.operands = vector_append(&m->constant_operands, operands, count);
    return constant_add(m, &probe, shape);
}

Value constant_splat(Module *m, TypeId type, Value lane) {
    if (constant_is_zero(m, lane))
        return constant_zero(m, type);
    if (constant_is_undefined(m, lane))
        return constant_simple(m, value_constant(m, lane)->kind, type);
    return constant_with_operands(m, (Constant){.kind = CONST_SPLAT, .type = type}, &lane, 1);
}

static bool all_of_kind(const Module *m, const Value *values, uint32_t count, ConstantKind kind) {
    for (uint32_t i = 0; i < count; i++)
        if (!constant_is(m, values[i], kind))
            return false;
    return true;
}

static Value bytes_from_elements(Module *m, TypeId type, const Value *elements, uint32_t count) {
    Buffer bytes = {0};
    for (uint32_t i = 0; i < count; i++)
        buffer_add_char(&bytes, (char)value_constant(m, elements[i])->bits);
    StrId string = string_intern_copy(m, buffer_text(&bytes));
    buffer_free(&bytes);
    return constant_bytes(m, type, string);
}

Value constant_aggregate(Module *m, TypeId type, const Value *elements, uint32_t count) {
    uint32_t zeros = 0, equal = 0;
    while (zeros < count && constant_is_zero(m, elements[zeros]))
        zeros++;
    if (zeros == count)
        return constant_zero(m, type);
    if (all_of_kind(m, elements, count, CONST_UNDEF) ||
        all_of_kind(m, elements, count, CONST_POISON))
        return constant_simple(m, value_constant(m, elements[0])->kind, type);
    while (equal < count && elements[equal].id == elements[0].id)
        equal++;
    if (type_kind(m, type) == TYPE_VECTOR && equal == count)
        return constant_splat(m, type, elements[0]);
    if (type_kind(m, type) == TYPE_ARRAY && all_of_kind(m, elements, count, CONST_INT) &&
        type_primitive_bits(m, type_get(m, type)->element) == 8)
        return bytes_from_elements(m, type, elements, count);
    return constant_with_operands(m, (Constant){.kind = CONST_AGGREGATE, .type = type}, elements,
                                  count);
}

Value constant_like(Module *m, Constant shape, const Value *operands, uint32_t count) {
    if (shape.kind == CONST_WIDE_INT || shape.kind == CONST_WIDE_FLOAT) {
        vector_reserve(&m->limbs, shape.limbs.count + 1); /* so that the old limbs do not move */
        return constant_from_limbs(m, shape.kind, shape.type, m->limbs.items + shape.limbs.first,
                                   shape.limbs.count);
    }
    if (shape.kind == CONST_ZERO)
        return constant_zero(m, shape.type);
    if (shape.kind == CONST_AGGREGATE)
        return constant_aggregate(m, shape.type, operands, count);
    if (shape.kind == CONST_SPLAT)
        return constant_splat(m, shape.type, operands[0]);
    return shape.kind < CONST_AGGREGATE ? constant_plain(m, shape.kind, shape.type, shape.bits)
                                        : constant_with_operands(m, shape, operands, count);
}

Value constant_element(Module *m, Value aggregate, uint64_t index) {
    const Constant *constant = value_constant(m, aggregate);
    TypeId type = constant ? type_member_at(m, constant->type, index) : NO_TYPE;
    if (!type.id)
        return NO_VALUE;
    switch (constant->kind) {
    case CONST_ZERO:
        return constant_zero(m, type);
    case CONST_UNDEF:
    case CONST_POISON:
        return constant_simple(m, constant->kind, type);
    case CONST_BYTES:
        return constant_integer(m, type, string_get(m, constant->bytes).bytes[index]);
    case CONST_AGGREGATE:
        return constant_operand(m, constant, (uint32_t)index);
    case CONST_SPLAT:
        return constant_operand(m, constant, 0);
    default:
        return NO_VALUE;
    }
}

bool constant_is_zero(const Module *m, Value value) {
    const Constant *constant = value_constant(m, value);
    if (!constant)
        return false;
    if (constant->kind == CONST_WIDE_INT || constant->kind == CONST_WIDE_FLOAT) {
        FOR_SPAN (i, constant->limbs)
            if (m->limbs.items[i])
                return false;
        return true;
    }
    return constant->kind <= CONST_ZERO && constant->bits == 0;
}

bool constant_is_integer(const Module *m, Value value) {
    const Constant *constant = value_constant(m, value);
    return constant && constant->kind <= CONST_WIDE_INT &&
           type_kind(m, constant->type) == TYPE_INTEGER;
}

uint64_t constant_unsigned(const Module *m, Value value) {
    const Constant *constant = value_constant(m, value);
    if (constant->kind == CONST_INT)
        return constant->bits;
    const uint64_t *limbs = m->limbs.items + constant->limbs.first;
    bool fits = constant->limbs.count == 1 ? limbs[0] <= INT64_MAX
                                           : constant->limbs.count == 2 && limbs[1] == 0;
    return fits ? limbs[0] : UINT64_MAX;
}

int64_t constant_signed(const Module *m, Value value) {
    const Constant *constant = value_constant(m, value);
    if (constant->kind == CONST_INT) {
        uint64_t sign = (uint64_t)1 << (type_get(m, constant->type)->count - 1);
        return (int64_t)((constant->bits ^ sign) - sign);
    }
    int64_t top = (int64_t)m->limbs.items[constant->limbs.first + constant->limbs.count - 1];
    if (constant->limbs.count == 1)
        return top;
    return top < 0 ? INT64_MIN : INT64_MAX;
}

FloatBits constant_float_bits(const Module *m, const Constant *constant) {
    if (constant->kind == CONST_FLOAT)
        return (FloatBits){constant->bits, 0};
    const uint64_t *limbs = m->limbs.items + constant->limbs.first;
    return (FloatBits){limbs[0], limbs[1]};
}

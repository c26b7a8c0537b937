/* Folds the casts and getelementptrs of typed pointers. Many of them name the same address with
 * another type, and LLVM keeps one form for each: test/ir/print/releases/typed-folding-14.ll. */
#include "ir/module.h"
#include "ir/numbers/fold.h"

static Value make_cast(Module *m, Opcode opcode, Value value, TypeId type) {
    return constant_expression(
        m, (Constant){.kind = CONST_EXPR, .opcode = (uint8_t)opcode, .type = type}, &value, 1);
}

/* NULL unless `value` is an expression with this opcode. */
static const Constant *expression_of(const Module *m, Value value, Opcode opcode) {
    const Constant *constant = value_constant(m, value);
    return constant && constant->kind == CONST_EXPR && constant->opcode == opcode ? constant : NULL;
}

/* The operand of such a cast, or none. */
static Value cast_source(const Module *m, Value value, Opcode opcode) {
    const Constant *cast = expression_of(m, value, opcode);
    return cast ? constant_operand(m, cast, 0) : NO_VALUE;
}

/* The base of a getelementptr whose indices are all zero, or none. */
static Value same_address(const Module *m, Value value) {
    const Constant *gep = expression_of(m, value, OP_GETELEMENTPTR);
    if (!gep || gep->detail || !type_is_pointer(m, gep->type))
        return NO_VALUE;
    for (uint32_t i = 1; i < gep->operands.count; i++)
        if (!constant_is_zero(m, constant_operand(m, gep, i)))
            return NO_VALUE;
    return constant_operand(m, gep, 0);
}

static TypeId first_part(const Module *m, TypeId type) {
    TypeKind kind = type_kind(m, type);
    if (kind == TYPE_STRUCT)
        return type_member_at(m, type, 0);
    return kind == TYPE_ARRAY || kind == TYPE_VECTOR ? type_get(m, type)->element : NO_TYPE;
}

/* A bitcast to a pointer to the first element, at any depth, is a getelementptr. */
static Value bitcast_as_gep(Module *m, Value pointer, TypeId type) {
    TypeId outer = type_pointee(m, value_type(m, pointer)), wanted = type_pointee(m, type);
    if (!outer.id || !wanted.id || !first_part(m, outer).id || !type_measure(m, outer))
        return NO_VALUE;
    enum { DEEPEST = 256 }; /* named structs can nest more deeply than any text does */
    ValueVector operands = {0};
    Value zero = constant_zero(m, I32), gep = NO_VALUE;
    vector_push(&operands, pointer);
    for (TypeId reached = outer; reached.id && !gep.id && operands.count < DEEPEST;
         reached = first_part(m, reached)) {
        vector_push(&operands, zero);
        if (reached.id == wanted.id)
            gep = constant_expression(m,
                                      (Constant){.kind = CONST_EXPR,
                                                 .opcode = OP_GETELEMENTPTR,
                                                 .flags = FLAG_INBOUNDS,
                                                 .type = type,
                                                 .element_type = outer},
                                      operands.items, operands.count);
    }
    vector_free(&operands);
    return gep;
}

/* The pointee changes first, and the address space in a cast of its own. */
static Value fold_addrspacecast(Module *m, Value pointer, TypeId type) {
    TypeId source = value_type(m, pointer), pointee = type_pointee(m, type);
    if (!pointee.id || type_pointee(m, source).id == pointee.id) {
        Value first = cast_source(m, pointer, OP_ADDRSPACECAST);
        if (!first.id)
            return NO_VALUE;
        bool returns = type_address_space(m, value_type(m, first)) == type_address_space(m, type);
        return make_cast(m, returns ? OP_BITCAST : OP_ADDRSPACECAST, first, type);
    }
    TypeId between = type_typed_pointer(m, pointee, type_address_space(m, source));
    Value retyped = make_cast(m, OP_BITCAST, pointer, between);
    return constant_with_operands(
        m, (Constant){.kind = CONST_EXPR, .opcode = OP_ADDRSPACECAST, .type = type}, &retyped, 1);
}

Value fold_pointer_cast(Module *m, Opcode opcode, Value value, TypeId type) {
    if (!type_is_pointer(m, value_type(m, value)) || type_kind(m, type) == TYPE_VECTOR)
        return NO_VALUE;
    if (opcode == OP_ADDRSPACECAST)
        return fold_addrspacecast(m, value, type);
    Value inner = cast_source(m, value, OP_BITCAST);
    if (!inner.id)
        inner = same_address(m, value);
    if (inner.id && type_is_pointer(m, value_type(m, inner)))
        return make_cast(m, opcode, inner, type);
    if (opcode != OP_BITCAST)
        return NO_VALUE;
    if ((inner = cast_source(m, value, OP_INTTOPTR)).id)
        return make_cast(m, OP_INTTOPTR, inner, type);
    if ((inner = cast_source(m, value, OP_ADDRSPACECAST)).id)
        return make_cast(m, OP_ADDRSPACECAST, inner, type);
    return bitcast_as_gep(m, value, type);
}

/* The type into which the last index of a getelementptr goes; none if it steps over the pointer. */
static TypeId last_indexed(const Module *m, const Constant *gep) {
    TypeId outer = NO_TYPE, reached = gep->element_type;
    for (uint32_t i = 2; i < gep->operands.count; i++) {
        outer = reached;
        bool is_field = type_kind(m, outer) == TYPE_STRUCT;
        reached = type_part(
            m, outer, is_field ? (uint32_t)constant_unsigned(m, constant_operand(m, gep, i)) : 0);
    }
    return outer;
}

/* The sum of two indices, or none if it is no plain number. */
static Value add_indices(Module *m, Value a, Value b) {
    int64_t sum;
    if (!constant_is(m, a, CONST_INT) || !constant_is(m, b, CONST_INT) ||
        __builtin_add_overflow(constant_signed(m, a), constant_signed(m, b), &sum))
        return NO_VALUE;
    Value same = constant_integer(m, value_type(m, a), sum);
    return value_type(m, a).id == value_type(m, b).id && constant_signed(m, same) == sum
               ? same
               : constant_integer(m, I64, sum);
}

/* Whether `step` is added to an index into `type`, which is none for a pointer. */
static bool may_continue(const Module *m, TypeId type, Value step) {
    if (type_kind(m, type) != TYPE_ARRAY)
        return !type.id;
    if (release_has(m->release, FEATURE_FOLDED_DISTANT_GEP))
        return true;
    uint64_t length = type_get(m, type)->count;
    return constant_is(m, step, CONST_INT) && constant_signed(m, step) >= 0 &&
           (!length || constant_unsigned(m, step) < length);
}

/* One getelementptr of another continues its indices. */
static Value join_geps(Module *m, Constant shape, const Value *operands, uint32_t count) {
    const Constant *found = expression_of(m, operands[0], OP_GETELEMENTPTR);
    if (!found || found->operands.count < 2 || shape.detail)
        return NO_VALUE;
    Constant inner = *found;
    uint32_t last = inner.operands.count - 1;
    Value joined = constant_operand(m, &inner, last);
    if (!constant_is_zero(m, operands[1])) {
        joined = may_continue(m, last_indexed(m, &inner), operands[1])
                     ? add_indices(m, joined, operands[1])
                     : NO_VALUE;
        shape.detail = inner.detail == last ? 0 : inner.detail;
    } else {
        shape.detail = inner.detail;
    }
    if (!joined.id)
        return NO_VALUE;
    ValueVector all = {0};
    (void)vector_append(&all, m->constant_operands.items + inner.operands.first, last);
    vector_push(&all, joined);
    (void)vector_append(&all, operands + 2, count - 2);
    shape.flags &= inner.flags;
    shape.element_type = inner.element_type;
    Value gep = constant_expression(m, shape, all.items, all.count);
    vector_free(&all);
    return gep;
}

/* An array that is cast to another length is indexed as it is. */
static Value skip_array_cast(Module *m, Constant shape, const Value *operands, uint32_t count) {
    Value source = cast_source(m, operands[0], OP_BITCAST);
    TypeId array = type_pointee(m, value_type(m, source));
    if (count <= 2 || !constant_is_zero(m, operands[1]) || type_kind(m, array) != TYPE_ARRAY ||
        type_kind(m, shape.element_type) != TYPE_ARRAY ||
        type_get(m, array)->element.id != type_get(m, shape.element_type)->element.id)
        return NO_VALUE;
    ValueVector all = {0};
    (void)vector_append(&all, operands, count);
    all.items[0] = source;
    shape.element_type = array;
    Value gep = constant_expression(m, shape, all.items, all.count);
    vector_free(&all);
    return gep;
}

/* An index past the end of an array is carried into the index before it. */
static Value carry_indices(Module *m, Constant shape, const Value *operands, uint32_t count) {
    TypeId outer = NO_TYPE, reached = shape.element_type;
    for (uint32_t i = 2; i < count; i++) {
        const Type *type = type_get(m, reached);
        bool is_field = type->kind == TYPE_STRUCT;
        int64_t index =
            constant_is(m, operands[i], CONST_INT) ? constant_signed(m, operands[i]) : 0;
        if (type->kind == TYPE_ARRAY && type->count && index > 0 &&
            (uint64_t)index >= type->count && type_kind(m, outer) != TYPE_STRUCT &&
            (unsigned)shape.detail + 1 != i) {
            int64_t length = (int64_t)type->count;
            Value carried =
                add_indices(m, operands[i - 1], constant_integer(m, I64, index / length));
            if (!carried.id)
                return NO_VALUE;
            ValueVector all = {0};
            (void)vector_append(&all, operands, count);
            all.items[i - 1] = carried;
            all.items[i] = constant_integer(m, value_type(m, operands[i]), index % length);
            Value gep = constant_expression(m, shape, all.items, all.count);
            vector_free(&all);
            return gep;
        }
        outer = reached;
        reached = type_part(m, reached, is_field ? (uint32_t)index : 0);
    }
    return NO_VALUE;
}

Value fold_typed_gep(Module *m, Constant shape, const Value *operands, uint32_t count) {
    /* Each carry folds the expression again, so a longer one would cost far more than its text. */
    enum { MOST_CARRIED = 16 };
    Value folded = join_geps(m, shape, operands, count);
    if (!folded.id)
        folded = skip_array_cast(m, shape, operands, count);
    return folded.id || count > MOST_CARRIED ? folded : carry_indices(m, shape, operands, count);
}

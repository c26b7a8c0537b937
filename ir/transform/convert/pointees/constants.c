/* Gives constants their natural pointer types, with casts where an operand needs another. */
#include "ir/transform/convert/pointees/pointees.h"

TypeId natural_gep_type(Module *m, TypeId type, TypeId element, const Value *operands,
                        uint32_t count) {
    for (uint32_t i = 2; i < count; i++) {
        Value index = operands[i];
        if (type_kind(m, element) != TYPE_STRUCT) {
            element = type_get(m, element)->element;
            continue;
        }
        if (type_kind(m, value_type(m, index)) == TYPE_VECTOR) /* all of its lanes are equal */
            index = constant_element(m, index, 0);
        element = type_member_at(m, element, constant_unsigned(m, index));
    }
    return with_pointee(m, type, element);
}

/* The recursion is only as deep as the types differ, as for the entries of llvm.global_ctors. */
static Value cast_elements(Module *m, Value value, TypeId type) {
    Constant old = *value_constant(m, value);
    ValueVector elements = {0};
    for (uint32_t i = 0; i < old.operands.count; i++) {
        Value element = cast_constant(m, constant_operand(m, &old, i), type_member_at(m, type, i));
        vector_push(&elements, element);
    }
    old.type = type;
    value = constant_like(m, old, elements.items, elements.count);
    vector_free(&elements);
    return value;
}

Value cast_constant(Module *m, Value value, TypeId type) {
    if (value_type(m, value).id == type.id)
        return value;
    if (constant_is(m, value, CONST_ZERO) || constant_is_undefined(m, value))
        return constant_simple(m, value_constant(m, value)->kind, type);
    if (constant_is(m, value, CONST_AGGREGATE) || constant_is(m, value, CONST_SPLAT))
        return cast_elements(m, value, type);
    Constant cast = {.kind = CONST_EXPR, .opcode = OP_BITCAST, .type = type};
    Computation inner = value_computation(m, value);
    if (inner.opcode == OP_BITCAST || inner.opcode == OP_INTTOPTR) {
        cast.opcode = (uint8_t)inner.opcode;
        value = inner.operands[0];
    }
    return value_type(m, value).id == type.id ? value : constant_like(m, cast, &value, 1);
}

static void point_to(Module *m, Value *operand, TypeId pointee) {
    TypeId type = value_type(m, *operand);
    if (pointee.id && lane_pointee(m, type).id)
        *operand = cast_constant(m, *operand, with_pointee(m, type, pointee));
}

static void type_expression(const Pointees *p, Constant *shape, Value *operands, uint32_t count) {
    Module *m = p->m;
    if (shape->opcode == OP_GETELEMENTPTR) {
        point_to(m, operands, shape->element_type);
        shape->type = natural_gep_type(m, shape->type, shape->element_type, operands,
                                       count - (shape->flags & FLAG_INRANGE ? INRANGE_BOUNDS : 0));
    } else if (shape->opcode == OP_ICMP) {
        point_to(m, operands + 1, lane_pointee(m, value_type(m, operands[0])));
    } else if (shape->opcode == OP_ADDRSPACECAST && p->was_opaque) {
        shape->type = with_pointee(m, shape->type, lane_pointee(m, value_type(m, operands[0])));
    } else if (shape->opcode != OP_ADDRSPACECAST && opcode_keeps_pointee(shape->opcode)) {
        for (uint32_t i = 0; i < count; i++)
            point_to(m, operands + i, lane_pointee(m, shape->type));
    }
}

static Value type_constant(const Pointees *p, Value old, ValueVector *operands) {
    Module *m = p->m;
    const Constant written = *value_constant(m, old);
    Constant shape = written;
    uint32_t count = constant_operand_count(&shape);
    operands->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Value operand = typed_value(p, constant_operand(m, &shape, i));
        if (shape.kind == CONST_AGGREGATE || shape.kind == CONST_SPLAT)
            operand = cast_constant(m, operand, type_member_at(m, shape.type, i));
        vector_push(operands, operand);
    }
    if (!count)
        return old;
    if (shape.kind == CONST_EXPR)
        type_expression(p, &shape, operands->items, count);
    else if (shape.kind == CONST_DSO_LOCAL_EQUIVALENT || shape.kind == CONST_NO_CFI)
        shape.type = value_type(m, operands->items[0]);
    bool is_same = shape.type.id == written.type.id &&
                   memcmp(operands->items, m->constant_operands.items + shape.operands.first,
                          count * sizeof(Value)) == 0;
    return is_same ? old : constant_like(m, shape, operands->items, count);
}

/* A constant comes after its operands. One that is right as it is stays, so no new constant can be
 * among those that are replaced. */
void type_constants(Pointees *p) {
    ValueVector operands = {0};
    vector_push(&p->constants, NO_VALUE);
    for (uint32_t i = 1, count = p->m->constants.count; i < count; i++) {
        Value old = value_make(VALUE_CONSTANT, i), typed = type_constant(p, old, &operands);
        vector_push(&p->constants, typed);
        edit_replace_uses(&p->c->edit, old, typed);
    }
    vector_free(&operands);
}

/* Computes the value of a constant expression that a release has dropped. An initializer cannot
 * become instructions, but most of these depend only on numbers and on the sizes of types. */
#include "ir/numbers/fold.h"
#include "ir/transform/convert/converter.h"

#include <math.h>

enum { WORD_BITS = 64 };

/* Without a data layout, only these have the same size on every target. */
static bool has_known_size(Module *m, TypeId type) {
    if (!type_measure(m, type) || type_has_trait(m, type, TRAIT_HOLDS_SCALABLE))
        return false;
    while (type_kind(m, type) == TYPE_ARRAY)
        type = type_get(m, type)->element;
    uint64_t bits = type_primitive_bits(m, type);
    return m->layout_string.id || (bits >= CHAR_BIT && bits <= WORD_BITS && !(bits & (bits - 1)));
}

/* The address of a pointer that is computed from null or from a number. */
static bool find_address(Module *m, Value pointer, uint64_t *address) {
    *address = 0;
    if (!constant_is(m, pointer, CONST_EXPR))
        return constant_is_zero(m, pointer) && value_type(m, pointer).id == PTR.id;
    Constant gep = *value_constant(m, pointer);
    Value base = constant_operand(m, &gep, 0);
    if (gep.opcode == OP_INTTOPTR && constant_is(m, base, CONST_INT)) {
        *address = constant_unsigned(m, base);
        return true;
    }
    TypeId type = gep.element_type;
    if (gep.opcode != OP_GETELEMENTPTR || gep.flags & FLAG_INRANGE || !has_known_size(m, type) ||
        !find_address(m, base, address))
        return false;
    for (uint32_t i = 1; i < gep.operands.count; i++) {
        Value operand = constant_operand(m, &gep, i);
        if (!constant_is(m, operand, CONST_INT))
            return false;
        uint64_t index = (uint64_t)constant_signed(m, operand);
        bool is_member = i > 1 && type_kind(m, type) == TYPE_STRUCT;
        *address += is_member ? type_member_offset(m, type, (uint32_t)index) : 0;
        type = i > 1 ? type_part(m, type, is_member ? (uint32_t)index : 0) : type;
        *address += is_member ? 0 : index * type_alloc_size(m, type);
    }
    return true;
}

static Value evaluate_address(Module *m, TypeId type, Value pointer) {
    uint64_t address;
    if (!type_is_integer(m, type) || !find_address(m, pointer, &address) ||
        !type_measure(m, value_type(m, pointer)))
        return NO_VALUE;
    uint64_t width = type_get(m, value_type(m, pointer))->size_bits;
    address &= width < WORD_BITS ? (1ULL << width) - 1 : UINT64_MAX;
    return address > INT64_MAX && type_get(m, type)->count > WORD_BITS
               ? NO_VALUE
               : constant_integer(m, type, (int64_t)address);
}

/* Only a weak reference can be null. */
static Value compare_with_null(Module *m, Constant shape, const Value *operands) {
    bool is_first = value_global(m, operands[0]);
    const Global *global = value_global(m, operands[!is_first]);
    if (!global || global->linkage == LINKAGE_EXTERN_WEAK || global->type.id != PTR.id ||
        !constant_is_zero(m, operands[is_first]) ||
        (shape.detail != ICMP_EQ && shape.detail != ICMP_NE))
        return NO_VALUE;
    return constant_integer(m, I1, shape.detail == ICMP_NE);
}

static bool find_number(const Module *m, Value value, double *number) {
    if (!constant_is(m, value, CONST_FLOAT))
        return false;
    uint64_t bits = value_constant(m, value)->bits;
    uint32_t narrow_bits = (uint32_t)bits;
    float narrow;
    memcpy(number, &bits, sizeof bits);
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    *number = value_type(m, value).id == TYPE_FLOAT ? narrow : *number;
    return value_type(m, value).id == TYPE_FLOAT || value_type(m, value).id == TYPE_DOUBLE;
}

/* A predicate has a bit for each outcome that satisfies it. */
static Value compare_numbers(Module *m, Constant shape, const Value *operands) {
    double left, right;
    if (!find_number(m, operands[0], &left) || !find_number(m, operands[1], &right))
        return NO_VALUE;
    unsigned outcome = isunordered(left, right) ? FCMP_UNO
                       : left < right           ? FCMP_OLT
                       : left > right           ? FCMP_OGT
                                                : FCMP_OEQ;
    return constant_integer(m, I1, (shape.detail & outcome) != 0);
}

/* By way of an exact literal, which the parser of floats rounds to any format. */
static Value cast_to_float(Module *m, Constant shape, Value source) {
    Buffer literal = {0};
    double number;
    if (shape.opcode == OP_SITOFP && constant_is(m, source, CONST_INT))
        buffer_format(&literal, "%lld.0", (long long)constant_signed(m, source));
    else if (shape.opcode == OP_UITOFP && constant_is(m, source, CONST_INT))
        buffer_format(&literal, "%llu.0", (unsigned long long)constant_unsigned(m, source));
    else if (find_number(m, source, &number) && isfinite(number))
        buffer_format(&literal, "%#a", number);
    FloatBits bits;
    bool is_rounded = literal.size && float_parse(buffer_text(&literal), type_kind(m, shape.type),
                                                  RELEASE_NEWEST, &bits) <= FLOAT_INEXACT;
    buffer_free(&literal);
    return is_rounded ? constant_float(m, shape.type, bits) : NO_VALUE;
}

static Value evaluate_expression(Module *m, Constant shape, const ValueVector *operands) {
    Value value = NO_VALUE;
    if (shape.opcode == OP_PTRTOINT)
        value = evaluate_address(m, shape.type, operands->items[0]);
    else if (shape.opcode == OP_ICMP)
        value = compare_with_null(m, shape, operands->items);
    else if (shape.opcode == OP_FCMP)
        value = compare_numbers(m, shape, operands->items);
    else if (opcode_table[shape.opcode].syntax == SYNTAX_CAST && shape.opcode != OP_BITCAST &&
             type_is_float(shape.type))
        value = cast_to_float(m, shape, operands->items[0]);
    return value.id ? value : constant_expression(m, shape, operands->items, operands->count);
}

/* The recursion follows the brackets of the text, which are limited. */
Value evaluate_constant(Module *m, Value value) {
    if (!value_constant(m, value))
        return value;
    Constant constant = *value_constant(m, value);
    if (constant.kind != CONST_EXPR && constant.kind != CONST_AGGREGATE &&
        constant.kind != CONST_SPLAT)
        return value;
    ValueVector operands = {0};
    for (uint32_t i = 0; i < constant.operands.count; i++) {
        Value operand = evaluate_constant(m, constant_operand(m, &constant, i));
        vector_push(&operands, operand);
    }
    if (constant.kind == CONST_EXPR)
        value = evaluate_expression(m, constant, &operands);
    else if (constant.kind == CONST_SPLAT)
        value = constant_splat(m, constant.type, operands.items[0]);
    else
        value = constant_aggregate(m, constant.type, operands.items, operands.count);
    vector_free(&operands);
    return value;
}

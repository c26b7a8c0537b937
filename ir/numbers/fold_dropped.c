/* Folds the constant expressions that LLVM has since dropped: on integers, and casts to and from
 * float and double. What LLVM works out about addresses and other formats stays as written. */
#include "ir/module.h"
#include "ir/numbers/bigint.h"
#include "ir/numbers/fold.h"

#include <math.h>

static Value undefined_result(Module *m, TypeId type) {
    bool is_poison = release_has(m->release, FEATURE_FOLDS_TO_POISON);
    return constant_simple(m, is_poison ? CONST_POISON : CONST_UNDEF, type);
}

/* A shift by the width or more is undefined, and so is a division by zero. */
static Value fold_integers(Module *m, Constant shape, const Value *operands, uint32_t count) {
    Value folded = int_fold(m, &shape, operands[0], operands[count - 1]);
    return folded.id ? folded : undefined_result(m, shape.type);
}

typedef union {
    uint32_t narrow_bits;
    uint64_t wide_bits;
    float narrow;
    double wide;
} HostFloat;

static bool is_host_float(TypeId type) {
    return type.id == TYPE_FLOAT || type.id == TYPE_DOUBLE;
}

/* The caller rounds to each format, so that nothing is rounded twice. */
static Value host_float(Module *m, TypeId type, float narrow, double wide) {
    uint64_t bits = type.id == TYPE_FLOAT ? (HostFloat){.narrow = narrow}.narrow_bits
                                          : (HostFloat){.wide = wide}.wide_bits;
    return constant_float(m, type, (FloatBits){bits, 0});
}

/* A number outside the range of the type gives poison. */
static Value float_to_integer(Module *m, Constant shape, double number) {
    if (!isfinite(number))
        return undefined_result(m, shape.type);
    mpz_t whole;
    mpz_init_set_d(whole, number);
    uint64_t width = type_get(m, shape.type)->count;
    bool fits = shape.opcode == OP_FPTOSI
                    ? bigint_signed_bits(whole) <= width
                    : mpz_sgn(whole) >= 0 && mpz_sizeinbase(whole, 2) <= width;
    Value folded =
        fits ? bigint_to_constant(m, shape.type, whole) : undefined_result(m, shape.type);
    mpz_clear(whole);
    return folded;
}

static double host_value(const Module *m, const Constant *source) {
    uint64_t bits = constant_float_bits(m, source).low;
    return source->type.id == TYPE_FLOAT ? (HostFloat){.narrow_bits = (uint32_t)bits}.narrow
                                         : (HostFloat){.wide_bits = bits}.wide;
}

/* A double has enough digits that rounding its result to a float gives the float's own. */
static Value fold_floats(Module *m, Constant shape, Value left, Value right) {
    double a = host_value(m, value_constant(m, left)), b = host_value(m, value_constant(m, right));
    double result = shape.opcode == OP_FNEG   ? -a
                    : shape.opcode == OP_FADD ? a + b
                    : shape.opcode == OP_FSUB ? a - b
                    : shape.opcode == OP_FMUL ? a * b
                                              : a / b;
    return isnan(result) ? NO_VALUE : host_float(m, shape.type, (float)result, result);
}

static Value fold_from_float(Module *m, Constant shape, const Constant *source) {
    double number = host_value(m, source);
    if (shape.opcode == OP_FPTOUI || shape.opcode == OP_FPTOSI)
        return float_to_integer(m, shape, number);
    return is_host_float(shape.type) && !isnan(number)
               ? host_float(m, shape.type, (float)number, number)
               : NO_VALUE;
}

static Value fold_dropped_cast(Module *m, Constant shape, Value value) {
    const Constant *source = value_constant(m, value);
    bool is_from_integer = type_is_integer(m, type_scalar(m, source->type));
    if (source->kind == CONST_UNDEF && !is_from_integer)
        return constant_simple(m, CONST_UNDEF, shape.type);
    if (source->kind == CONST_UNDEF || constant_is_zero(m, value))
        return constant_zero(m, shape.type);
    if (type_kind(m, shape.type) == TYPE_VECTOR)
        return source->kind == CONST_EXPR ? NO_VALUE
                                          : fold_lanes(m, shape.opcode, shape.type, &value, 1);
    if (source->kind == CONST_FLOAT && is_host_float(source->type))
        return fold_from_float(m, shape, source);
    if (constant_is_integer(m, value) && type_is_integer(m, shape.type))
        return fold_integers(m, shape, &value, 1);
    if (source->kind != CONST_INT || !is_host_float(shape.type))
        return NO_VALUE;
    int64_t with_sign = constant_signed(m, value);
    return shape.opcode == OP_SITOFP
               ? host_float(m, shape.type, (float)with_sign, (double)with_sign)
               : host_float(m, shape.type, (float)source->bits, (double)source->bits);
}

/* mul, and or or, where the left operand is no number. */
static Value fold_with_number(Module *m, Opcode opcode, Value left, Value right) {
    int64_t number = constant_signed(m, right);
    if (!number)
        return opcode == OP_OR ? left : right;
    if (number == -1 && (opcode == OP_AND || opcode == OP_OR))
        return opcode == OP_AND ? left : right;
    return opcode == OP_MUL && constant_unsigned(m, right) == 1 ? left : NO_VALUE;
}

static Value fold_dropped_binary(Module *m, Constant shape, Value left, Value right) {
    if (type_kind(m, shape.type) == TYPE_VECTOR)
        return fold_lanes(m, shape.opcode, shape.type, (Value[]){left, right}, 2);
    if (shape.opcode != OP_MUL && shape.opcode != OP_AND && shape.opcode != OP_OR)
        return NO_VALUE;
    if (constant_is_integer(m, right))
        return fold_with_number(m, shape.opcode, left, right);
    if (!constant_is_integer(m, left))
        return NO_VALUE;
    shape.flags = 0;
    return constant_expression(m, shape, (Value[]){right, left}, 2);
}

static Value fold_select(Module *m, const Value *operands) {
    if (constant_is_zero(m, operands[0]))
        return operands[2];
    return constant_is_integer(m, operands[0]) || operands[1].id == operands[2].id ? operands[1]
                                                                                   : NO_VALUE;
}

static Value fold_extractvalue(Module *m, const Value *operands, uint32_t count) {
    Value part = operands[0];
    for (uint32_t i = 1; i < count && part.id; i++)
        part = constant_element(m, part, constant_unsigned(m, operands[i]));
    return part;
}

/* The recursion follows the nesting of the type. */
static Value fold_insertvalue(Module *m, Value aggregate, Value member, const Value *indices,
                              uint32_t count) {
    enum { MOST_MEMBERS = 1 << 12 }; /* a longer aggregate would cost far more than its text */
    TypeId type = value_type(m, aggregate);
    const Type *record = type_get(m, type);
    uint64_t length = record->kind == TYPE_STRUCT ? record->members.count : record->count;
    if (!count || length > MOST_MEMBERS)
        return count ? NO_VALUE : member;
    ValueVector members = {0};
    for (Value part = member; part.id && members.count < length;) {
        part = constant_element(m, aggregate, members.count);
        if (part.id && members.count == constant_unsigned(m, *indices))
            part = fold_insertvalue(m, part, member, indices + 1, count - 1);
        if (part.id)
            vector_push(&members, part);
    }
    Value folded = members.count == length
                       ? constant_aggregate(m, type, members.items, members.count)
                       : NO_VALUE;
    vector_free(&members);
    return folded;
}

Value fold_dropped(Module *m, Constant shape, const Value *operands, uint32_t count) {
    OpcodeSyntax syntax = opcode_table[shape.opcode].syntax;
    if (shape.opcode == OP_SELECT)
        return fold_select(m, operands);
    if (shape.opcode == OP_EXTRACTVALUE)
        return fold_extractvalue(m, operands, count);
    if (shape.opcode == OP_INSERTVALUE)
        return fold_insertvalue(m, operands[0], operands[1], operands + 2, count - 2);
    if (opcode_table[shape.opcode].operand_rule == OPERANDS_FLOATS && shape.opcode != OP_FREM &&
        is_host_float(shape.type) && constant_is(m, operands[0], CONST_FLOAT) &&
        constant_is(m, operands[count - 1], CONST_FLOAT))
        return fold_floats(m, shape, operands[0], operands[count - 1]);
    if (syntax != SYNTAX_CAST && syntax != SYNTAX_BINARY && shape.opcode != OP_ICMP)
        return NO_VALUE;
    Value first = operands[0], last = operands[count - 1];
    if (constant_is(m, first, CONST_POISON) || constant_is(m, last, CONST_POISON))
        return constant_simple(m, CONST_POISON, shape.type);
    if (syntax == SYNTAX_CAST)
        return fold_dropped_cast(m, shape, first);
    if (constant_is_integer(m, first) && constant_is_integer(m, last))
        return fold_integers(m, shape, operands, count);
    return syntax == SYNTAX_BINARY ? fold_dropped_binary(m, shape, first, last) : NO_VALUE;
}

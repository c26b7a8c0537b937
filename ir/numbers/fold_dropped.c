/* Folds the constant expressions that LLVM has since dropped: on integers, and casts to and from
 * float and double. What LLVM works out about addresses and other formats stays as written. */
#include "ir/module.h"
#include "ir/numbers/bigint.h"
#include "ir/numbers/fold.h"

#include <math.h>

/* A shift by the width or more gives poison. */
static Value fold_integers(Module *m, Constant shape, const Value *operands, uint32_t count) {
    Value folded = int_fold(m, &shape, operands[0], operands[count - 1]);
    return folded.id ? folded : constant_simple(m, CONST_POISON, shape.type);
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
        return constant_simple(m, CONST_POISON, shape.type);
    mpz_t whole;
    mpz_init_set_d(whole, number);
    uint64_t width = type_get(m, shape.type)->count;
    bool fits = shape.opcode == OP_FPTOSI
                    ? bigint_signed_bits(whole) <= width
                    : mpz_sgn(whole) >= 0 && mpz_sizeinbase(whole, 2) <= width;
    Value folded = fits ? bigint_to_constant(m, shape.type, whole)
                        : constant_simple(m, CONST_POISON, shape.type);
    mpz_clear(whole);
    return folded;
}

static Value fold_from_float(Module *m, Constant shape, const Constant *source) {
    uint64_t bits = constant_float_bits(m, source).low;
    double number = source->type.id == TYPE_FLOAT
                        ? (HostFloat){.narrow_bits = (uint32_t)bits}.narrow
                        : (HostFloat){.wide_bits = bits}.wide;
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

Value fold_dropped(Module *m, Constant shape, const Value *operands, uint32_t count) {
    OpcodeSyntax syntax = opcode_table[shape.opcode].syntax;
    if (shape.opcode == OP_SELECT)
        return fold_select(m, operands);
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

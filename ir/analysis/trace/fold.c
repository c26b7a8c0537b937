/* Folds integers of up to 64 bits, and pointers into a base and an offset. A wider integer is known
 * only while its value fits 64 signed bits. Nothing here makes poison: what would is unknown. */
#include "ir/analysis/trace/fold.h"

#include <sys/param.h>

static int64_t sign_extend(uint64_t bits, uint64_t width) {
    if (width >= FACT_BITS)
        return (int64_t)bits;
    return (int64_t)(bits << (FACT_BITS - width)) >> (FACT_BITS - width);
}

static Fact zero_of(const Module *m, TypeId type) {
    if (type_is_integer(m, type))
        return fact_integer(0);
    bool is_null = type_is_pointer(m, type) && type_get(m, type)->count == 0;
    return is_null ? fact_make(FACT_NULL, NO_VALUE, 0) : NO_FACT;
}

/* The recursion follows the nesting of the text, which has a limit. */
static Fact fold_expression(const Program *program, Value value) {
    const Module *m = program->m;
    const Constant *constant = value_constant(m, value);
    Computation parts = value_computation(m, value);
    if (opcode_table[parts.opcode].syntax == SYNTAX_CAST)
        return fold_cast(m, parts.opcode, fold_constant(program, parts.operands[0]),
                         value_type(m, parts.operands[0]), constant->type);
    if (parts.opcode != OP_GETELEMENTPTR || !type_is_pointer(m, constant->type))
        return NO_FACT;
    Distance distance = distance_start(constant->element_type);
    for (uint32_t i = 1; i < parts.count; i++)
        distance_add(program, &distance, fold_constant(program, parts.operands[i]));
    return distance_apply(m, distance, fold_constant(program, parts.operands[0]), constant->type);
}

static Fact or_itself(Fact fact, Value value) {
    return fact.kind == FACT_UNKNOWN ? fact_based(value) : fact;
}

Fact fold_constant(const Program *program, Value value) {
    const Module *m = program->m;
    const Constant *constant = value_constant(m, value);
    if (!constant)
        return value_kind(value) == VALUE_GLOBAL ? fact_based(value) : NO_FACT;
    switch (constant->kind) {
    case CONST_INT:
        return fact_integer(sign_extend(constant->bits, type_get(m, constant->type)->count));
    case CONST_WIDE_INT:
        return constant->limbs.count > 1 ? NO_FACT : fact_integer(constant_signed(m, value));
    case CONST_ZERO:
        return or_itself(zero_of(m, constant->type), value);
    case CONST_UNDEF:
    case CONST_POISON:
        return fact_make(FACT_UNDEFINED, NO_VALUE, constant->kind == CONST_POISON);
    case CONST_EXPR:
        return fold_expression(program, value);
    default:
        return fact_based(value);
    }
}

/* The member of a struct or array that holds the byte at `*offset`, which is made relative to it.
 */
static uint64_t member_at(const Program *program, const Type *type, uint64_t *offset) {
    if (type->kind == TYPE_ARRAY) {
        uint64_t stride = MAX(type_alloc_size(program->m, type->element), 1);
        uint64_t index = *offset / stride;
        *offset %= stride;
        return index;
    }
    const uint64_t *offsets = program->member_offsets + type->members.first;
    uint32_t low = 0;
    for (uint32_t high = type->members.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (offsets[middle] <= *offset)
            low = middle;
        else
            high = middle;
    }
    *offset -= offsets[low];
    return low;
}

Fact fold_load(const Program *program, Value contents, uint64_t offset, TypeId type) {
    enum { MOST_DEPTH = 16 }; /* so that a load costs a fixed time */
    const Module *m = program->m;
    uint64_t size = type_access_size(m, type);
    if (!contents.id)
        return zero_of(m, type);
    for (unsigned depth = 0; depth < MOST_DEPTH; depth++) {
        TypeId own = value_type(m, contents);
        uint64_t own_size = type_access_size(m, own);
        if (!size || size > own_size || offset > own_size - size)
            break;
        /* An undef initializer is often memory that something else fills. */
        if (own.id == type.id && !constant_is_undefined(m, contents))
            return fold_constant(program, contents);
        if (constant_is(m, contents, CONST_ZERO) && type_is_aggregate(m, own))
            return zero_of(m, type);
        const Constant *constant = value_constant(m, contents);
        if (constant_is(m, contents, CONST_BYTES) && type.id == ID_I8)
            return fact_integer((signed char)string_get(m, constant->bytes).bytes[offset]);
        if (!constant_is(m, contents, CONST_AGGREGATE) || !type_is_aggregate(m, own))
            break;
        uint64_t index = member_at(program, type_get(m, own), &offset);
        contents = constant_operand(m, constant, (uint32_t)index);
    }
    return NO_FACT;
}

static Fact fold_resize(Opcode opcode, Fact operand, uint64_t from, uint64_t to) {
    bool is_whole_value = (operand.kind == FACT_BASED || operand.kind == FACT_EXTENDED) &&
                          value_kind(operand.base) != VALUE_CONSTANT;
    if (is_whole_value && opcode != OP_TRUNC)
        return fact_make(FACT_EXTENDED, operand.base, 0);
    if (operand.kind != FACT_INTEGER)
        return NO_FACT;
    if (opcode != OP_ZEXT)
        return fact_integer(sign_extend((uint64_t)operand.number, to));
    bool outgrows = operand.number < 0 && from >= FACT_BITS;
    return outgrows ? NO_FACT : fact_integer((int64_t)fact_unsigned(operand, from));
}

Fact fold_cast(const Module *m, Opcode opcode, Fact operand, TypeId from, TypeId to) {
    if (operand.kind == FACT_UNWRITTEN)
        return operand;
    switch (opcode) {
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT:
        if (!type_is_integer(m, to))
            return NO_FACT;
        return fold_resize(opcode, operand, type_get(m, from)->count, type_get(m, to)->count);
    case OP_BITCAST:
        return from.id == to.id ? operand : NO_FACT;
    case OP_ADDRSPACECAST: /* null need not stay null */
        return operand.kind == FACT_BASED && type_is_pointer(m, to) ? operand : NO_FACT;
    case OP_INTTOPTR:
        return operand.kind == FACT_INTEGER && !operand.number ? zero_of(m, to) : NO_FACT;
    case OP_PTRTOINT:
        return operand.kind == FACT_NULL && !operand.number ? zero_of(m, to) : NO_FACT;
    default:
        return NO_FACT;
    }
}

static bool fold_division(Opcode opcode, Fact a, Fact b, uint64_t width, uint64_t *result) {
    if (!b.number || (a.number == INT64_MIN && b.number == -1))
        return false;
    uint64_t x = fact_unsigned(a, width), y = fact_unsigned(b, width);
    if (opcode == OP_UDIV || opcode == OP_UREM)
        *result = opcode == OP_UDIV ? x / y : x % y;
    else
        *result = (uint64_t)(opcode == OP_SDIV ? a.number / b.number : a.number % b.number);
    return true;
}

static bool fold_bits(Opcode opcode, Fact a, Fact b, uint64_t width, uint64_t *result) {
    uint64_t x = fact_unsigned(a, width), y = fact_unsigned(b, width);
    if ((opcode == OP_SHL || opcode == OP_LSHR || opcode == OP_ASHR) && y >= width)
        return false;
    switch (opcode) {
    case OP_ADD:
        *result = x + y;
        return true;
    case OP_SUB:
        *result = x - y;
        return true;
    case OP_MUL:
        *result = x * y;
        return true;
    case OP_AND:
        *result = x & y;
        return true;
    case OP_OR:
        *result = x | y;
        return true;
    case OP_XOR:
        *result = x ^ y;
        return true;
    case OP_SHL:
        *result = x << y;
        return true;
    case OP_LSHR:
        *result = x >> y;
        return true;
    case OP_ASHR:
        *result = (uint64_t)(a.number >> y);
        return true;
    default:
        return fold_division(opcode, a, b, width, result);
    }
}

/* Whether this operand settles the result, whatever the other is. */
static bool absorbs(Opcode opcode, Fact operand) {
    if (operand.kind != FACT_INTEGER)
        return false;
    if (opcode == OP_OR)
        return operand.number == -1;
    return (opcode == OP_AND || opcode == OP_MUL) && operand.number == 0;
}

Fact fold_binary(const Module *m, Opcode opcode, Fact a, Fact b, TypeId type) {
    uint64_t width = type_get(m, type)->count, result;
    if (absorbs(opcode, a))
        return fact_integer(a.number);
    if (absorbs(opcode, b))
        return fact_integer(b.number);
    if (a.kind != FACT_INTEGER || b.kind != FACT_INTEGER || width > FACT_BITS ||
        !fold_bits(opcode, a, b, width, &result))
        return NO_FACT;
    return fact_integer(sign_extend(result, width));
}

/* Sign extension keeps the unsigned order too. */
static bool compare_numbers(unsigned predicate, int64_t a, int64_t b) {
    switch (predicate) {
    case ICMP_EQ:
        return a == b;
    case ICMP_NE:
        return a != b;
    case ICMP_UGT:
        return (uint64_t)a > (uint64_t)b;
    case ICMP_UGE:
        return (uint64_t)a >= (uint64_t)b;
    case ICMP_ULT:
        return (uint64_t)a < (uint64_t)b;
    case ICMP_ULE:
        return (uint64_t)a <= (uint64_t)b;
    case ICMP_SGT:
        return a > b;
    case ICMP_SGE:
        return a >= b;
    case ICMP_SLT:
        return a < b;
    default:
        return a <= b;
    }
}

static bool is_null(Fact fact) {
    return fact.kind == FACT_NULL && !fact.number;
}

static bool is_never_null(const Module *m, Fact fact) {
    if (fact.kind != FACT_BASED || !fact_is_exact(fact) || fact.number < 0)
        return false;
    const Global *global = value_global(m, fact.base);
    bool is_object =
        global ? !global_is_declaration(global) : value_is_inst(m, fact.base, OP_ALLOCA);
    return is_object && value_type(m, fact.base).id == ID_PTR;
}

static Fact fact_truth(bool holds) {
    return fact_integer(holds ? -1 : 0);
}

Fact fold_comparison(const Module *m, unsigned predicate, Fact a, Fact b) {
    if (a.kind == b.kind && (a.kind == FACT_INTEGER || a.kind == FACT_NULL))
        return fact_truth(compare_numbers(predicate, a.number, b.number));
    if (predicate != ICMP_EQ && predicate != ICMP_NE)
        return NO_FACT;
    if ((is_null(a) && is_never_null(m, b)) || (is_null(b) && is_never_null(m, a)))
        return fact_truth(predicate == ICMP_NE);
    bool share_a_base = a.kind == FACT_BASED && b.kind == FACT_BASED && a.base.id == b.base.id &&
                        type_is_pointer(m, value_type(m, a.base));
    if (share_a_base && fact_is_exact(a) && fact_is_exact(b))
        return fact_truth(compare_numbers(predicate, a.number, b.number));
    return NO_FACT;
}

void distance_add(const Program *program, Distance *distance, Fact index) {
    const Module *m = program->m;
    const Type *outer = type_get(m, distance->type);
    bool names_a_field = !distance->is_first && outer->kind == TYPE_STRUCT;
    if (!type_has_fixed_size(m, distance->type) ||
        (names_a_field &&
         (index.kind != FACT_INTEGER || (uint64_t)index.number >= outer->members.count))) {
        *distance = (Distance){NO_TYPE, false, 0, 0};
        return;
    }
    if (names_a_field) {
        distance->bytes += program->member_offsets[outer->members.first + index.number];
        distance->type = type_member(m, outer, (uint32_t)index.number);
        return;
    }
    if (!distance->is_first)
        distance->type = outer->element;
    distance->is_first = false;
    uint64_t stride = type_alloc_size(m, distance->type);
    if (index.kind == FACT_INTEGER)
        distance->bytes += (uint64_t)index.number * stride;
    else if (stride)
        distance->known_bits = MIN(distance->known_bits, (unsigned)__builtin_ctzll(stride));
}

Fact distance_apply(const Module *m, Distance distance, Fact base, TypeId type) {
    Fact moved = fact_moved(base, distance.bytes, distance.known_bits);
    bool may_wrap = moved.number < INT8_MIN || moved.number > INT8_MAX;
    if (may_wrap && fact_is_exact(moved)) {
        uint32_t space = (uint32_t)type_get(m, type)->count;
        moved.number =
            sign_extend((uint64_t)moved.number, data_layout_pointer(&m->layout, space)->index_bits);
    }
    return moved;
}

/* Folds integers of up to 64 bits, and pointers into a base and an offset. A wider integer is known
 * only while its value fits 64 signed bits. Nothing here makes poison: what would is unknown. */
#include "ir/analysis/absint/fold.h"

#include "ir/analysis/pointers.h"
#include "ir/numbers/bigint.h"

static AbstractValue zero_of(const Module *m, TypeId type) {
    if (type_is_integer(m, type))
        return av_integer(0);
    bool is_null = type_is_pointer(m, type) && type_get(m, type)->count == 0;
    return is_null ? av_make(AV_NULL, NO_VALUE, 0) : UNKNOWN_VALUE;
}

/* The recursion follows the nesting of the text, which has a limit. */
static AbstractValue fold_expression(const Program *program, Value value) {
    const Module *m = program->m;
    const Constant *constant = value_constant(m, value);
    Computation parts = value_computation(m, value);
    if (opcode_table[parts.opcode].syntax == SYNTAX_CAST)
        return fold_cast(m, parts.opcode, fold_constant(program, parts.operands[0]),
                         value_type(m, parts.operands[0]), constant->type);
    if (parts.opcode != OP_GETELEMENTPTR || !type_is_pointer(m, constant->type))
        return UNKNOWN_VALUE;
    Distance distance = distance_start(constant->element_type);
    for (uint32_t i = 1; i < parts.count; i++)
        distance_add(program, &distance, fold_constant(program, parts.operands[i]));
    return distance_apply(m, distance, fold_constant(program, parts.operands[0]), constant->type);
}

static AbstractValue or_itself(AbstractValue av, Value value) {
    return av.kind == AV_UNKNOWN ? av_based(value) : av;
}

AbstractValue fold_constant(const Program *program, Value value) {
    const Module *m = program->m;
    const Constant *constant = value_constant(m, value);
    if (!constant)
        return value_kind(value) == VALUE_GLOBAL ? av_based(value) : UNKNOWN_VALUE;
    switch (constant->kind) {
    case CONST_INT:
        return fold_integer(m, constant);
    case CONST_WIDE_INT:
        return constant->limbs.count > 1 ? UNKNOWN_VALUE : av_integer(constant_signed(m, value));
    case CONST_ZERO:
        return or_itself(zero_of(m, constant->type), value);
    case CONST_UNDEF:
    case CONST_POISON:
        return av_make(AV_UNDEFINED, NO_VALUE, constant->kind == CONST_POISON);
    case CONST_EXPR:
        return fold_expression(program, value);
    default:
        return av_based(value);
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
    const uint64_t *offsets = program->m->member_offsets.items + type->members.first;
    uint32_t next = LOWER_BOUND(i, type->members.count, offsets[i] <= *offset);
    uint32_t member = next ? next - 1 : 0;
    *offset -= offsets[member];
    return member;
}

AbstractValue fold_load(const Program *program, Value contents, uint64_t offset, TypeId type) {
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
        if (types_agree_but_for_pointee(m, own, type) && !constant_is_undefined(m, contents))
            return fold_constant(program, contents);
        if (constant_is(m, contents, CONST_ZERO) && type_is_aggregate(m, own))
            return zero_of(m, type);
        const Constant *constant = value_constant(m, contents);
        if (constant_is(m, contents, CONST_BYTES) && type.id == ID_I8)
            return av_integer((signed char)string_get(m, constant->bytes).bytes[offset]);
        if (!constant_is(m, contents, CONST_AGGREGATE) || !type_is_aggregate(m, own))
            break;
        uint64_t index = member_at(program, type_get(m, own), &offset);
        contents = constant_operand(m, constant, (uint32_t)index);
    }
    return UNKNOWN_VALUE;
}

static AbstractValue fold_resize(Opcode opcode, AbstractValue operand, uint64_t from, uint64_t to) {
    bool is_whole_value = (operand.kind == AV_BASED || operand.kind == AV_EXTENDED) &&
                          value_kind(operand.base) != VALUE_CONSTANT;
    if (is_whole_value && opcode != OP_TRUNC)
        return av_make(AV_EXTENDED, operand.base, 0);
    if (operand.kind != AV_INTEGER)
        return UNKNOWN_VALUE;
    if (opcode != OP_ZEXT)
        return av_integer(fold_sign_extend((uint64_t)operand.number, to));
    bool outgrows = operand.number < 0 && from >= AV_BITS;
    return outgrows ? UNKNOWN_VALUE : av_integer((int64_t)av_unsigned(operand, from));
}

/* Front ends load a small struct as one integer, and truncate that to get a member. */
static AbstractValue cast_partly_unwritten(const Module *m, Opcode opcode, AbstractValue operand,
                                           TypeId to) {
    if (opcode == OP_TRUNC)
        operand.number = (int64_t)av_unsigned(operand, DIVIDE_UP(type_get(m, to)->count, CHAR_BIT));
    bool keeps_bytes = opcode == OP_TRUNC || opcode == OP_ZEXT || opcode == OP_SEXT;
    return keeps_bytes && operand.number ? operand : UNKNOWN_VALUE;
}

AbstractValue fold_cast(const Module *m, Opcode opcode, AbstractValue operand, TypeId from,
                        TypeId to) {
    if (operand.kind == AV_UNWRITTEN)
        return operand.number ? cast_partly_unwritten(m, opcode, operand, to) : operand;
    switch (opcode) {
    case OP_TRUNC:
    case OP_ZEXT:
    case OP_SEXT:
        if (!type_is_integer(m, to))
            return UNKNOWN_VALUE;
        return fold_resize(opcode, operand, type_get(m, from)->count, type_get(m, to)->count);
    case OP_BITCAST:
        return types_agree_but_for_pointee(m, from, to) ? operand : UNKNOWN_VALUE;
    case OP_ADDRSPACECAST: /* null need not stay null */
        return operand.kind == AV_BASED && type_is_pointer(m, to) ? operand : UNKNOWN_VALUE;
    case OP_INTTOPTR:
        return operand.kind == AV_INTEGER && !operand.number ? zero_of(m, to) : UNKNOWN_VALUE;
    case OP_PTRTOINT:
        return operand.kind == AV_NULL && !operand.number ? zero_of(m, to) : UNKNOWN_VALUE;
    default:
        return UNKNOWN_VALUE;
    }
}

/* A read-only GMP number, which needs no allocation. `limb` holds its digits. */
static mpz_srcptr as_bigint(mpz_t view, mp_limb_t *limb, int64_t number) {
    *limb = number < 0 ? -(uint64_t)number : (uint64_t)number;
    return mpz_roinit_n(view, limb, number < 0 ? -1 : 1);
}

#define BIGINT(number) as_bigint((mpz_t){{0}}, &(mp_limb_t){0}, number)

/* Whether this operand decides the result, whatever the other is. */
static bool absorbs(Opcode opcode, AbstractValue operand) {
    if (operand.kind != AV_INTEGER)
        return false;
    if (opcode == OP_OR)
        return operand.number == -1;
    return (opcode == OP_AND || opcode == OP_MUL) && operand.number == 0;
}

AbstractValue fold_binary(const Module *m, Opcode opcode, AbstractValue a, AbstractValue b,
                          TypeId type) {
    uint64_t width = type_get(m, type)->count;
    if (absorbs(opcode, a))
        return av_integer(a.number);
    if (absorbs(opcode, b))
        return av_integer(b.number);
    if (a.kind != AV_INTEGER || b.kind != AV_INTEGER || width > AV_BITS)
        return UNKNOWN_VALUE;
    mpz_t result;
    mpz_init(result);
    bool is_defined = int_binary(opcode, width, BIGINT(a.number), BIGINT(b.number), result);
    uint64_t bits = mpz_sgn(result) < 0 ? -mpz_getlimbn(result, 0) : mpz_getlimbn(result, 0);
    mpz_clear(result);
    return is_defined ? av_integer(fold_sign_extend(bits, width)) : UNKNOWN_VALUE;
}

static bool is_null(AbstractValue av) {
    return av.kind == AV_NULL && !av.number;
}

static bool is_never_null(const Module *m, AbstractValue av) {
    if (av.kind != AV_BASED || !av_is_exact(av) || av.number < 0)
        return false;
    const Global *global = value_global(m, av.base);
    bool is_object = global ? !global_is_declaration(global) : value_is_inst(m, av.base, OP_ALLOCA);
    return is_object && type_is_plain_pointer(m, value_type(m, av.base));
}

static AbstractValue av_truth(bool holds) {
    return av_integer(holds ? -1 : 0);
}

AbstractValue fold_comparison(const Module *m, unsigned predicate, AbstractValue a,
                              AbstractValue b) {
    if (a.kind == b.kind && (a.kind == AV_INTEGER || a.kind == AV_NULL))
        return av_truth(int_compare(predicate, BIGINT(a.number), BIGINT(b.number)));
    if (predicate != ICMP_EQ && predicate != ICMP_NE)
        return UNKNOWN_VALUE;
    if ((is_null(a) && is_never_null(m, b)) || (is_null(b) && is_never_null(m, a)))
        return av_truth(predicate == ICMP_NE);
    bool share_a_base = a.kind == AV_BASED && b.kind == AV_BASED && a.base.id == b.base.id &&
                        type_is_pointer(m, value_type(m, a.base));
    if (share_a_base && av_is_exact(a) && av_is_exact(b))
        return av_truth(int_compare(predicate, BIGINT(a.number), BIGINT(b.number)));
    return UNKNOWN_VALUE;
}

void distance_add(const Program *program, Distance *distance, AbstractValue index) {
    const Module *m = program->m;
    const Type *outer = type_get(m, distance->type);
    bool names_a_field = !distance->is_first && outer->kind == TYPE_STRUCT;
    if (!type_has_fixed_size(m, distance->type) ||
        (names_a_field &&
         (index.kind != AV_INTEGER || (uint64_t)index.number >= outer->members.count))) {
        *distance = (Distance){NO_TYPE, false, 0, 0};
        return;
    }
    if (names_a_field) {
        distance->bytes += type_member_offset(m, distance->type, (uint32_t)index.number);
        distance->type = type_member(m, outer, (uint32_t)index.number);
        return;
    }
    if (!distance->is_first)
        distance->type = outer->element;
    distance->is_first = false;
    uint64_t stride = type_alloc_size(m, distance->type);
    if (index.kind == AV_INTEGER)
        distance->bytes += (uint64_t)index.number * stride;
    else if (stride)
        distance->known_bits = MIN(distance->known_bits, (unsigned)__builtin_ctzll(stride));
}

AbstractValue distance_apply(const Module *m, Distance distance, AbstractValue base, TypeId type) {
    AbstractValue moved = av_add_offset(base, distance.bytes, distance.known_bits);
    bool may_wrap = moved.number < INT8_MIN || moved.number > INT8_MAX;
    if (!layout_is_certain(m)) { /* an index may have as few as 16 bits */
        bool fits = moved.number >= INT16_MIN && moved.number <= INT16_MAX;
        return fits ? moved : av_add_offset(moved, 0, sizeof(int16_t) * CHAR_BIT);
    }
    if (may_wrap && av_is_exact(moved)) {
        uint32_t space = (uint32_t)type_get(m, type)->count;
        moved.number = fold_sign_extend((uint64_t)moved.number,
                                        data_layout_pointer(&m->layout, space)->index_bits);
    }
    return moved;
}

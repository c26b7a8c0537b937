/* A block of constants. One with operands may come before them, and so is built at the block's end,
 * where it is checked first, since folding needs it well typed. */
#include "parser/bitcode/reader.h"

#include "ir/numbers/fold.h"

static void require_suiting(Reader *r, bool suits) {
    if (!suits)
        reader_damaged(r, "a constant does not suit its type");
}

/* Literals */

static Value simple_constant(Reader *r, ConstantKind kind, TypeId type) {
    require_valid(r, validate_simple_constant(&r->validator, kind, (TypeAt){type, here(r)}));
    return kind == CONST_ZERO ? constant_zero(r->m, type) : constant_simple(r->m, kind, type);
}

static Value take_float(Reader *r, TypeId type) {
    uint64_t width = type_primitive_bits(r->m, type);
    FloatBits bits = {take(r), 0};
    if (width < 64)
        bits.low &= (UINT64_C(1) << width) - 1;
    else if (type.id == TYPE_X86_FP80)
        bits = (FloatBits){bits.low << FP80_LOW_BITS | (uint16_t)take(r),
                           bits.low >> (64 - FP80_LOW_BITS)};
    else if (width > 64)
        bits.high = take(r);
    return constant_float(r->m, type, bits);
}

/* Under a vector type, a number is that of every lane. LLVM writes the short record only for types
 * of up to 64 bits. Zig also uses it for wider ones, and relies on its extension with zeros. */
static Value take_number(Reader *r, TypeId type) {
    static const Releases extending_the_sign = SINCE(22);
    Module *m = r->m;
    TypeId scalar = type_scalar(m, type);
    TypeKind kind = r->code >= BC_CONSTANTS_BYTE ? TYPE_BYTE : TYPE_INTEGER;
    require_suiting(r, r->code == BC_CONSTANTS_FLOAT ? type_is_float(scalar)
                                                     : type_kind(m, scalar) == kind);
    Value number;
    if (r->code == BC_CONSTANTS_FLOAT)
        number = take_float(r, scalar);
    else if (r->code == BC_CONSTANTS_INTEGER && type_get(m, scalar)->count > 64 &&
             !releases_include(extending_the_sign, m->release))
        number = take_wide_integer(r, scalar, 1);
    else if (r->code == BC_CONSTANTS_INTEGER || r->code == BC_CONSTANTS_BYTE)
        number = constant_integer(m, scalar, signed_decode(take(r)));
    else
        number = take_wide_integer(r, scalar, operands_left(r));
    return scalar.id == type.id ? number : constant_splat(m, type, number);
}

static Value take_data(Reader *r, TypeId type) {
    Module *m = r->m;
    if (r->code == BC_CONSTANTS_C_STRING)
        vector_push(&r->operands, 0);
    Type whole = *type_get(m, type);
    require_suiting(r, (whole.kind == TYPE_ARRAY || whole.kind == TYPE_VECTOR) &&
                           !(whole.flags & TYPE_SCALABLE) && whole.count == operands_left(r));
    TypeKind kind = type_kind(m, whole.element);
    uint64_t width = type_primitive_bits(m, whole.element);
    require_suiting(r, kind >= TYPE_HALF && kind <= TYPE_BYTE && width <= 64);
    if (whole.kind == TYPE_ARRAY && width == 8)
        return constant_bytes(m, type, take_string(r, operands_left(r)));
    for (r->parts.count = 0; operands_left(r);) {
        Value element = type_is_float(whole.element)
                            ? take_float(r, whole.element)
                            : constant_integer(m, whole.element, (int64_t)take(r));
        vector_push(&r->parts, element);
    }
    return constant_aggregate(m, type, r->parts.items, r->parts.count);
}

static Value take_inline_asm(Reader *r, TypeId type) {
    Module *m = r->m;
    Constant shape = {.kind = CONST_INLINE_ASM, .type = type};
    shape.element_type = r->code == BC_CONSTANTS_TYPED_ASM ? take_type(r) : type_pointee(m, type);
    require_suiting(r, type_kind(m, shape.element_type) == TYPE_FUNCTION &&
                           type.id == type_pointer_to(m, shape.element_type, 0).id);
    shape.flags = take_below(r, ASM_UNWIND << 1, "a flag of inline asm");
    Value strings[2];
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        strings[i] = value_make(VALUE_STRING, take_string(r, take(r)).id);
    return constant_with_operands(m, shape, strings, COUNT_OF(strings));
}

/* None if the record has other constants as operands. */
static Value take_literal(Reader *r, TypeId type) {
    switch (r->code) {
    case BC_CONSTANTS_ZERO:
        return simple_constant(r, CONST_ZERO, type);
    case BC_CONSTANTS_UNDEF:
        return simple_constant(r, CONST_UNDEF, type);
    case BC_CONSTANTS_POISON:
        return simple_constant(r, CONST_POISON, type);
    case BC_CONSTANTS_INTEGER:
    case BC_CONSTANTS_WIDE_INTEGER:
    case BC_CONSTANTS_BYTE:
    case BC_CONSTANTS_WIDE_BYTE:
    case BC_CONSTANTS_FLOAT:
        return take_number(r, type);
    case BC_CONSTANTS_STRING:
    case BC_CONSTANTS_C_STRING:
    case BC_CONSTANTS_DATA:
        return take_data(r, type);
    case BC_CONSTANTS_PLAIN_ASM:
    case BC_CONSTANTS_UNWINDING_ASM:
    case BC_CONSTANTS_TYPED_ASM:
        return take_inline_asm(r, type);
    default:
        return NO_VALUE;
    }
}

/* Constants with operands */

static void take_ids(Reader *r, uint32_t count) {
    while (count--) {
        uint32_t id = take_below(r, VECTOR_LIMIT, "a value's id");
        vector_push(&r->pending_operands, id);
    }
}

/* The type only serves a reader that does not wait for the operand. */
static void take_typed_id(Reader *r) {
    take_type(r);
    take_ids(r, 1);
}

static void take_gep(Reader *r, PendingConstant *pending) {
    Constant *shape = &pending->shape;
    shape->opcode = OP_GETELEMENTPTR;
    shape->element_type = take_type(r);
    if (r->code == BC_CONSTANTS_INRANGE_INDEX_GEP) {
        uint64_t marker = take(r);
        shape->flags = marker & 1 ? FLAG_INBOUNDS : 0;
        shape->detail = (uint16_t)in_range(r, marker / 2 + 1, MIN(operands_left(r) / 2, UINT16_MAX),
                                           "the index of 'inrange'");
    } else if (r->code == BC_CONSTANTS_GEP || r->code == BC_CONSTANTS_INRANGE_GEP) {
        shape->flags = take_flags(r, OP_GETELEMENTPTR);
    } else {
        shape->flags = r->code == BC_CONSTANTS_INBOUNDS_GEP ? FLAG_INBOUNDS : 0;
    }
    if (r->code == BC_CONSTANTS_INRANGE_GEP) {
        shape->flags |= FLAG_INRANGE;
        take_bounds(r, take_integer_type(r), pending->bounds);
    }
    do
        take_typed_id(r);
    while (operands_left(r));
}

static void take_expression(Reader *r, PendingConstant *pending) {
    Constant *shape = &pending->shape;
    uint8_t predicate;
    switch (r->code) {
    case BC_CONSTANTS_BINOP:
        shape->opcode = (uint8_t)opcode_of_binary(r, take(r), shape->type);
        take_ids(r, 2);
        shape->flags = take_flags(r, shape->opcode);
        break;
    case BC_CONSTANTS_UNOP:
        shape->opcode = (uint8_t)take_unary(r);
        take_ids(r, 1);
        break;
    case BC_CONSTANTS_CAST:
        shape->opcode = (uint8_t)take_cast(r);
        take_typed_id(r);
        break;
    case BC_CONSTANTS_CMP:
        take_typed_id(r);
        take_ids(r, 1);
        shape->opcode = (uint8_t)take_predicate(r, &predicate);
        shape->detail = predicate;
        break;
    case BC_CONSTANTS_SELECT:
    case BC_CONSTANTS_SHUFFLE:
        shape->opcode = r->code == BC_CONSTANTS_SELECT ? OP_SELECT : OP_SHUFFLEVECTOR;
        take_ids(r, 3);
        break;
    case BC_CONSTANTS_RESIZING_SHUFFLE:
        shape->opcode = OP_SHUFFLEVECTOR;
        take_typed_id(r);
        take_ids(r, 2);
        break;
    case BC_CONSTANTS_EXTRACTELEMENT:
        shape->opcode = OP_EXTRACTELEMENT;
        take_typed_id(r);
        take_typed_id(r);
        break;
    case BC_CONSTANTS_INSERTELEMENT:
        shape->opcode = OP_INSERTELEMENT;
        take_ids(r, 2);
        take_typed_id(r);
        break;
    case BC_CONSTANTS_PLAIN_GEP:
    case BC_CONSTANTS_INBOUNDS_GEP:
    case BC_CONSTANTS_INRANGE_INDEX_GEP:
    case BC_CONSTANTS_INRANGE_GEP:
    case BC_CONSTANTS_GEP:
        take_gep(r, pending);
        break;
    default:
        reader_refuse_record(r);
    }
}

static void take_compound(Reader *r, PendingConstant *pending) {
    Constant *shape = &pending->shape;
    switch (r->code) {
    case BC_CONSTANTS_AGGREGATE:
        shape->kind = CONST_AGGREGATE;
        take_ids(r, operands_left(r));
        break;
    case BC_CONSTANTS_BLOCKADDRESS:
        shape->kind = CONST_BLOCKADDRESS;
        take_typed_id(r);
        pending->block = take_below(r, VECTOR_LIMIT, "a block's id");
        break;
    case BC_CONSTANTS_DSO_LOCAL_EQUIVALENT:
    case BC_CONSTANTS_NO_CFI:
        shape->kind = r->code == BC_CONSTANTS_NO_CFI ? CONST_NO_CFI : CONST_DSO_LOCAL_EQUIVALENT;
        take_typed_id(r);
        break;
    case BC_CONSTANTS_PTRAUTH:
    case BC_CONSTANTS_LONG_PTRAUTH:
        shape->kind = CONST_PTRAUTH;
        take_ids(r, PTRAUTH_OPERANDS - (r->code == BC_CONSTANTS_PTRAUTH));
        break;
    default:
        shape->kind = CONST_EXPR;
        take_expression(r, pending);
    }
}

/* Until it is built, a constant's value is a VALUE_FORWARD with its index in Reader.pending. */
static void read_constant(Reader *r) {
    if (r->code == BC_CONSTANTS_SET_TYPE) {
        r->constant_type = take_type(r);
        return;
    }
    Value value = take_literal(r, r->constant_type);
    if (!value.id) {
        uint32_t first = r->pending_operands.count;
        PendingConstant pending = {
            .shape.type = r->constant_type, .id = r->values.count, .entry = r->stream.entry};
        take_compound(r, &pending);
        pending.shape.operands = (Span){first, r->pending_operands.count - first};
        value = value_make(VALUE_FORWARD, r->pending.count);
        vector_push(&r->pending, pending);
    }
    define_value(r, value, r->constant_type);
}

/* Each of the next three finds the operands in Reader.typed and in Reader.parts. */

static Value build_expression(Reader *r, const PendingConstant *pending) {
    const Validator *v = &r->validator;
    const Operand *operands = r->typed.items;
    Constant shape = pending->shape;
    uint32_t count = r->typed.count;
    Loc loc = here(r);
    TypeId type = shape.type;
    require_valid(r, validate_expression_opcode(v, shape.opcode, loc));
    if (shape.opcode == OP_GETELEMENTPTR)
        type = gep_result(v, (TypeAt){shape.element_type, loc}, operands, count);
    else if (opcode_table[shape.opcode].syntax != SYNTAX_CAST)
        type = operation_result(v, shape.opcode, loc, operands, count);
    require_valid(r, type.id);
    require_suiting(r, type.id == shape.type.id);
    if (shape.opcode != OP_GETELEMENTPTR)
        require_valid(r,
                      validate_expression(v, shape.opcode, (TypeAt){type, loc}, operands, count));
    if (shape.flags & FLAG_INRANGE)
        (void)vector_append(&r->parts, pending->bounds, INRANGE_BOUNDS);
    shape.bits = 0;
    return constant_expression(r->m, shape, r->parts.items, r->parts.count);
}

static Value build_aggregate(Reader *r, TypeId type) {
    const Type *whole = type_get(r->m, type);
    require_suiting(r, whole->kind >= TYPE_VECTOR && whole->kind <= TYPE_STRUCT &&
                           !(whole->flags & (TYPE_SCALABLE | TYPE_OPAQUE)));
    require_valid(r,
                  validate_element_count(&r->validator, (TypeAt){type, here(r)}, r->typed.count));
    for (uint32_t i = 0; i < r->typed.count; i++)
        require_valid(r, validate_element(&r->validator, type, i, r->typed.items[i]));
    return constant_aggregate(r->m, type, r->parts.items, r->parts.count);
}

static Value build_wrapper(Reader *r, const PendingConstant *pending) {
    Constant shape = {.kind = pending->shape.kind, .type = pending->shape.type};
    Operand first = r->typed.items[0];
    require_suiting(r, type_is_pointer(r->m, shape.type));
    if (shape.kind == CONST_PTRAUTH) {
        if (r->parts.count < PTRAUTH_OPERANDS) {
            Value none = constant_zero(r->m, PTR);
            vector_push(&r->parts, none);
        }
        require_valid(r, validate_ptrauth(&r->validator, here(r), r->typed.items, r->typed.count));
    } else {
        require_suiting(r, value_kind(first.value) == VALUE_GLOBAL);
    }
    if (shape.kind != CONST_BLOCKADDRESS)
        return constant_with_operands(r->m, shape, r->parts.items, r->parts.count);
    /* Until the end of the module, the block's number stands for the block. */
    Value operands[] = {first.value, value_make(VALUE_NUMBER, pending->block)};
    Value address = constant_with_operands(r->m, shape, operands, COUNT_OF(operands));
    vector_push(&r->block_addresses, value_index(address));
    return address;
}

static void build_constant(Reader *r, const PendingConstant *pending) {
    uint32_t depth = 0;
    r->typed.count = r->parts.count = 0;
    FOR_SPAN (i, pending->shape.operands) {
        Numbered part = r->values.items[r->pending_operands.items[i]];
        Operand operand = {.value = part.value, .type = part.type, .loc = here(r)};
        require_valid(r, validate_is_constant(&r->validator, operand, "an operand of a constant"));
        vector_push(&r->typed, operand);
        vector_push(&r->parts, part.value);
        if (value_kind(part.value) == VALUE_CONSTANT)
            depth = MAX(depth, depth_at(&r->constant_depths, value_index(part.value)));
    }
    ConstantKind kind = pending->shape.kind;
    Value value = kind == CONST_AGGREGATE ? build_aggregate(r, pending->shape.type)
                  : kind == CONST_EXPR    ? build_expression(r, pending)
                                          : build_wrapper(r, pending);
    if (value_kind(value) == VALUE_CONSTANT && constant_operand_count(value_constant(r->m, value)))
        set_depth(r, &r->constant_depths, value_index(value), depth);
    r->values.items[pending->id].value = value;
}

/* Builds a constant after its operands. */
static void build_from(Reader *r, uint32_t root) {
    for (vector_push(&r->stack, root); r->stack.count;) {
        PendingConstant *pending = &r->pending.items[vector_last(&r->stack)];
        Span operands = pending->shape.operands;
        pending->is_open = true;
        r->stream.entry = pending->entry;
        if (pending->operands_ready == operands.count) {
            build_constant(r, pending);
            r->stack.count--;
            continue;
        }
        uint32_t id = r->pending_operands.items[operands.first + pending->operands_ready++];
        Value operand = r->values.items[in_range(r, id, r->values.count, "a value's id")].value;
        if (value_kind(operand) != VALUE_FORWARD)
            continue;
        if (r->pending.items[value_index(operand)].is_open)
            reader_damaged(r, "a constant contains itself");
        vector_push(&r->stack, value_index(operand));
    }
}

void read_constants(Reader *r) {
    r->constant_type = I32;
    r->pending.count = r->pending_operands.count = 0;
    vector_reserve(&r->parts, 1);
    stream_read_block(r, BC_CONSTANTS, read_constant, NULL);
    for (uint32_t i = 0; i < r->pending.count; i++)
        if (!r->pending.items[i].is_open)
            build_from(r, i);
}

void resolve_block_addresses(Reader *r) {
    Module *m = r->m;
    for (uint32_t i = 0; i < r->block_addresses.count; i++) {
        uint32_t id = r->block_addresses.items[i];
        Value *operands = m->constant_operands.items + m->constants.items[id].operands.first;
        if (value_kind(operands[1]) != VALUE_NUMBER)
            continue;
        const Global *function = value_global(m, operands[0]);
        r->stream.entry = (uint64_t)function->loc * 8;
        uint32_t block = in_range(r, value_index(operands[1]), function->blocks.count,
                                  "the block of a blockaddress");
        operands[1] = value_make(VALUE_BLOCK, function->blocks.first + block);
        constant_rehash(m, id);
    }
}

/* Writes blocks of constants: the literals by type, and then the others, each after its operands.
 */
#include "ir/bitcode/writer.h"

#include "ir/builder.h"
#include "ir/numbers/bigint.h"
#include "ir/numbers/fold.h"

/* Bitcode lists the lanes of a splat. */
enum { MOST_LANES = 1 << 20 };

#define CONSTANT_IS_WAITING UINT32_MAX

static uint32_t part_count(const Constant *constant) {
    if (constant->kind == CONST_EXPR && constant->flags & FLAG_INRANGE)
        return constant->operands.count - INRANGE_BOUNDS;
    return constant->kind == CONST_INLINE_ASM ? 0 : constant_operand_count(constant);
}

/* Whether it is an array or vector of plain numbers, which its record holds in place. */
static bool is_data(const Module *m, const Constant *constant) {
    const Type *type = type_get(m, constant->type);
    if ((constant->kind != CONST_AGGREGATE && constant->kind != CONST_SPLAT) ||
        type->kind == TYPE_STRUCT || type->flags & TYPE_SCALABLE)
        return false;
    uint64_t width = type_primitive_bits(m, type->element);
    if (width < 8 || !IS_POWER_OF_2(width))
        return false;
    FOR_SPAN (i, constant->operands)
        if (!constant_is(m, m->constant_operands.items[i], CONST_INT) &&
            !constant_is(m, m->constant_operands.items[i], CONST_FLOAT))
            return false;
    return true;
}

/* A scalable splat is a shuffle of its first lane. */
static Value shuffle_for(Module *m, Constant splat) {
    Value filler = constant_simple(m, splat_filler(m->release), splat.type);
    Value first[] = {filler, constant_operand(m, &splat, 0),
                     constant_zero(m, splat_index_type(m->release))};
    Constant shape = {.kind = CONST_EXPR, .opcode = OP_INSERTELEMENT, .type = splat.type};
    Value operands[] = {constant_with_operands(m, shape, first, COUNT_OF(first)), filler,
                        constant_zero(m, type_like(m, splat.type, I32))};
    shape.opcode = OP_SHUFFLEVECTOR;
    return constant_with_operands(m, shape, operands, COUNT_OF(operands));
}

static const Constant *written_form(const Writer *w, Value value) {
    const Constant *constant = value_constant(w->m, value);
    uint32_t shuffle = constant->kind == CONST_SPLAT ? map_get(&w->splats, value.id) : 0;
    return shuffle ? value_constant(w->m, (Value){shuffle}) : constant;
}

static void require_writable(Writer *w, const Constant *constant) {
    if (constant->kind == CONST_UNKNOWN_PROVENANCE)
        writer_refuse(w, "'unknown_provenance'");
    else if (constant->kind == CONST_SPLAT && type_get(w->m, constant->type)->count > MOST_LANES)
        writer_refuse(w, "a splat of more than 1048576 lanes");
    else if (constant->opcode == OP_EXTRACTVALUE || constant->opcode == OP_INSERTVALUE)
        writer_refuse(w, "extractvalue or insertvalue as a constant expression");
}

static void visit_constant(Writer *w, Value value) {
    Module *m = w->m;
    IndexVector *ids = &w->value_ids[VALUE_CONSTANT];
    if (value_kind(value) != VALUE_CONSTANT)
        return;
    vector_extend(ids, m->constants.count);
    if (ids->items[value_index(value)])
        return;
    ids->items[value_index(value)] = CONSTANT_IS_WAITING;
    Constant constant = *value_constant(m, value);
    if (constant.kind == CONST_SPLAT && type_get(m, constant.type)->flags & TYPE_SCALABLE)
        *map_at(&w->splats, value.id) = shuffle_for(m, constant).id;
    require_writable(w, written_form(w, value));
    if (!part_count(&constant) || is_data(m, &constant))
        vector_push(&w->literals, value);
    else
        vector_push(&w->visits, (Visit){value, 0});
}

void enter_constant(Writer *w, Value constant) {
    for (visit_constant(w, constant); w->visits.count;) {
        Visit *visit = &vector_last(&w->visits);
        const Constant *whole = written_form(w, visit->item);
        if (visit->next < part_count(whole))
            visit_constant(w, constant_operand(w->m, whole, visit->next++));
        else
            vector_push(&w->compounds, vector_pop(&w->visits).item);
    }
}

static int compare_types(const void *left, const void *right, void *module) {
    return COMPARE(value_constant(module, *(const Value *)left)->type.id,
                   value_constant(module, *(const Value *)right)->type.id);
}

void number_constants(Writer *w) {
    if (w->literals.count > 1)
        sort_items_with(w->literals.items, w->literals.count, sizeof(Value), compare_types, w->m);
    (void)vector_append(&w->literals, w->compounds.items, w->compounds.count);
    w->compounds.count = 0;
    for (uint32_t i = 0; i < w->literals.count; i++)
        number_value(w, w->literals.items[i]);
}

void forget_constants(Writer *w) {
    while (w->literals.count)
        w->value_ids[VALUE_CONSTANT].items[value_index(vector_pop(&w->literals))] = 0;
}

/* Numbers */

uint32_t put_words(Writer *w, Value integer, uint64_t width) {
    mpz_t number;
    mpz_init(number);
    bigint_from_constant(w->m, integer, number);
    mpz_fdiv_r_2exp(number, number, (mp_bitcnt_t)width);
    uint32_t first = w->record.count, count = (uint32_t)DIVIDE_UP(mpz_sizeinbase(number, 2), 64);
    vector_extend(&w->record, first + count);
    uint64_t *words = w->record.items + first;
    mpz_export(words, NULL, -1, sizeof *words, 0, 0, number);
    mpz_clear(number);
    for (uint32_t i = 0; i < count; i++)
        words[i] = signed_encode((int64_t)words[i]);
    return count;
}

void put_bounds(Writer *w, const Value bounds[2]) {
    uint64_t width = type_get(w->m, value_type(w->m, bounds[0]))->count;
    put_operand(w, width);
    if (width <= 64) {
        put_operand(w, signed_encode(constant_signed(w->m, bounds[0])));
        put_operand(w, signed_encode(constant_signed(w->m, bounds[1])));
        return;
    }
    uint32_t counts_at = w->record.count;
    put_operand(w, 0);
    uint32_t lower = put_words(w, bounds[0], width), upper = put_words(w, bounds[1], width);
    w->record.items[counts_at] = pair_key(upper, lower);
}

static void put_float(Writer *w, const Constant *constant) {
    FloatBits bits = constant_float_bits(w->m, constant);
    if (constant->type.id == TYPE_X86_FP80)
        bits = (FloatBits){bits.high << (64 - FP80_LOW_BITS) | bits.low >> FP80_LOW_BITS,
                           (uint16_t)bits.low};
    put_operand(w, bits.low);
    if (constant->kind == CONST_WIDE_FLOAT)
        put_operand(w, bits.high);
}

/* Each of the rest puts the operands of a record, and returns its code. */

static unsigned put_bytes(Writer *w, Text bytes) {
    bool is_terminated = memchr(bytes.bytes, 0, bytes.size) == bytes.bytes + bytes.size - 1;
    put_characters(w, (Text){bytes.bytes, bytes.size - is_terminated});
    return is_terminated ? BC_CONSTANTS_C_STRING : BC_CONSTANTS_STRING;
}

static unsigned put_elements(Writer *w, const Constant *constant) {
    const Module *m = w->m;
    bool is_splat = constant->kind == CONST_SPLAT, holds_data = is_data(m, constant);
    uint64_t count =
        is_splat ? MIN(type_get(m, constant->type)->count, MOST_LANES) : constant->operands.count;
    for (uint32_t i = 0; i < count; i++) {
        Value element = constant_operand(m, constant, is_splat ? 0 : i);
        put_operand(w, holds_data ? value_constant(m, element)->bits : value_id(w, element));
    }
    return holds_data ? BC_CONSTANTS_DATA : BC_CONSTANTS_AGGREGATE;
}

/* `typed` has a bit for each operand that follows its type. */
static void put_ids(Writer *w, const Constant *constant, uint32_t count, uint32_t typed) {
    for (uint32_t i = 0; i < count; i++) {
        Value operand = constant_operand(w->m, constant, i);
        if (typed >> MIN(i, 31) & 1)
            put_type(w, value_type(w->m, operand));
        put_operand(w, value_id(w, operand));
    }
}

static unsigned put_gep(Writer *w, const Constant *gep) {
    bool is_inbounds = gep->flags & FLAG_INBOUNDS;
    unsigned code = is_inbounds ? BC_CONSTANTS_INBOUNDS_GEP : BC_CONSTANTS_PLAIN_GEP;
    put_type(w, gep->element_type);
    if (has_record(w, BC_CONSTANTS, BC_CONSTANTS_GEP)) {
        code = gep->flags & FLAG_INRANGE ? BC_CONSTANTS_INRANGE_GEP : BC_CONSTANTS_GEP;
        put_operand(w, flags_encode(OP_GETELEMENTPTR, gep->flags));
    } else if (gep->detail) {
        code = BC_CONSTANTS_INRANGE_INDEX_GEP;
        put_operand(w, (gep->detail - 1U) << 1 | is_inbounds);
    }
    if (gep->flags & FLAG_INRANGE)
        put_bounds(w, w->m->constant_operands.items + gep->operands.first + part_count(gep));
    put_ids(w, gep, part_count(gep), UINT32_MAX);
    return code;
}

static unsigned put_expression(Writer *w, const Constant *constant) {
    enum { FIRST = 1, SECOND = 2, THIRD = 4 };
    OpcodeCode code = opcode_codes[constant->opcode];
    uint32_t count = constant->operands.count;
    switch (code.record) {
    case BC_BODY_BINOP:
    case BC_BODY_UNOP:
        put_operand(w, code.number);
        put_ids(w, constant, count, 0);
        if (constant->flags)
            put_operand(w, flags_encode(constant->opcode, constant->flags));
        return code.record == BC_BODY_BINOP ? BC_CONSTANTS_BINOP : BC_CONSTANTS_UNOP;
    case BC_BODY_CAST:
        put_operand(w, code.number);
        put_ids(w, constant, count, FIRST);
        return BC_CONSTANTS_CAST;
    case BC_BODY_CMP:
        put_ids(w, constant, count, FIRST);
        put_operand(w, (uint64_t)code.number + constant->detail);
        return BC_CONSTANTS_CMP;
    case BC_BODY_GEP:
        return put_gep(w, constant);
    case BC_BODY_EXTRACTELEMENT:
        put_ids(w, constant, count, FIRST | SECOND);
        return BC_CONSTANTS_EXTRACTELEMENT;
    case BC_BODY_INSERTELEMENT:
        put_ids(w, constant, count, THIRD);
        return BC_CONSTANTS_INSERTELEMENT;
    case BC_BODY_SHUFFLEVECTOR: {
        bool resizes =
            value_type(w->m, constant_operand(w->m, constant, 0)).id != constant->type.id;
        put_ids(w, constant, count, resizes ? FIRST : 0);
        return resizes ? BC_CONSTANTS_RESIZING_SHUFFLE : BC_CONSTANTS_SHUFFLE;
    }
    default:
        put_ids(w, constant, count, 0);
        return BC_CONSTANTS_SELECT;
    }
}

static unsigned put_inline_asm(Writer *w, const Constant *constant) {
    unsigned code = has_record(w, BC_CONSTANTS, BC_CONSTANTS_TYPED_ASM) ? BC_CONSTANTS_TYPED_ASM
                    : has_record(w, BC_CONSTANTS, BC_CONSTANTS_UNWINDING_ASM)
                        ? BC_CONSTANTS_UNWINDING_ASM
                        : BC_CONSTANTS_PLAIN_ASM;
    if (code == BC_CONSTANTS_TYPED_ASM)
        put_type(w, constant->element_type);
    put_operand(w, constant->flags);
    FOR_SPAN (i, constant->operands) {
        Text text = md_text(w->m, w->m->constant_operands.items[i]);
        put_operand(w, text.size);
        put_characters(w, text);
    }
    return code;
}

static unsigned put_constant(Writer *w, Value value) {
    const Module *m = w->m;
    const Constant *constant = written_form(w, value);
    bool is_byte = type_kind(m, constant->type) == TYPE_BYTE, is_long;
    if (constant_is_zero(m, value))
        return BC_CONSTANTS_ZERO;
    switch (constant->kind) {
    case CONST_INT:
        put_operand(w, signed_encode(constant_signed(m, value)));
        return is_byte ? BC_CONSTANTS_BYTE : BC_CONSTANTS_INTEGER;
    case CONST_WIDE_INT:
        put_words(w, value, type_get(m, constant->type)->count);
        return is_byte ? BC_CONSTANTS_WIDE_BYTE : BC_CONSTANTS_WIDE_INTEGER;
    case CONST_FLOAT:
    case CONST_WIDE_FLOAT:
        put_float(w, constant);
        return BC_CONSTANTS_FLOAT;
    case CONST_BYTES:
        return put_bytes(w, string_get(m, constant->bytes));
    case CONST_AGGREGATE:
    case CONST_SPLAT:
        return put_elements(w, constant);
    case CONST_EXPR:
        return put_expression(w, constant);
    case CONST_BLOCKADDRESS:
        put_ids(w, constant, 1, 1);
        put_operand(w, value_index(constant_operand(m, constant, 1)) -
                           value_global(m, constant_operand(m, constant, 0))->blocks.first);
        return BC_CONSTANTS_BLOCKADDRESS;
    case CONST_DSO_LOCAL_EQUIVALENT:
    case CONST_NO_CFI:
        put_ids(w, constant, 1, 1);
        return constant->kind == CONST_NO_CFI ? BC_CONSTANTS_NO_CFI
                                              : BC_CONSTANTS_DSO_LOCAL_EQUIVALENT;
    case CONST_PTRAUTH:
        is_long = has_record(w, BC_CONSTANTS, BC_CONSTANTS_LONG_PTRAUTH);
        put_ids(w, constant, constant->operands.count - !is_long, 0);
        return is_long ? BC_CONSTANTS_LONG_PTRAUTH : BC_CONSTANTS_PTRAUTH;
    case CONST_INLINE_ASM:
        return put_inline_asm(w, constant);
    default:
        return constant->kind == CONST_POISON && has_record(w, BC_CONSTANTS, BC_CONSTANTS_POISON)
                   ? BC_CONSTANTS_POISON
                   : BC_CONSTANTS_UNDEF;
    }
}

void write_constants(Writer *w) {
    if (!w->literals.count)
        return;
    BlockMark mark = begin_block(w, BC_CONSTANTS);
    TypeId type = NO_TYPE;
    for (uint32_t i = 0; i < w->literals.count; i++) {
        Value value = w->literals.items[i];
        if (value_type(w->m, value).id != type.id) {
            type = value_type(w->m, value);
            put_type(w, type);
            write_record(w, BC_CONSTANTS_SET_TYPE);
        }
        write_record(w, put_constant(w, value));
    }
    end_block(w, mark);
}

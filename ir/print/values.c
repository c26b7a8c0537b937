/* Operands and constants. The recursion follows the brackets of the text, which are limited. */
#include "ir/numbers/bigint.h"
#include "ir/print/printer.h"

void print_flags(Printer *p, uint32_t flags) {
    if ((flags & FLAG_FAST) == FLAG_FAST) {
        put(p, " fast");
        flags &= ~(uint32_t)FLAG_FAST;
    }
    for (flags &= FLAG_TAIL - 1; flags; flags &= flags - 1) {
        put_char(p, ' ');
        put(p, flag_table[__builtin_ctz(flags)].spelling);
    }
}

void print_predicate(Printer *p, Opcode opcode, unsigned predicate) {
    put_char(p, ' ');
    put(p, word_spelling(opcode == OP_ICMP ? WORDS_ICMP : WORDS_FCMP, predicate));
}

static void print_operands(Printer *p, const Constant *constant, uint32_t count) {
    for (uint32_t i = 0; i < count && !printer_is_full(p); i++) {
        put_comma(p, i);
        if (i && constant->opcode == OP_GETELEMENTPTR && i == constant->detail)
            put(p, "inrange ");
        Value operand = constant_operand(p->m, constant, constant->kind == CONST_SPLAT ? 0 : i);
        Opcode opcode = constant->kind == CONST_EXPR ? constant->opcode : OP_BROKEN;
        if ((opcode == OP_EXTRACTVALUE && i > 0) || (opcode == OP_INSERTVALUE && i > 1))
            put_number(p, constant_unsigned(p->m, operand));
        else if (opcode == OP_SHUFFLEVECTOR && i + 1 == count)
            print_shuffle_mask(p, operand);
        else
            print_typed(p, operand);
        printer_may_spill(p);
    }
}

static void print_aggregate(Printer *p, const Constant *constant, const Type *type) {
    const char *open = "{ ", *close = " }";
    if (type->kind == TYPE_ARRAY)
        open = "[", close = "]";
    else if (type->kind == TYPE_VECTOR)
        open = "<", close = ">";
    else if (type->flags & TYPE_PACKED)
        open = "<{ ", close = " }>";
    put(p, open);
    print_operands(p, constant,
                   constant->kind == CONST_SPLAT ? (uint32_t)type->count
                                                 : constant->operands.count);
    put(p, close);
}

static void print_splat_as_shuffle(Printer *p, const Constant *constant, const Type *type) {
    const char *unused = printer_has(p, FEATURE_PRINTED_POISON_IN_SPLAT) ? " poison, " : " undef, ";
    put(p, "shufflevector (");
    print_type(p, constant->type);
    put(p, " insertelement (");
    print_type(p, constant->type);
    put(p, unused);
    print_operands(p, constant, 1);
    put(p, printer_has(p, FEATURE_PRINTED_WIDE_SPLAT_INDEX) ? ", i64 0), " : ", i32 0), ");
    print_type(p, constant->type);
    put(p, unused);
    put_wrapped(p, "<vscale x ", type->count, " x i32> zeroinitializer)");
}

/* LLVM keeps the word `splat` for numbers. */
bool splat_is_printed_as_word(const Module *m, const Constant *splat, unsigned release) {
    const Constant *lane = value_constant(m, constant_operand(m, splat, 0));
    return lane && lane->kind <= CONST_WIDE_FLOAT && release_has(release, FEATURE_PRINTED_SPLAT);
}

static void print_splat(Printer *p, const Constant *constant, const Type *type) {
    if (splat_is_printed_as_word(p->m, constant, p->release)) {
        put(p, "splat (");
        print_operands(p, constant, 1);
        put_char(p, ')');
    } else if (type->flags & TYPE_SCALABLE) {
        print_splat_as_shuffle(p, constant, type);
    } else {
        print_aggregate(p, constant, type);
    }
}

static void print_zero(Printer *p, const Type *type) {
    if (type->kind == TYPE_POINTER) {
        put(p, "null");
    } else if (type->kind == TYPE_VECTOR && type_is_pointer(p->m, type->element) &&
               printer_has(p, FEATURE_PRINTED_NULL_SPLAT)) {
        put(p, "splat (");
        print_type(p, type->element);
        put(p, " null)");
    } else {
        put(p, type->kind == TYPE_TOKEN ? "none" : "zeroinitializer");
    }
}

void print_shuffle_mask(Printer *p, Value mask) {
    const Constant *lanes = value_constant(p->m, mask);
    const Type *type = type_get(p->m, value_type(p->m, mask));
    const char *unused = printer_has(p, FEATURE_PRINTED_POISON_LANE) ? "poison" : "undef";
    bool is_splat = constant_is(p->m, mask, CONST_SPLAT) && !(type->flags & TYPE_SCALABLE);
    print_type(p, value_type(p->m, mask));
    put_char(p, ' ');
    if (constant_is(p->m, mask, CONST_POISON)) {
        put(p, unused);
    } else if (is_splat || constant_is(p->m, mask, CONST_AGGREGATE)) {
        for (uint32_t i = 0; i < type->count && !printer_is_full(p); i++) {
            Value lane = constant_operand(p->m, lanes, is_splat ? 0 : i);
            put(p, i ? ", " : "<");
            print_type(p, type->element);
            put_char(p, ' ');
            if (constant_is_undefined(p->m, lane))
                put(p, unused);
            else
                print_value(p, lane);
            printer_may_spill(p);
        }
        put_char(p, '>');
    } else {
        print_value(p, mask);
    }
}

static void print_expression(Printer *p, const Constant *constant) {
    const OpcodeInfo *info = &opcode_table[constant->opcode];
    uint32_t count = constant->operands.count;
    put(p, info->spelling);
    print_flags(p, constant->flags);
    if (info->syntax == SYNTAX_COMPARE)
        print_predicate(p, constant->opcode, constant->detail);
    if (constant->flags & FLAG_INRANGE) {
        count -= INRANGE_BOUNDS;
        put(p, " inrange(");
        print_value(p, constant_operand(p->m, constant, count));
        put(p, ", ");
        print_value(p, constant_operand(p->m, constant, count + 1));
        put_char(p, ')');
    }
    put(p, " (");
    if (constant->opcode == OP_GETELEMENTPTR) {
        print_type(p, constant->element_type);
        put(p, ", ");
    }
    print_operands(p, constant, count);
    if (info->syntax == SYNTAX_CAST) {
        put(p, " to ");
        print_type(p, constant->type);
    }
    put_char(p, ')');
}

static void print_ptrauth(Printer *p, const Constant *constant) {
    uint32_t count = constant->operands.count;
    while (count > PTRAUTH_LEAST_OPERANDS &&
           constant_is_zero(p->m, constant_operand(p->m, constant, count - 1)))
        count--;
    put(p, "ptrauth (");
    print_operands(p, constant, count);
    put_char(p, ')');
}

static void print_inline_asm(Printer *p, const Constant *constant) {
    static const char *const words[] = {"sideeffect ", "alignstack ", "inteldialect ", "unwind "};
    put(p, "asm ");
    for (size_t bit = 0; bit < COUNT_OF(words); bit++)
        put(p, constant->flags >> bit & 1 ? words[bit] : "");
    print_quoted(p, md_text(p->m, constant_operand(p->m, constant, 0)));
    put(p, ", ");
    print_quoted(p, md_text(p->m, constant_operand(p->m, constant, 1)));
}

/* Of a function that a fragment does not define, only the block's name or number is known. */
static void print_addressed_block(Printer *p, Value block) {
    if (md_is_number(block)) {
        put_wrapped(p, "%", md_number(p->m, block), "");
    } else if (value_kind(block) == VALUE_STRING) {
        put_char(p, '%');
        print_identifier(p, md_text(p->m, block));
    } else {
        print_value(p, block);
    }
}

static void print_constant(Printer *p, Value value) {
    const Constant *constant = value_constant(p->m, value);
    const Type *type = type_get(p->m, constant->type);
    switch (constant->kind) {
    case CONST_INT:
    case CONST_WIDE_INT:
        if (constant->type.id == ID_I1)
            put(p, constant->bits ? "true" : "false");
        else
            bigint_print(&p->out, p->m, value);
        break;
    case CONST_FLOAT:
    case CONST_WIDE_FLOAT:
        float_print(&p->out, type->kind, constant_float_bits(p->m, constant), p->release);
        break;
    case CONST_ZERO:
        print_zero(p, type);
        break;
    case CONST_UNDEF:
    case CONST_POISON:
        put(p, constant->kind == CONST_UNDEF ? "undef" : "poison");
        break;
    case CONST_UNKNOWN_PROVENANCE:
        put(p, "unknown_provenance");
        break;
    case CONST_BYTES:
        put_char(p, 'c');
        print_quoted(p, string_get(p->m, constant->bytes));
        break;
    case CONST_AGGREGATE:
        print_aggregate(p, constant, type);
        break;
    case CONST_SPLAT:
        print_splat(p, constant, type);
        break;
    case CONST_EXPR:
        print_expression(p, constant);
        break;
    case CONST_BLOCKADDRESS:
        put(p, "blockaddress(");
        print_value(p, constant_operand(p->m, constant, 0));
        put(p, ", ");
        print_addressed_block(p, constant_operand(p->m, constant, 1));
        put_char(p, ')');
        break;
    case CONST_DSO_LOCAL_EQUIVALENT:
    case CONST_NO_CFI:
        put(p, constant->kind == CONST_NO_CFI ? "no_cfi " : "dso_local_equivalent ");
        print_value(p, constant_operand(p->m, constant, 0));
        break;
    case CONST_PTRAUTH:
        print_ptrauth(p, constant);
        break;
    default:
        print_inline_asm(p, constant);
    }
}

void print_value(Printer *p, Value value) {
    if (value_is_local(value) || value_kind(value) == VALUE_GLOBAL) {
        put_char(p, value_is_local(value) ? '%' : '@');
        print_bare_name(p, value);
    } else if (value_kind(value) == VALUE_CONSTANT) {
        print_constant(p, value);
    } else {
        print_metadata(p, value);
    }
}

void print_typed(Printer *p, Value value) {
    print_type(p, value_type(p->m, value));
    put_char(p, ' ');
    print_value(p, value);
}

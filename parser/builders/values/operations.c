/* What instructions and constant expressions share: flags, predicates and result types. */
#include "parser/builders/values/operations.h"

#include "parser/advice/remedies.h"
#include "parser/builders/values/literals.h"
#include "parser/builders/values/types.h"
#include "parser/resolve/fragment.h"

#include <inttypes.h>

/* The flags that LLVM reads one by one, in the order of the table, and each at most once. */
enum { FIXED_ORDER = FLAG_REASSOC - 1 };

static uint32_t flag_mask(const Parser *p, Token word) {
    if (word.kind == TOKEN_FLAG)
        return word.row == NO_ROW ? FLAG_FAST : 1U << word.row;
    uint32_t bit = 0;
    while (!text_is(literal_text(p, word), flag_table[bit].spelling))
        bit++;
    return 1U << bit;
}

/* Fast-math flags come in any order and may repeat, but stand before `nneg`. */
static bool may_follow(uint32_t earlier, uint32_t flag) {
    if (flag & FLAG_FAST)
        return !(earlier & FLAG_NNEG);
    return !(earlier & flag) && !(flag & FIXED_ORDER && earlier > flag);
}

Flags build_flag(Parser *p, Flags flags, Token word) {
    uint32_t mask = flag_mask(p, word);
    if (!may_follow(flags.mask, mask))
        flags.irregular |= mask;
    flags.mask |= mask;
    return flags;
}

static const char *first_flag(uint32_t mask) {
    return (mask & FLAG_FAST) == FLAG_FAST ? "fast" : flag_table[__builtin_ctz(mask)].spelling;
}

static void report_foreign_flag(Parser *p, const OpcodeInfo *info, Loc loc, const char *flag) {
    Diagnostic *finding = complain_at(p, place_word(loc, flag), RULE_INSTRUCTION,
                                      "%s does not take the flag '%s'", info->spelling, flag);
    Buffer list = {0};
    for (uint32_t bit = 0; bit < FLAG_WORD_COUNT; bit++)
        if (info->flags >> bit & 1)
            buffer_format(&list, "%s%s", list.size ? ", " : "", flag_table[bit].spelling);
    diagnostic_help(finding, "remove it; %s takes %s", info->spelling,
                    list.size ? buffer_string(&list) : "no flags");
    /* The opcode may be what is wrong. */
    remedy_remove(finding, GUESS, finding->at, flag);
    buffer_free(&list);
}

/* The flags that came to an opcode later than to the language. */
static const struct {
    Opcode opcode;
    Feature feature;
    uint32_t flags;
} later_flags[] = {
    {OP_GETELEMENTPTR, FEATURE_GEP_NUW, FLAG_NUW},
    {OP_TRUNC, FEATURE_TRUNC_WRAP, FLAG_NUW | FLAG_NSW},
    {OP_UITOFP, FEATURE_UITOFP_NNEG, FLAG_NNEG},
    {OP_UITOFP, FEATURE_INT_TO_FLOAT_FAST_MATH, FLAG_FAST},
    {OP_SITOFP, FEATURE_INT_TO_FLOAT_FAST_MATH, FLAG_FAST},
    {OP_FPTRUNC, FEATURE_FLOAT_CAST_FAST_MATH, FLAG_FAST},
    {OP_FPEXT, FEATURE_FLOAT_CAST_FAST_MATH, FLAG_FAST},
};

static void refuse_later_flags(Parser *p, Feature feature, Loc loc, uint32_t mask) {
    const char *flag = first_flag(mask);
    Place at = place_word(loc, flag);
    remedy_remove(refuse_feature(p, feature, at), SURE, at, flag);
}

uint32_t flags_for(Parser *p, Opcode opcode, Loc loc, Flags flags) {
    const OpcodeInfo *info = &opcode_table[opcode];
    uint32_t mask = flags.mask & info->flags;
    if (mask != flags.mask)
        report_foreign_flag(p, info, loc, first_flag(flags.mask & ~mask));
    else if (flags.irregular && opcode != OP_GETELEMENTPTR)
        complain_at(p, place_word(loc, first_flag(flags.irregular)), RULE_INSTRUCTION,
                    "the flag '%s' is repeated, or must come earlier", first_flag(flags.irregular));
    for (size_t i = 0; i < COUNT_OF(later_flags); i++)
        if (later_flags[i].opcode == opcode && mask & later_flags[i].flags)
            refuse_later_flags(p, later_flags[i].feature, loc, mask & later_flags[i].flags);
    return mask & FLAG_INBOUNDS ? mask & ~(uint32_t)FLAG_NUSW : mask;
}

uint8_t predicate_for(Parser *p, Token opcode, Token predicate) {
    Vocabulary vocabulary = opcode.row == OP_ICMP ? WORDS_ICMP : WORDS_FCMP;
    const Word *word = literal_word(p, predicate, vocabulary, RULE_INSTRUCTION);
    return word ? (uint8_t)word->value : 0;
}

uint32_t push_index(Parser *p, Token index) {
    uint64_t number;
    Value value = literal_unsigned(p, index, UINT32_MAX, "the index", &number)
                      ? constant_integer(p->m, I32, (int64_t)number)
                      : broken_value(I32);
    return push_operand(p,
                        (Operand){.value = value, .type = I32, .loc = index.loc, .is_bare = true});
}

static TypeId no_result(Diagnostic *finding) {
    finding->at.aim = AIM_OPERAND;
    return NO_TYPE;
}

static TypeId report_no_member(Parser *p, TypeId type, Operand index, uint64_t number) {
    if (!type_is_aggregate(p->m, type))
        return no_result(fail(p, index.loc, RULE_INSTRUCTION,
                              "this index goes into %s, which is no struct or array",
                              show_type(p, type)));
    const Type *record = type_get(p->m, type);
    uint64_t count = record->kind == TYPE_STRUCT ? record->members.count : record->count;
    return no_result(fail_on_type(p, type, index.loc, RULE_INSTRUCTION,
                                  "index %" PRIu64 " is past the end of %s, which has %" PRIu64
                                  " member%s, counted from 0",
                                  number, show_type(p, type), count, count == 1 ? "" : "s"));
}

static TypeId indexed_member(Parser *p, TypeId type, uint32_t first_index) {
    for (uint32_t i = first_index; i < p->operands.count; i++) {
        if (fragment_lacks_struct(p, type))
            return type;
        Operand index = p->operands.items[i];
        uint64_t number = constant_unsigned(p->m, index.value);
        TypeId member =
            type_is_aggregate(p->m, type) ? type_member_at(p->m, type, number) : NO_TYPE;
        if (!member.id)
            return report_no_member(p, type, index, number);
        type = member;
    }
    return type;
}

static TypeId insertvalue_result(Parser *p, uint32_t mark) {
    Operand aggregate = p->operands.items[mark], value = p->operands.items[mark + 1];
    TypeId member = indexed_member(p, aggregate.type, mark + 2);
    if (!member.id)
        return NO_TYPE;
    if (member.id == value.type.id || fragment_lacks_struct(p, member))
        return aggregate.type;
    return no_result(fail(p, value.loc, RULE_TYPE_MISMATCH,
                          "the inserted value has type %s, but that member of %s has type %s",
                          show_type(p, value.type), show_type(p, aggregate.type),
                          show_type(p, member)));
}

static bool require_vector(Parser *p, Token opcode, Operand operand) {
    if (type_kind(p->m, operand.type) == TYPE_VECTOR)
        return true;
    no_result(fail(p, operand.loc, RULE_TYPE_MISMATCH,
                   "this operand of %s has type %s, expected a vector",
                   opcode_table[opcode.row].spelling, show_type(p, operand.type)));
    return false;
}

/* How many operands with a type of their own stand in the opcode's list. */
static uint32_t typed_operand_count(Opcode opcode) {
    if (opcode_table[opcode].syntax == SYNTAX_UNARY || opcode == OP_EXTRACTVALUE)
        return 1;
    bool is_ternary = opcode_table[opcode].syntax == SYNTAX_LIST && opcode != OP_EXTRACTELEMENT;
    return is_ternary ? 3 : 2;
}

TypeId operation_result(Parser *p, Token opcode, uint32_t mark) {
    const Operand *operands = p->operands.items + mark;
    uint32_t count = 0, wanted = typed_operand_count(opcode.row);
    while (mark + count < p->operands.count && !operands[count].is_bare)
        count++;
    if (count != wanted)
        fail(p, opcode.loc, RULE_SYNTAX, "this %s has %u operand%s, expected %u",
             opcode_table[opcode.row].spelling, count, count == 1 ? "" : "s", wanted);
    if (p->statement.failed)
        return NO_TYPE;
    switch (opcode.row) {
    case OP_ICMP:
    case OP_FCMP:
        return type_like(p->m, operands[0].type, I1);
    case OP_SELECT:
        return operands[1].type;
    case OP_EXTRACTELEMENT:
        return require_vector(p, opcode, operands[0]) ? type_scalar(p->m, operands[0].type)
                                                      : NO_TYPE;
    case OP_SHUFFLEVECTOR:
        if (!require_vector(p, opcode, operands[0]) || !require_vector(p, opcode, operands[2]))
            return NO_TYPE;
        return type_like(p->m, operands[2].type, type_scalar(p->m, operands[0].type));
    case OP_EXTRACTVALUE:
        return indexed_member(p, operands[0].type, mark + 1);
    case OP_INSERTVALUE:
        return insertvalue_result(p, mark);
    default:
        return operands[0].type;
    }
}

/* The member of a struct that `index` picks. */
static TypeId gep_field(Parser *p, TypeId type, Operand index) {
    Value value = index.value;
    if (type_kind(p->m, index.type) == TYPE_VECTOR &&
        !(type_get(p->m, index.type)->flags & TYPE_SCALABLE) &&
        (constant_is(p->m, value, CONST_SPLAT) || constant_is(p->m, value, CONST_ZERO)))
        value = constant_element(p->m, value, 0);
    if (!constant_is_integer(p->m, value) || value_type(p->m, value).id != ID_I32) {
        Diagnostic *finding =
            fail(p, index.loc, RULE_INSTRUCTION,
                 "this index picks a member of the struct %s, so it must be an i32 literal",
                 show_type(p, type));
        if (constant_is_integer(p->m, index.value))
            remedy_replace(diagnostic_help(finding, "write its type as 'i32'"), SURE,
                           place_token(index.loc), "i32");
        else
            diagnostic_help(finding, "only an array can be indexed by a value that is computed");
        return no_result(finding);
    }
    uint64_t number = constant_unsigned(p->m, value);
    TypeId member = type_member_at(p->m, type, number);
    return member.id ? member : report_no_member(p, type, index, number);
}

static TypeId gep_step(Parser *p, TypeId type, Operand index) {
    TypeKind kind = type_kind(p->m, type);
    if (fragment_lacks_struct(p, type))
        return type;
    if (kind == TYPE_STRUCT)
        return gep_field(p, type, index);
    if (kind == TYPE_ARRAY || kind == TYPE_VECTOR)
        return type_get(p->m, type)->element;
    Diagnostic *finding =
        fail(p, index.loc, RULE_INSTRUCTION, "this index goes into %s, which has no elements",
             show_type(p, type));
    diagnostic_help(finding,
                    "the first index steps over the pointer, and each further one goes one "
                    "level into the type written first");
    return no_result(finding);
}

/* The result so far, widened to a vector if `index` is one. */
static TypeId gep_widened(Parser *p, TypeId result, Operand index) {
    if (type_kind(p->m, type_scalar(p->m, index.type)) != TYPE_INTEGER)
        return no_result(fail(p, index.loc, RULE_TYPE_MISMATCH,
                              "this index of getelementptr has type %s, expected an integer",
                              show_type(p, index.type)));
    if (type_kind(p->m, index.type) != TYPE_VECTOR)
        return result;
    if (type_kind(p->m, result) != TYPE_VECTOR || type_same_shape(p->m, result, index.type))
        return type_like(p->m, index.type, type_scalar(p->m, result));
    return no_result(fail(p, index.loc, RULE_TYPE_MISMATCH,
                          "this index has type %s, but an earlier operand has the length of %s",
                          show_type(p, index.type), show_type(p, result)));
}

TypeId gep_result(Parser *p, TypeAt element, uint32_t mark) {
    Operand base = p->operands.items[mark];
    if (p->statement.failed)
        return NO_TYPE;
    if (type_kind(p->m, type_scalar(p->m, base.type)) != TYPE_POINTER)
        return no_result(fail(p, base.loc, RULE_TYPE_MISMATCH,
                              "the base of getelementptr has type %s, expected a pointer",
                              show_type(p, base.type)));
    if (element.id.id == TYPE_VOID || p->operands.count > mark + 1)
        if (!require_sized(p, element, "getelementptr"))
            return NO_TYPE;
    TypeId result = base.type, reached = element.id;
    for (uint32_t i = mark + 1; result.id && reached.id && i < p->operands.count; i++) {
        result = gep_widened(p, result, p->operands.items[i]);
        if (result.id && i > mark + 1)
            reached = gep_step(p, reached, p->operands.items[i]);
    }
    return reached.id ? result : NO_TYPE;
}

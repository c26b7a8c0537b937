/* Terms, and the constants that they become once their type is known. */
#include "parser/builders/values/constants.h"

#include "parser/advice/remedies.h"
#include "parser/builders/bodies/locals.h"
#include "parser/builders/globals/global_names.h"
#include "parser/builders/values/literals.h"
#include "parser/builders/values/numbers.h"
#include "parser/builders/values/strings.h"
#include "parser/resolve/fragment.h"

#include <inttypes.h>

static Token term_make(unsigned kind, Token first, uint32_t part) {
    return (Token){.kind = (uint8_t)kind, .loc = first.loc, .parts = {part}};
}

Token typed_term(Value value, Token keyword) {
    Token term = term_make(TERM_TYPED, keyword, value.id);
    term.row = keyword.row;
    return term;
}

Token build_string_term(Parser *p, Token keyword, Token string) {
    return term_make(TERM_STRING, keyword, literal_string(p, string).id);
}

Token build_list_term(Parser *p, unsigned kind, Token open, uint32_t mark) {
    Token term = term_make(kind, open, mark);
    term.parts[1] = p->operands.count - mark;
    return term;
}

bool require_constant(Parser *p, Operand operand, const char *what) {
    if (value_is_constant(operand.value) && !constant_is(p->m, operand.value, CONST_INLINE_ASM))
        return true;
    p->statement.failed = true;
    if (operand_is_broken(operand))
        return false;
    Diagnostic *finding = fail(p, operand.loc, RULE_CONSTANT, "%s must be a constant", what);
    finding->at.aim = AIM_OPERAND;
    if (p->body.is_open)
        diagnostic_help(finding, "compute such a value with instructions, such as insertvalue, "
                                 "insertelement or getelementptr");
    return false;
}

Token build_splat_term(Parser *p, Token keyword, Operand lane) {

    if (!require_constant(p, lane, "the operand of splat"))
        return typed_term(broken_value(NO_TYPE), keyword);
    return term_make(TERM_SPLAT, keyword, lane.value.id);
}

Token build_function_term(Parser *p, Token keyword, Token function, Token label) {
    Token term = term_make(TERM_FUNCTION, keyword, push_token_pair(p, function, label));
    if (keyword.kind == TOKEN_BLOCKADDRESS)
        term.row = CONST_BLOCKADDRESS;
    else
        term.row = keyword.kind == TOKEN_NO_CFI ? CONST_NO_CFI : CONST_DSO_LOCAL_EQUIVALENT;
    return term;
}

uint32_t build_asm_flag(Parser *p, uint32_t flags, Token word, uint32_t flag) {
    if (flags >= flag)
        complain(p, word.loc, RULE_INLINE_ASM,
                 "'%s' is out of place: the order is sideeffect, alignstack, inteldialect, unwind",
                 show_token(p, word.loc));
    return flags | flag;
}

Token build_asm_term(Parser *p, Token keyword, uint32_t flags, Token code, Token constraints) {
    Token term = term_make(TERM_ASM, keyword, literal_string(p, code).id);
    term.parts[1] = literal_string(p, constraints).id;
    term.row = (uint16_t)flags;
    return term;
}

/* `what` is a word or sort of constant, and `suits` the types that it is for. */
static Value refuse(Parser *p, TypeId type, Token term, const char *what, const char *suits) {
    Diagnostic *finding =
        fail_on_type(p, type, term.loc, RULE_CONSTANT, "%s is for %s, but the type is %s", what,
                     suits, show_type(p, type));
    TypeKind kind = type_kind(p->m, type);
    bool is_number = term.kind == TOKEN_TRUE || term.kind == TOKEN_FALSE || term.kind == TOKEN_NULL;
    if (kind == TYPE_INTEGER && is_number) {
        int number = term.kind == TOKEN_TRUE;
        diagnostic_help(finding, "write %d", number);
        remedy_replace(finding, term.kind == TOKEN_NULL ? GUESS : SURE, place_token(term.loc), "%d",
                       number);
    } else if (kind == TYPE_ARRAY && term.kind == TERM_STRUCT) {
        diagnostic_help(finding, "the elements of an array stand in '[...]'");
    } else if (kind == TYPE_STRUCT && term.kind == TERM_ARRAY && !finding->help) {
        diagnostic_help(finding, "the members of a struct stand in '{...}'");
    }
    return broken_value(type);
}

static bool has_placeholder(Parser *p, TypeId type, bool is_zero) {
    TypeKind kind = type_kind(p->m, type);
    if (is_zero && kind == TYPE_TARGET) {
        type_measure(p->m, type);
        return type_has_trait(p->m, type, TRAIT_ZERO_TARGET);
    }
    return type_is_first_class(p->m, type) && kind != TYPE_LABEL && kind != TYPE_METADATA;
}

/* zeroinitializer, undef or poison. */
static Value apply_placeholder(Parser *p, TypeId type, Token term) {
    bool is_zero = term.kind == TOKEN_ZEROINITIALIZER;
    if (!has_placeholder(p, type, is_zero)) {
        fail_on_type(p, type, term.loc, RULE_CONSTANT, "there is no %s of type %s",
                     show_token(p, term.loc), show_type(p, type));
        return broken_value(type);
    }
    if (is_zero)
        return constant_zero(p->m, type);
    return constant_simple(p->m, term.kind == TOKEN_UNDEF ? CONST_UNDEF : CONST_POISON, type);
}

static Value apply_unknown_provenance(Parser *p, TypeId type, Token term) {
    if (!require_feature(p, FEATURE_UNKNOWN_PROVENANCE, term.loc))
        return broken_value(type);
    if (type_kind(p->m, type) == TYPE_POINTER)
        return constant_simple(p->m, CONST_UNKNOWN_PROVENANCE, type);
    fail(p, term.loc, RULE_PROV_UNKNOWN_TYPE,
         "unknown_provenance has type %s, expected a scalar pointer", show_type(p, type));
    return broken_value(type);
}

static Value apply_typed(Parser *p, TypeId type, Token term) {
    Value value = {term.parts[0]};
    if (value_kind(value) == VALUE_BROKEN)
        return broken_value(type);
    if (value_type(p->m, value).id == type.id)
        return value;
    fail_on_type(p, type, term.loc, RULE_TYPE_MISMATCH,
                 "this %s has type %s, but the type written for it is %s", show_token(p, term.loc),
                 show_type(p, value_type(p->m, value)), show_type(p, type));
    return broken_value(type);
}

static void offer_lanes(Parser *p, Diagnostic *finding, const Type *vector, Token term) {
    enum { MOST_LANES = 64 };
    Place whole = word_with_arguments(p, term.loc);
    Text lane = {p->m->source->bytes + whole.loc, whole.end - whole.loc};
    text_split(&lane, '(');
    if (!lane.bytes || vector->kind != TYPE_VECTOR || vector->flags & TYPE_SCALABLE ||
        vector->count > MOST_LANES)
        return;
    lane = text_trim((Text){lane.bytes, lane.size - 1});
    Buffer list = {0};
    for (uint64_t i = 0; i < vector->count; i++)
        buffer_format(&list, "%s%.*s", i ? ", " : "", (int)lane.size, lane.bytes);
    fix_edit(diagnostic_fix(finding, "list every lane"), SPLICE_REPLACE, whole, "<%s>",
             buffer_string(&list));
    buffer_free(&list);
}

static Value apply_splat(Parser *p, TypeId type, Token term) {
    Value lane = {term.parts[0]};
    Diagnostic *refusal = refuse_feature(p, FEATURE_SPLAT, place_token(term.loc));
    if (refusal)
        offer_lanes(p, refusal, type_get(p->m, type), term);
    if (type_kind(p->m, type) != TYPE_VECTOR)
        return refuse(p, type, term, "splat", "vectors");
    if (value_type(p->m, lane).id == type_scalar(p->m, type).id)
        return constant_splat(p->m, type, lane);
    fail(p, term.loc, RULE_TYPE_MISMATCH,
         "this splat repeats a value of type %s, but the type is %s",
         show_type(p, value_type(p->m, lane)), show_type(p, type));
    return broken_value(type);
}

static bool list_suits(const Type *type, unsigned term_kind) {
    switch (term_kind) {
    case TERM_ARRAY:
        return type->kind == TYPE_ARRAY;
    case TERM_VECTOR:
        return type->kind == TYPE_VECTOR && !(type->flags & TYPE_SCALABLE);
    default:
        return type->kind == TYPE_STRUCT &&
               !(type->flags & TYPE_PACKED) == (term_kind == TERM_STRUCT);
    }
}

/* Pushes the elements on Parser.values, or returns false after an error. */
static bool gather_elements(Parser *p, TypeId type, Span list) {
    FOR_SPAN (i, list) {
        Operand element = p->operands.items[i];
        if (!require_constant(p, element, "an element of a constant aggregate"))
            return false;
        TypeId wanted = type_member_at(p->m, type, i - list.first);
        if (element.type.id != wanted.id) {
            fail_on_type(p, wanted, element.loc, RULE_TYPE_MISMATCH,
                         "this element has type %s, but %s has %s there",
                         show_type(p, element.type), show_type(p, type), show_type(p, wanted))
                ->at.aim = AIM_OPERAND;
            return false;
        }
        push_value(p, element.value);
    }
    return true;
}

static Value apply_list(Parser *p, TypeId type, Token term) {
    static const char *const brackets[] = {"'[...]'", "'<...>'", "'{...}'", "'<{...}>'"};
    static const char *const sorts[] = {"arrays", "vectors of fixed length",
                                        "structs that are not packed", "packed structs"};
    const Type *record = type_get(p->m, type);
    Span list = {term.parts[0], term.parts[1]};
    if (fragment_lacks_struct(p, type))
        return fragment_struct_constant(p, type, list);
    if (!list_suits(record, term.kind))
        return refuse(p, type, term, brackets[term.kind - TERM_ARRAY],
                      sorts[term.kind - TERM_ARRAY]);
    uint64_t length = record->kind == TYPE_STRUCT ? record->members.count : record->count;
    if (length != list.count) {
        Diagnostic *finding = fail_on_type(
            p, type, term.loc, RULE_CONSTANT, "this constant has %u element%s, but %s has %" PRIu64,
            list.count, list.count == 1 ? "" : "s", show_type(p, type), length);
        if (list.count < length)
            diagnostic_help(
                finding,
                "nothing is filled in: list every element, or write 'zeroinitializer' for all");
        return broken_value(type);
    }
    if (term.kind == TERM_ARRAY && !list.count) /* as in LLVM: print/constants/aggregates.ll */
        return constant_simple(p->m, CONST_POISON, type);
    uint32_t mark = p->values.count;
    Value value =
        gather_elements(p, type, list)
            ? constant_aggregate(p->m, type, list.count ? p->values.items + mark : NULL, list.count)
            : broken_value(type);
    p->values.count = mark;
    return value;
}

static Value apply_function_term(Parser *p, TypeId type, Token term) {
    Token name = p->tokens.items[term.parts[0]], label = p->tokens.items[term.parts[0] + 1];
    if (p->tokens.count == term.parts[0] + 2)
        p->tokens.count -= 2;
    Value operands[] = {global_reference(p, type, name), NO_VALUE};
    Constant shape = {.kind = (uint8_t)term.row, .type = type};
    if (value_kind(operands[0]) == VALUE_BROKEN)
        return operands[0];
    if (!label.kind)
        return constant_with_operands(p->m, shape, operands, 1);
    /* Until the end of the module, the label's name stands in for the block. */
    Symbol symbol = literal_symbol(p, label);
    operands[1] =
        symbol.numbered ? md_from_number(p->m, symbol.id) : value_make(VALUE_STRING, symbol.id);
    Value value = constant_with_operands(p->m, shape, operands, 2);
    vector_push(&p->scope.block_references,
                (BlockReference){operands[0], symbol, label.loc, false, value_index(value)});
    const Global *function = value_function(p->m, operands[0]);
    if (symbol.numbered && function && function->blocks.count)
        diagnostic_help(complain(p, label.loc, RULE_CONSTANT,
                                 "LLVM cannot find a numbered block of a function that has ended"),
                        "give the block a name");
    return value;
}

static Value apply_term(Parser *p, TypeAt written, Token term) {
    TypeId type = written.id;
    switch (term.kind) {
    case TOKEN_INTEGER:
        return build_integer(p, type, term);
    case TOKEN_FLOAT:
        return build_float(p, type, term);
    case TOKEN_GLOBAL:
        return global_reference(p, type, term);
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return type.id == ID_I1 ? constant_integer(p->m, I1, term.kind == TOKEN_TRUE)
                                : refuse(p, type, term, show_token(p, term.loc), "i1");
    case TOKEN_NULL:
        return type_kind(p->m, type) == TYPE_POINTER ? constant_zero(p->m, type)
                                                     : refuse(p, type, term, "null", "pointers");
    case TOKEN_NONE:
        return type.id == TYPE_TOKEN ? constant_zero(p->m, type)
                                     : refuse(p, type, term, "none", "tokens");
    case TOKEN_UNDEF:
    case TOKEN_POISON:
    case TOKEN_ZEROINITIALIZER:
        return apply_placeholder(p, type, term);
    case TOKEN_UNKNOWN_PROVENANCE:
        return apply_unknown_provenance(p, type, term);
    case TERM_TYPED:
        return apply_typed(p, type, term);
    case TERM_STRING:
        return build_string(p, written, term);
    case TERM_SPLAT:
        return apply_splat(p, type, term);
    case TERM_FUNCTION:
        return apply_function_term(p, type, term);
    case TERM_ASM:
        fail(p, term.loc, RULE_INLINE_ASM, "inline asm can only be called, not used as a value");
        return broken_value(type);
    default:
        return apply_list(p, type, term);
    }
}

Operand build_operand(Parser *p, TypeAt type, Token term) {
    if (term.kind == TOKEN_LOCAL)
        return build_local(p, type, term);
    Value value = type.id.id ? apply_term(p, type, term) : broken_value(NO_TYPE);
    bool is_list = term.kind >= TERM_ARRAY && term.kind <= TERM_PACKED;
    if (is_list && p->operands.count == term.parts[0] + term.parts[1])
        p->operands.count = term.parts[0];
    return (Operand){.value = value, .type = type.id, .loc = type.loc};
}

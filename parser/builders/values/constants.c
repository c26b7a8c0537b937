/* Terms, and the constants that they become once their type is known. */
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"
#include "parser/resolve/fragment.h"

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
    if (validate_is_constant(VALIDATOR(p), operand, what))
        return true;
    if (p->body.is_open && !operand_is_broken(operand))
        diagnostic_help(&vector_last(&p->diagnostics->list),
                        "compute such a value with instructions, such as insertvalue, "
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
    bool is_no_cfi = keyword.kind == TOKEN_NO_CFI;
    if (keyword.kind == TOKEN_BLOCKADDRESS) {
        term.row = CONST_BLOCKADDRESS;
    } else {
        term.row = is_no_cfi ? CONST_NO_CFI : CONST_DSO_LOCAL_EQUIVALENT;
        require_feature(p, is_no_cfi ? FEATURE_NO_CFI : FEATURE_DSO_LOCAL_EQUIVALENT, keyword.loc);
    }
    return term;
}

uint32_t build_asm_flag(Parser *p, uint32_t flags, Token word, uint32_t flag) {
    if (flags >= flag)
        parser_report(
            p, word.loc, RULE_INLINE_ASM,
            "'%s' is out of place: the order is sideeffect, alignstack, inteldialect, unwind",
            show_token(p, word.loc));
    if (flag == ASM_UNWIND)
        require_feature(p, FEATURE_UNWINDING_ASM, word.loc);
    return flags | flag;
}

Token build_asm_term(Parser *p, Token keyword, uint32_t flags, Token code, Token constraints) {
    Token term = term_make(TERM_ASM, keyword, literal_string(p, code).id);
    term.parts[1] = literal_string(p, constraints).id;
    term.row = (uint16_t)flags;
    return term;
}

/* `what` is a word or kind of constant, and `suits` the types that it is for. */
static Value refuse(Parser *p, TypeId type, Token term, const char *what, const char *suits) {
    Diagnostic *diagnostic =
        parser_fail_on_type(p, type, term.loc, RULE_CONSTANT, "%s is for %s, but the type is %s",
                            what, suits, show_type(p, type));
    TypeKind kind = type_kind(p->m, type);
    bool is_number = term.kind == TOKEN_TRUE || term.kind == TOKEN_FALSE || term.kind == TOKEN_NULL;
    if (kind == TYPE_INTEGER && is_number) {
        int number = term.kind == TOKEN_TRUE;
        diagnostic_help(diagnostic, "write %d", number);
        fixit_replace(diagnostic, term.kind == TOKEN_NULL ? GUESS : SURE, range_token(term.loc),
                      "%d", number);
    } else if (kind == TYPE_ARRAY && term.kind == TERM_STRUCT) {
        diagnostic_help(diagnostic, "the elements of an array are written in '[...]'");
    } else if (kind == TYPE_STRUCT && term.kind == TERM_ARRAY && !diagnostic->help) {
        diagnostic_help(diagnostic, "the members of a struct are written in '{...}'");
    }
    return broken_value(type);
}

static Value apply_simple(Parser *p, ConstantKind kind, TypeId type, Token term) {
    if (!validate_simple_constant(VALIDATOR(p), kind, (TypeAt){type, term.loc}))
        return broken_value(type);
    return kind == CONST_ZERO ? constant_zero(p->m, type) : constant_simple(p->m, kind, type);
}

static Value apply_typed(Parser *p, TypeId type, Token term) {
    Value value = {term.parts[0]};
    if (value_kind(value) == VALUE_BROKEN)
        return broken_value(type);
    if (value_type(p->m, value).id == type.id)
        return value;
    parser_fail_on_type(p, type, term.loc, RULE_TYPE_MISMATCH,
                        "this %s has type %s, but the type written for it is %s",
                        show_token(p, term.loc), show_type(p, value_type(p->m, value)),
                        show_type(p, type));
    return broken_value(type);
}

static void offer_lanes(Parser *p, Diagnostic *diagnostic, const Type *vector, Token term) {
    enum { MOST_LANES = 64 };
    SourceRange whole = word_with_arguments(p, term.loc);
    Text lane = {p->m->source->bytes + whole.loc, whole.end - whole.loc};
    text_split(&lane, '(');
    if (!lane.bytes || vector->kind != TYPE_VECTOR || vector->flags & TYPE_SCALABLE ||
        vector->count > MOST_LANES)
        return;
    lane = text_trim((Text){lane.bytes, lane.size - 1});
    Buffer list = {0};
    for (uint64_t i = 0; i < vector->count; i++)
        buffer_format(&list, "%s%.*s", i ? ", " : "", (int)lane.size, lane.bytes);
    fix_edit(diagnostic_fix(diagnostic, "list every lane"), SPLICE_REPLACE, whole, "<%s>",
             buffer_string(&list));
    buffer_free(&list);
}

static Value apply_splat(Parser *p, TypeId type, Token term) {
    Value lane = {term.parts[0]};
    Diagnostic *refusal = refuse_feature(p, FEATURE_SPLAT, range_token(term.loc));
    if (refusal)
        offer_lanes(p, refusal, type_get(p->m, type), term);
    if (type_kind(p->m, type) != TYPE_VECTOR)
        return refuse(p, type, term, "splat", "vectors");
    return validate_splat(VALIDATOR(p), (TypeAt){type, term.loc}, lane)
               ? constant_splat(p->m, type, lane)
               : broken_value(type);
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
        if (!require_constant(p, element, "an element of a constant aggregate") ||
            !validate_element(VALIDATOR(p), type, i - list.first, element))
            return false;
        push_value(p, element.value);
    }
    return true;
}

static Value apply_list(Parser *p, TypeId type, Token term) {
    static const char *const brackets[] = {"'[...]'", "'<...>'", "'{...}'", "'<{...}>'"};
    static const char *const kinds[] = {"arrays", "vectors of fixed length",
                                        "structs that are not packed", "packed structs"};
    const Type *record = type_get(p->m, type);
    Span list = {term.parts[0], term.parts[1]};
    if (is_unknown_struct(p->m, p->scope.is_fragment, type))
        return fragment_struct_constant(p, type, list, term.kind > TERM_STRUCT);
    if (!list_suits(record, term.kind))
        return refuse(p, type, term, brackets[term.kind - TERM_ARRAY],
                      kinds[term.kind - TERM_ARRAY]);
    if (!validate_element_count(VALIDATOR(p), (TypeAt){type, term.loc}, list.count))
        return broken_value(type);
    if (term.kind == TERM_ARRAY && !list.count) /* as in LLVM: print/constants/aggregates.ll */
        return constant_simple(
            p->m,
            release_has(p->m->release, FEATURE_EMPTY_ARRAY_IS_POISON) ? CONST_POISON : CONST_UNDEF,
            type);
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
    /* A typed blockaddress does not have its function's type, and is checked at the end. */
    Value operands[] = {label.kind && p->m->has_typed_pointers ? untyped_global_reference(p, name)
                                                               : global_reference(p, type, name),
                        NO_VALUE};
    Constant shape = {.kind = (uint8_t)term.row, .type = type};
    if (value_kind(operands[0]) == VALUE_BROKEN)
        return operands[0];
    if (!label.kind)
        return constant_with_operands(p->m, shape, operands, 1);
    /* Until the end of the module, the label's name is a placeholder for the block. */
    Symbol symbol = literal_symbol(p, label);
    operands[1] =
        symbol.numbered ? md_from_number(p->m, symbol.id) : value_make(VALUE_STRING, symbol.id);
    Value value = constant_with_operands(p->m, shape, operands, 2);
    vector_push(&p->scope.block_references,
                (BlockReference){operands[0], symbol, label.loc, false, value_index(value)});
    const Global *function = value_function(p->m, operands[0]);
    if (symbol.numbered && function && function->blocks.count)
        diagnostic_help(
            parser_report(p, label.loc, RULE_CONSTANT,
                          "LLVM cannot find a numbered block of a function that has ended"),
            "give the block a name");
    return value;
}

NEVER_INLINE static Value apply_term(Parser *p, TypeAt written, Token term) {
    TypeId type = written.id;
    switch (term.kind) {
    case TOKEN_FLOAT:
        return build_float(p, type, term);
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
        return apply_simple(p, CONST_UNDEF, type, term);
    case TOKEN_POISON:
        return apply_simple(p, CONST_POISON, type, term);
    case TOKEN_ZEROINITIALIZER:
        return apply_simple(p, CONST_ZERO, type, term);
    case TOKEN_UNKNOWN_PROVENANCE:
        return apply_simple(p, CONST_UNKNOWN_PROVENANCE, type, term);
    case TERM_TYPED:
        if (p->scope.is_fragment)
            term.parts[0] = fragment_retype(p, (Value){term.parts[0]}, type).id;
        return apply_typed(p, type, term);
    case TERM_STRING:
        return build_string(p, written, term);
    case TERM_SPLAT:
        return apply_splat(p, type, term);
    case TERM_FUNCTION:
        return apply_function_term(p, type, term);
    case TERM_ASM:
        parser_fail(p, term.loc, RULE_INLINE_ASM,
                    "inline asm can only be called, not used as a value");
        return broken_value(type);
    default:
        return apply_list(p, type, term);
    }
}

Operand build_operand(Parser *p, TypeAt type, Token term) {
    if (term.kind == TOKEN_LOCAL)
        return build_local(p, type, &term);
    if (type.id.id && (term.kind == TOKEN_INTEGER || term.kind == TOKEN_GLOBAL)) {
        Value value = term.kind == TOKEN_INTEGER ? build_integer(p, type.id, term)
                                                 : global_reference(p, type.id, term);
        return (Operand){.value = value, .type = type.id, .loc = type.loc};
    }
    Value value = type.id.id ? apply_term(p, type, term) : broken_value(NO_TYPE);
    bool is_list = term.kind >= TERM_ARRAY && term.kind <= TERM_PACKED;
    if (is_list && p->operands.count == term.parts[0] + term.parts[1])
        p->operands.count = term.parts[0];
    return (Operand){.value = value, .type = type.id, .loc = type.loc};
}

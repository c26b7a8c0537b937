/* The fields of specialised nodes, filled from md_fields.def. While a node is read, each of its
 * fields has its place on the `values` stack. */
#include "parser/builders/metadata/fields.h"

#include "parser/advice/remedies.h"
#include "parser/builders/metadata/metadata.h"
#include "parser/builders/values/literals.h"

static Value *field_of(Parser *p, Draft draft, uint32_t place) {
    return &p->values.items[draft.mark + place];
}

static bool has_field(Draft draft, uint32_t place) {
    return draft.seen >> place & 1;
}

static Draft broken_draft(Parser *p, Draft draft) {
    p->statement.failed = true;
    draft.kind = MD_BROKEN;
    return draft;
}

static void report_unknown_node(Parser *p, Token open) {
    Nearest nearest = nearest_start(literal_text(p, open));
    for (uint32_t kind = 0; kind < NODE_KIND_COUNT; kind++)
        if (node_table[kind].spelling)
            nearest_offer(&nearest, text_of(node_table[kind].spelling));
    suggest(
        p,
        fail(p, open.loc, RULE_METADATA, "%s is no kind of metadata node", show_token(p, open.loc)),
        "!", &nearest);
}

Draft open_fields(Parser *p, Token open) {
    Draft draft = {.kind = (uint8_t)open.row, .mark = p->values.count, .loc = open.loc};
    if (open.row == NO_ROW) {
        report_unknown_node(p, open);
        return broken_draft(p, draft);
    }
    vector_reserve(&p->values, NODE_MAX_FIELDS);
    memory_clear_few(field_of(p, draft, 0), NODE_MAX_FIELDS * sizeof(Value));
    p->values.count += node_table[draft.kind].field_count;
    return draft;
}

Token build_metadata_term(Parser *p, Operand metadata) {
    return (Token){
        .kind = TERM_METADATA, .loc = metadata.loc, .parts = {node_element(p, metadata).id}};
}

/* Neither DIFlagZero nor DISPFlagZero is read, although the tables of both have one. */
static const Word *flag_word(Parser *p, Token word, Vocabulary vocabulary) {
    const Word *found = literal_word(p, word, vocabulary, RULE_METADATA);
    if (found && !found->value)
        diagnostic_help(
            complain(p, word.loc, RULE_METADATA, "LLVM does not read %s", found->spelling),
            "write 0");
    return found && found->value ? found : NULL;
}

static Token add_flag_part(Parser *p, Token flags, Token part) {
    uint64_t number = 0;
    if (part.kind == TOKEN_INTEGER) {
        literal_unsigned(p, part, UINT32_MAX, "the flag", &number);
    } else {
        if (flags.row == NO_ROW)
            flags.row =
                text_starts_with(literal_text(p, part), "DISP") ? WORDS_SP_FLAG : WORDS_DI_FLAG;
        const Word *word = flag_word(p, part, flags.row);
        p->statement.failed |= !word;
        number = word ? word->value : 0;
    }
    flags.number |= number;
    return flags;
}

Token build_flags_term(Parser *p, Token left, Token right) {
    if (left.kind != TERM_FLAGS)
        left = add_flag_part(p, (Token){.kind = TERM_FLAGS, .row = NO_ROW, .loc = left.loc}, left);
    return add_flag_part(p, left, right);
}

/* The sorts of value that a field can take. */
enum {
    TAKES_UNSIGNED = 1 << 0,
    TAKES_SIGNED = 1 << 1,
    TAKES_BOOL = 1 << 2,
    TAKES_STRING = 1 << 3,
    TAKES_METADATA = 1 << 4,
    TAKES_NULL = 1 << 5,
    KEEPS_ZERO = 1 << 6, /* 0, or the empty string, differs from absence */
    TAKES_ANY_NODE = TAKES_METADATA | TAKES_NULL,
};

typedef struct {
    uint8_t takes;
    uint64_t most;
    const char *wanted; /* NULL if its vocabulary describes it */
} FieldRule;

static const FieldRule field_rules[] = {
    [FIELD_BOOL] = {TAKES_BOOL, 0, "'true' or 'false'"},
    [FIELD_U3] = {TAKES_UNSIGNED, 7, "a number"},
    [FIELD_U8] = {TAKES_UNSIGNED, UINT8_MAX, "a number"},
    [FIELD_U16] = {TAKES_UNSIGNED, UINT16_MAX, "a number"},
    [FIELD_U32] = {TAKES_UNSIGNED, UINT32_MAX, "a number"},
    [FIELD_U64] = {TAKES_UNSIGNED, UINT64_MAX, "a number"},
    [FIELD_I32] = {TAKES_SIGNED, INT32_MAX, "a number"},
    [FIELD_FLAGS] = {TAKES_UNSIGNED, UINT32_MAX, NULL},
    [FIELD_SP_FLAGS] = {TAKES_UNSIGNED, UINT32_MAX, NULL},
    [FIELD_TAG] = {TAKES_UNSIGNED, UINT16_MAX, NULL},
    [FIELD_ATE] = {TAKES_UNSIGNED, UINT8_MAX, NULL},
    [FIELD_LANG] = {TAKES_UNSIGNED, UINT16_MAX, NULL},
    [FIELD_LNAME] = {TAKES_UNSIGNED | KEEPS_ZERO, UINT32_MAX, NULL},
    [FIELD_DIALECT] = {TAKES_UNSIGNED, DW_LLVM_LANG_DIALECT_tile, NULL},
    [FIELD_CC] = {TAKES_UNSIGNED, UINT8_MAX, NULL},
    [FIELD_VIRTUALITY] = {TAKES_UNSIGNED, DW_VIRTUALITY_pure_virtual, NULL},
    [FIELD_MACINFO] = {TAKES_UNSIGNED, UINT8_MAX, NULL},
    [FIELD_EMISSION] = {TAKES_UNSIGNED, EMISSION_DIRECTIVES, NULL},
    [FIELD_NAME_TABLE] = {TAKES_UNSIGNED, NAME_TABLE_APPLE, NULL},
    [FIELD_CHECKSUM] = {0, 0, NULL},
    [FIELD_FIXED_POINT] = {TAKES_UNSIGNED, FIXED_POINT_RATIONAL, NULL},
    [FIELD_SIZE] = {TAKES_UNSIGNED | TAKES_ANY_NODE, UINT64_MAX, "a number or a node"},
    [FIELD_MAYBE_U32] = {TAKES_UNSIGNED | KEEPS_ZERO, UINT32_MAX, "a number"},
    [FIELD_ENUM_KIND] = {TAKES_UNSIGNED | KEEPS_ZERO, DW_APPLE_ENUM_KIND_Open, NULL},
    [FIELD_BOUND] = {TAKES_SIGNED | TAKES_ANY_NODE | KEEPS_ZERO, INT64_MAX, "a number or a node"},
    [FIELD_STRING] = {TAKES_STRING, 0, "a string"},
    [FIELD_NAME] = {TAKES_STRING, 0, "a string that is not empty"},
    [FIELD_MAYBE_STRING] = {TAKES_STRING | KEEPS_ZERO, 0, "a string"},
    [FIELD_NODE] = {TAKES_ANY_NODE, 0, "a node such as !0, or 'null'"},
    [FIELD_NONNULL] = {TAKES_METADATA, 0, "a node such as !0"},
    [FIELD_EXPRESSION_BOUND] = {TAKES_SIGNED | TAKES_ANY_NODE | KEEPS_ZERO, INT64_MAX,
                                "a number or a node"},
    [FIELD_REST] = {0, 0, "a list in braces"},
    [FIELD_ANY_INTEGER] = {0, 0, "an integer"},
};

static Value refuse_value(Parser *p, const FieldInfo *field, Token term) {
    const char *wanted = field_rules[field->kind].wanted;
    fail(p, term.loc, RULE_METADATA, "'%s:' is given %s, expected %s", field->spelling,
         show_token(p, term.loc),
         wanted ? wanted : vocabulary_description(field_vocabulary(field->kind)));
    return NO_VALUE;
}

static Value number_value(Parser *p, const FieldInfo *field, uint64_t number) {
    return number || field_rules[field->kind].takes & KEEPS_ZERO ? md_from_number(p->m, number)
                                                                 : NO_VALUE;
}

static Value any_integer(Parser *p, Token literal) {
    mpz_t number;
    mpz_init(number);
    literal_big_integer(p, literal, number);
    TypeId type = bigint_signed_bits(number) <= 64 ? I64 : type_integer(p->m, TYPE_MAX_BITS);
    Value value = bigint_to_constant(p->m, type, number);
    mpz_clear(number);
    return value;
}

/* Unlike other bounds it cannot be null, and its least value is -1, for "unknown". */
static bool is_subrange_count(const FieldInfo *field) {
    return field == &node_table[MD_SUBRANGE].fields[DI_SUBRANGE_COUNT];
}

static Value constant_expression(Parser *p, Value number, Loc loc) {
    Value operands[] = {md_from_number(p->m, DW_OP_consts), number};
    return node_intern(p->m, MD_EXPRESSION, operands, COUNT_OF(operands), loc);
}

/* An expression that is printed as a number is held as that number would be. */
static Value expression_bound(Parser *p, Value value) {
    enum { OPERATION, CONSTANT, NEXT_OPERATION };
    const Node *bound = md_node_of(p->m, value, MD_EXPRESSION);
    if (bound && !bound->is_numbered && bound->operands.count == NEXT_OPERATION + 1 &&
        node_number(p->m, bound, OPERATION) == DW_OP_consts &&
        node_number(p->m, bound, NEXT_OPERATION) == DW_OP_stack_value)
        return constant_expression(p, node_operand(p->m, bound, CONSTANT), bound->loc);
    return value;
}

static Value signed_value(Parser *p, const FieldInfo *field, Token literal) {
    int64_t number, most = (int64_t)field_rules[field->kind].most;
    literal_signed(p, literal, is_subrange_count(field) ? -1 : -most - 1, most, field->spelling,
                   &number);
    Value value = number_value(p, field, (uint64_t)number);
    if (field->kind != FIELD_EXPRESSION_BOUND)
        return value;
    return constant_expression(p, value, literal.loc);
}

static Value integer_value(Parser *p, const FieldInfo *field, Token literal) {
    const FieldRule *rule = &field_rules[field->kind];
    uint64_t number = literal.number;
    if (rule->takes & TAKES_UNSIGNED) {
        if (literal.form || number > rule->most)
            literal_unsigned(p, literal, rule->most, field->spelling, &number);
        if (field->kind == FIELD_NAME_TABLE && number == NAME_TABLE_APPLE)
            require_feature(p, FEATURE_APPLE_NAME_TABLE, literal.loc);
        if (number || field->kind != FIELD_DIALECT) /* no dialect has the number 0 */
            return number_value(p, field, number);
    }
    if (rule->takes & TAKES_SIGNED)
        return signed_value(p, field, literal);
    return field->kind == FIELD_ANY_INTEGER ? any_integer(p, literal)
                                            : refuse_value(p, field, literal);
}

static Value word_value(Parser *p, const FieldInfo *field, Token term) {
    unsigned vocabulary = field_vocabulary(field->kind);
    bool is_flags = field->kind == FIELD_FLAGS || field->kind == FIELD_SP_FLAGS;
    if (term.kind == TERM_FLAGS)
        return is_flags && (term.row == vocabulary || term.row == NO_ROW)
                   ? number_value(p, field, term.number)
                   : refuse_value(p, field, term);
    if (vocabulary == VOCABULARY_COUNT)
        return refuse_value(p, field, term);
    const Word *word = is_flags ? flag_word(p, term, vocabulary)
                                : literal_word(p, term, vocabulary, RULE_METADATA);
    p->statement.failed |= !word;
    return word ? number_value(p, field, word->value) : NO_VALUE;
}

static Value string_value(Parser *p, const FieldInfo *field, Token term) {
    unsigned takes = field_rules[field->kind].takes;
    StrId string = literal_string(p, term);
    if (!(takes & TAKES_STRING) || (!string.id && field->kind == FIELD_NAME))
        return refuse_value(p, field, term);
    return string.id || takes & KEEPS_ZERO ? value_make(VALUE_STRING, string.id) : NO_VALUE;
}

static Value metadata_value(Parser *p, const FieldInfo *field, Token term, Value value) {
    if (!(field_rules[field->kind].takes & TAKES_METADATA))
        return refuse_value(p, field, term);
    if (field->kind == FIELD_SIZE)
        require_feature(p, FEATURE_NODE_AS_SIZE, term.loc);
    if (field->kind == FIELD_EXPRESSION_BOUND)
        return expression_bound(p, value);
    if (!constant_is_integer(p->m, value))
        return value;
    /* To LLVM such a number is a constant, and the two spellings are one. The bounds of a
     * !DISubrangeType are printed with their types, and a bare number there is an i64. */
    if (field->kind == FIELD_SIZE)
        return number_value(p, field, constant_unsigned(p->m, value));
    bool keeps_type = field->node == MD_SUBRANGE_TYPE && value_type(p->m, value).id != ID_I64;
    if (field->kind == FIELD_BOUND && !keeps_type)
        return number_value(p, field, (uint64_t)constant_signed(p->m, value));
    return value;
}

static Value field_value(Parser *p, const FieldInfo *field, Token term) {
    unsigned takes = field_rules[field->kind].takes;
    switch (term.kind) {
    case TOKEN_INTEGER:
        return integer_value(p, field, term);
    case TOKEN_MD_NUMBER:
        return metadata_value(p, field, term, build_node_reference(p, term).value);
    case TOKEN_STRING:
        return string_value(p, field, term);
    case TOKEN_MD_STRING:
        return metadata_value(p, field, term, build_metadata_string(p, term).value);
    case TERM_METADATA:
        return metadata_value(p, field, term, (Value){term.parts[0]});
    case TOKEN_NULL:
        return takes & TAKES_NULL && !is_subrange_count(field) ? NO_VALUE
                                                               : refuse_value(p, field, term);
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return takes & TAKES_BOOL ? number_value(p, field, term.kind == TOKEN_TRUE)
                                  : refuse_value(p, field, term);
    case TERM_OPERANDS:
        return field->kind == FIELD_REST ? NO_VALUE : refuse_value(p, field, term);
    default:
        return word_value(p, field, term);
    }
}

static Draft report_field_name(Parser *p, Draft draft, Token name, bool is_repeat) {
    const NodeInfo *info = &node_table[draft.kind];
    if (is_repeat) {
        fail(p, name.loc, RULE_METADATA, "the field '%s' is given twice", show_token(p, name.loc));
        return broken_draft(p, draft);
    }
    Diagnostic *finding = fail(p, name.loc, RULE_METADATA, "!%s has no field '%s'", info->spelling,
                               show_token(p, name.loc));
    Nearest nearest = nearest_start(name.form & FORM_NUMBERED ? TEXT("") : literal_text(p, name));
    for (uint32_t i = 0; i < info->field_count; i++)
        nearest_offer(&nearest, text_of(info->fields[i].spelling));
    suggest(p, finding, "", &nearest);
    return broken_draft(p, draft);
}

/* For a field that follows a comma and holds one token. Those that only refine what a debugger
 * shows can go unasked; the others may change what the node describes. */
static void offer_to_drop(Parser *p, Diagnostic *finding, const FieldInfo *field, Loc loc) {
    const Source *source = p->m->source;
    Text before = text_trim((Text){source->bytes, loc});
    Loc end = end_of_token(p, end_of_token(p, loc));
    Lexer lexer = lexer_start(source, end);
    TokenKind after = lexer_next(&lexer).kind;
    if (!text_ends_with(before, ",") || (after != TOKEN_COMMA && after != TOKEN_CLOSE_PAREN))
        return;
    bool only_refines = text_is_among(
        text_of(field->spelling),
        "atomGroup atomRank keyInstructions column isArtificial coroSuspendIdx enumKind");
    Loc comma = (Loc)(before.bytes + before.size - source->bytes) - 1;
    fix_edit(remedy_start(finding, only_refines ? SURE : GUESS, "remove", field->spelling),
             SPLICE_REPLACE, place_range(comma, end), "%s", "");
}

static void report_foreign_field(Parser *p, const FieldInfo *field, Loc loc) {
    Buffer what = {0};
    buffer_format(&what, "'%s:' on !%s", field->spelling, node_table[field->node].spelling);
    if (!dialect_report(p->m->dialect, field->releases, p->diagnostics, loc, buffer_string(&what),
                        "drop the field"))
        offer_to_drop(p, &vector_last(&p->diagnostics->list), field, loc);
    buffer_free(&what);
}

static bool is_bound_to_releases(const FieldInfo *field) {
    return field->releases.first || field->releases.last != RELEASE_NEVER;
}

Draft build_field(Parser *p, Draft draft, Token name, Token term) {
    if (draft.kind == MD_BROKEN)
        return draft;
    uint32_t place = name.row == NO_ROW ? 0 : p->keywords->field_places[draft.kind][name.row];
    if (!place || has_field(draft, place - 1))
        return report_field_name(p, draft, name, place);
    const FieldInfo *field = &node_table[draft.kind].fields[--place];
    if (is_bound_to_releases(field) && !dialect_reads(p->m->dialect, field->releases))
        report_foreign_field(p, field, name.loc);
    Value value = field_value(p, field, term);
    *field_of(p, draft, place) = value;
    draft.seen |= 1U << place;
    return draft;
}

/* The older fields count only if there is no 'spFlags:'. With neither, it is a definition. */
static void fold_subprogram_flags(Parser *p, Draft draft) {
    static const struct {
        uint8_t place;
        uint32_t flag;
    } parts[] = {{DI_SUBPROGRAM_VIRTUALITY, SP_FLAG_VIRTUAL},
                 {DI_SUBPROGRAM_IS_LOCAL, SP_FLAG_LOCAL_TO_UNIT},
                 {DI_SUBPROGRAM_IS_DEFINITION, SP_FLAG_DEFINITION},
                 {DI_SUBPROGRAM_IS_OPTIMIZED, SP_FLAG_OPTIMIZED}};
    uint64_t flags = has_field(draft, DI_SUBPROGRAM_IS_DEFINITION) ? 0 : SP_FLAG_DEFINITION;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        flags |= md_number(p->m, *field_of(p, draft, parts[i].place)) * parts[i].flag;
        *field_of(p, draft, parts[i].place) = NO_VALUE;
    }
    if (!has_field(draft, DI_SUBPROGRAM_SP_FLAGS) && flags)
        *field_of(p, draft, DI_SUBPROGRAM_SP_FLAGS) = md_from_number(p->m, flags);
}

static void finish_subprogram(Parser *p, Draft draft) {
    fold_subprogram_flags(p, draft);
    if (!field_of(p, draft, DI_SUBPROGRAM_TYPE)->id &&
        !dialect_accepts(p->m->dialect, FEATURE_UNTYPED_SUBPROGRAM, p->diagnostics,
                         place_token(draft.loc)))
        fail(p, draft.loc, RULE_METADATA,
             "this !DISubprogram has no 'type:', which LLVM 23 requires");
}

/* Two values mean "absent" to LLVM: see print/metadata/absent-fields.ll. */
static void settle_derived_type(Parser *p, Draft draft) {
    Value *space = field_of(p, draft, DI_DERIVED_TYPE_DWARF_ADDRESS_SPACE);
    if (md_number(p->m, *space) == UINT32_MAX)
        *space = NO_VALUE;
    if (!field_of(p, draft, DI_DERIVED_TYPE_PTR_AUTH_KEY)->id)
        p->values.count = draft.mark + DI_DERIVED_TYPE_PTR_AUTH_KEY;
}

static const char *fault_between_fields(Parser *p, Draft draft) {
    switch (draft.kind) {
    case MD_FILE:
        return has_field(draft, DI_FILE_CHECKSUMKIND) != has_field(draft, DI_FILE_CHECKSUM)
                   ? "has only one of 'checksumkind:' and 'checksum:', which go together"
                   : NULL;
    case MD_UNIT:
        if (has_field(draft, DI_UNIT_LANGUAGE) == has_field(draft, DI_UNIT_SOURCE_LANGUAGE_NAME))
            return "needs exactly one of 'language:' and 'sourceLanguageName:'";
        return has_field(draft, DI_UNIT_SOURCE_LANGUAGE_VERSION) &&
                       has_field(draft, DI_UNIT_LANGUAGE)
                   ? "has 'sourceLanguageVersion:' without 'sourceLanguageName:'"
                   : NULL;
    case MD_ENUMERATOR:
        return field_of(p, draft, DI_ENUMERATOR_IS_UNSIGNED)->id &&
                       constant_signed(p->m, *field_of(p, draft, DI_ENUMERATOR_VALUE)) < 0
                   ? "is unsigned, but has a negative value"
                   : NULL;
    default:
        return NULL;
    }
}

/* The operands of a GenericDINode stand after the place of their field, and move up into it. */
static void close_operands_gap(Parser *p, Draft draft) {
    Value *gap = field_of(p, draft, DI_GENERIC_OPERANDS);
    p->values.count--;
    memmove(gap, gap + 1, (size_t)(p->values.items + p->values.count - gap) * sizeof *gap);
}

Draft finish_fields(Parser *p, Draft draft) {
    if (p->statement.failed)
        return broken_draft(p, draft);
    const NodeInfo *info = &node_table[draft.kind];
    for (uint32_t absent = p->keywords->notable_fields[draft.kind] & ~draft.seen; absent;
         absent &= absent - 1) {
        uint32_t place = (uint32_t)__builtin_ctz(absent);
        if (info->fields[place].presence == PRESENCE_REQUIRED) {
            if (!releases_include(info->fields[place].releases, dialect_release(p->m->dialect)))
                continue;
            fail(p, draft.loc, RULE_METADATA, "this !%s lacks the required field '%s:'",
                 info->spelling, info->fields[place].spelling);
            return broken_draft(p, draft);
        }
        *field_of(p, draft, place) = md_from_number(p->m, info->fields[place].default_number);
    }
    const char *fault = fault_between_fields(p, draft);
    if (fault)
        fail(p, draft.loc, RULE_METADATA, "this !%s %s", info->spelling, fault);
    else if (draft.kind == MD_SUBPROGRAM)
        finish_subprogram(p, draft);
    else if (draft.kind == MD_DERIVED_TYPE)
        settle_derived_type(p, draft);
    else if (draft.kind == MD_GENERIC)
        close_operands_gap(p, draft);
    return draft;
}

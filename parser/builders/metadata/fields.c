/* The fields of specialised nodes, filled from md_fields.def. While a node is read, each of its
 * fields has a slot on the `values` stack. */
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

static Value *field_of(Parser *p, NodeDraft draft, uint32_t index) {
    return &p->values.items[draft.mark + index];
}

static bool has_field(NodeDraft draft, uint32_t index) {
    return draft.seen >> index & 1;
}

static NodeDraft broken_draft(Parser *p, NodeDraft draft) {
    p->statement.failed = true;
    draft.kind = MD_BROKEN;
    return draft;
}

NEVER_INLINE static void report_unknown_node(Parser *p, Token open) {
    Nearest nearest = nearest_start(literal_text(p, open));
    for (uint32_t kind = 0; kind < NODE_KIND_COUNT; kind++)
        if (node_table[kind].spelling)
            nearest_offer(&nearest, text_of(node_table[kind].spelling));
    suggest(p,
            parser_fail(p, open.loc, RULE_METADATA, "%s is no kind of metadata node",
                        show_token(p, open.loc)),
            "!", &nearest);
}

NodeDraft open_fields(Parser *p, Token open) {
    NodeDraft draft = {.kind = (uint8_t)open.row, .mark = p->values.count, .loc = open.loc};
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
            parser_report(p, word.loc, RULE_METADATA, "LLVM does not read %s", found->spelling),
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

static Value refuse_value(Parser *p, const FieldInfo *field, Token term) {
    report_field_value(VALIDATOR(p), field, show_token(p, term.loc), term.loc);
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
    literal_signed(p, literal, field_least(field), most, field->spelling, &number);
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

NEVER_INLINE static Value field_value(Parser *p, const FieldInfo *field, Token term) {
    unsigned takes = field_rules[field->kind].takes;
    switch (term.kind) {
    case TOKEN_INTEGER:
        return integer_value(p, field, term);
    case TOKEN_MD_NUMBER:
        return metadata_value(p, field, term, build_node_reference(p, term).value);
    case TOKEN_MD_STRING:
        return metadata_value(p, field, term, build_metadata_string(p, term).value);
    case TERM_METADATA:
        return metadata_value(p, field, term, (Value){term.parts[0]});
    case TOKEN_NULL:
        return takes & TAKES_NULL && !field_is_subrange_count(field) ? NO_VALUE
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

NEVER_INLINE static NodeDraft report_field_name(Parser *p, NodeDraft draft, Token name,
                                                bool is_repeat) {
    const NodeInfo *info = &node_table[draft.kind];
    if (is_repeat) {
        parser_fail(p, name.loc, RULE_METADATA, "the field '%s' is given twice",
                    show_token(p, name.loc));
        return broken_draft(p, draft);
    }
    Diagnostic *diagnostic = parser_fail(p, name.loc, RULE_METADATA, "!%s has no field '%s'",
                                         info->spelling, show_token(p, name.loc));
    Nearest nearest = nearest_start(name.form & FORM_NUMBERED ? TEXT("") : literal_text(p, name));
    for (uint32_t i = 0; i < info->field_count; i++)
        nearest_offer(&nearest, text_of(info->fields[i].spelling));
    suggest(p, diagnostic, "", &nearest);
    return broken_draft(p, draft);
}

/* For a field that follows a comma on its line and holds one token. Those that only refine what a
 * debugger shows can go unasked; the others may change what the node describes. */
NEVER_INLINE static void offer_to_drop(Parser *p, Diagnostic *diagnostic, const FieldInfo *field,
                                       Loc loc) {
    const Source *source = p->m->source;
    Text before = text_before_on_line(p, loc);
    Loc end = end_of_token(p, end_of_token(p, loc));
    Lexer lexer = lexer_start(source, end);
    TokenKind after = lexer_next(&lexer).kind;
    if (!text_ends_with(before, ",") || (after != TOKEN_COMMA && after != TOKEN_CLOSE_PAREN))
        return;
    bool only_refines = text_is_among(
        text_of(field->spelling),
        "atomGroup atomRank keyInstructions column isArtificial coroSuspendIdx enumKind");
    Loc comma = (Loc)(before.bytes + before.size - source->bytes) - 1;
    fix_edit(fixit_start(diagnostic, only_refines ? SURE : GUESS, "remove", field->spelling),
             SPLICE_REPLACE, range_between(comma, end), "%s", "");
}

static bool is_bound_to_releases(const FieldInfo *field) {
    return field->releases.first || field->releases.last != RELEASE_NEVER;
}

NodeDraft build_any_field(Parser *p, NodeDraft draft, const Token *name, const Token *term) {
    if (draft.kind == MD_BROKEN)
        return draft;
    uint32_t index = field_index(p, draft, name);
    if (index == NO_FIELD_INDEX || has_field(draft, index))
        return report_field_name(p, draft, *name, index != NO_FIELD_INDEX);
    const FieldInfo *field = &node_table[draft.kind].fields[index];
    if (is_bound_to_releases(field) && !module_supports(p->m, field->releases) &&
        !report_foreign_field(VALIDATOR(p), field, range_token(name->loc)))
        offer_to_drop(p, &vector_last(&p->diagnostics->list), field, name->loc);
    if (p->m->has_typed_pointers && field->kind == FIELD_SP_FLAGS)
        require_feature(p, FEATURE_SUBPROGRAM_FLAGS, name->loc);
    Value value =
        term->kind == TOKEN_STRING ? string_value(p, field, *term) : field_value(p, field, *term);
    *field_of(p, draft, index) = value;
    draft.seen |= 1U << index;
    return draft;
}

/* The older fields count only if there is no 'spFlags:'. With neither, it is a definition. */
NEVER_INLINE static void fold_subprogram_flags(Parser *p, NodeDraft draft) {
    static const struct {
        uint8_t index;
        uint32_t flag;
    } parts[] = {{DI_SUBPROGRAM_VIRTUALITY, SP_FLAG_VIRTUAL},
                 {DI_SUBPROGRAM_IS_LOCAL, SP_FLAG_LOCAL_TO_UNIT},
                 {DI_SUBPROGRAM_IS_DEFINITION, SP_FLAG_DEFINITION},
                 {DI_SUBPROGRAM_IS_OPTIMIZED, SP_FLAG_OPTIMIZED}};
    uint64_t flags = has_field(draft, DI_SUBPROGRAM_IS_DEFINITION) ? 0 : SP_FLAG_DEFINITION;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        flags |= md_number(p->m, *field_of(p, draft, parts[i].index)) * parts[i].flag;
        *field_of(p, draft, parts[i].index) = NO_VALUE;
    }
    if (!has_field(draft, DI_SUBPROGRAM_SP_FLAGS) && flags)
        *field_of(p, draft, DI_SUBPROGRAM_SP_FLAGS) = md_from_number(p->m, flags);
}

/* Two values mean "absent" to LLVM: see print/metadata/absent-fields.ll. */
static void drop_absent_fields(Parser *p, NodeDraft draft) {
    Value *space = field_of(p, draft, DI_DERIVED_TYPE_DWARF_ADDRESS_SPACE);
    if (md_number(p->m, *space) == UINT32_MAX)
        *space = NO_VALUE;
    if (!field_of(p, draft, DI_DERIVED_TYPE_PTR_AUTH_KEY)->id)
        p->values.count = draft.mark + DI_DERIVED_TYPE_PTR_AUTH_KEY;
}

/* The operands of a GenericDINode follow the slot of their field, and move up into it. */
static void close_operands_gap(Parser *p, NodeDraft draft) {
    Value *gap = field_of(p, draft, DI_GENERIC_OPERANDS);
    p->values.count--;
    memmove(gap, gap + 1, (size_t)(p->values.items + p->values.count - gap) * sizeof *gap);
}

NodeDraft finish_fields(Parser *p, NodeDraft draft) {
    if (p->statement.failed)
        return broken_draft(p, draft);
    const NodeInfo *info = &node_table[draft.kind];
    for (uint32_t absent = p->keywords->notable_fields[draft.kind] & ~draft.seen; absent;
         absent &= absent - 1) {
        uint32_t index = (uint32_t)__builtin_ctz(absent);
        if (info->fields[index].presence == PRESENCE_REQUIRED) {
            if (!releases_include(info->fields[index].releases, p->m->release))
                continue;
            parser_fail(p, draft.loc, RULE_METADATA, "this !%s lacks the required field '%s:'",
                        info->spelling, info->fields[index].spelling);
            return broken_draft(p, draft);
        }
        *field_of(p, draft, index) = md_from_number(p->m, info->fields[index].default_number);
    }
    validate_fields(VALIDATOR(p), draft.kind, field_of(p, draft, 0), draft.seen, draft.loc);
    if (draft.kind == MD_SUBPROGRAM)
        fold_subprogram_flags(p, draft);
    else if (draft.kind == MD_DERIVED_TYPE)
        drop_absent_fields(p, draft);
    else if (draft.kind == MD_SUBRANGE && !release_has(p->m->release, FEATURE_ZERO_LOWER_BOUND) &&
             !md_number(p->m, *field_of(p, draft, DI_SUBRANGE_LOWER_BOUND)))
        *field_of(p, draft, DI_SUBRANGE_LOWER_BOUND) = NO_VALUE;
    else if (draft.kind == MD_GENERIC)
        close_operands_gap(p, draft);
    return draft;
}

/* Writes the message of a syntax error: what was found and what was expected. parser/advice adds
 * the help and the fix. */
#include "parser/recovery/recovery.h"

#include "parser/advice/advice.h"

/* Categories that many tokens can start. Each is recognised by one token that starts nothing else.
 */
static bool starts_type(TokenKind kind) {
    return kind == TOKEN_TYPE || kind == TOKEN_SIZED_TYPE || kind == TOKEN_PTR ||
           kind == TOKEN_VOID || kind == TOKEN_METADATA || kind == TOKEN_LOCAL ||
           kind == TOKEN_TARGET || (kind >= TOKEN_OPEN_BRACKET && kind <= TOKEN_OPEN_ANGLE);
}

static bool starts_value(TokenKind kind) {
    return (kind >= TOKEN_TRUE && kind <= TOKEN_PTRAUTH) || token_starts_instruction(kind) ||
           kind == TOKEN_INTEGER || kind == TOKEN_FLOAT || kind == TOKEN_LOCAL ||
           kind == TOKEN_GLOBAL || kind == TOKEN_ASM ||
           (kind >= TOKEN_OPEN_BRACKET && kind <= TOKEN_OPEN_ANGLE);
}

static bool starts_attribute(TokenKind kind) {
    return (kind >= TOKEN_ATTRIBUTE && kind <= TOKEN_NUMBER_ATTRIBUTE) ||
           (kind >= TOKEN_ALIGN && kind <= TOKEN_UWTABLE) || kind == TOKEN_STRING ||
           kind == TOKEN_GROUP;
}

static bool starts_instruction(TokenKind kind) {
    return token_starts_instruction(kind);
}

static bool starts_metadata(TokenKind kind) {
    return (kind >= TOKEN_TUPLE_OPEN && kind <= TOKEN_ARG_LIST_OPEN) || kind == TOKEN_MD_NUMBER ||
           kind == TOKEN_MD_STRING || starts_type(kind) || kind == TOKEN_NULL;
}

static bool starts_word(TokenKind kind) {
    return kind == TOKEN_WORD || kind == TOKEN_NONE || kind == TOKEN_BINARY_OP ||
           kind == TOKEN_FLAG || kind == TOKEN_LABEL || kind == TOKEN_RET || kind == TOKEN_TYPE ||
           kind == TOKEN_TRUE || kind == TOKEN_FALSE;
}

static const struct {
    TokenKind witness;
    bool (*starts)(TokenKind);
    const char *name;
} categories[] = {
    {TOKEN_LOAD, starts_instruction, "an instruction"},  {TOKEN_POISON, starts_value, "a value"},
    {TOKEN_TUPLE_OPEN, starts_metadata, "metadata"},     {TOKEN_SIZED_TYPE, starts_type, "a type"},
    {TOKEN_ATTRIBUTE, starts_attribute, "an attribute"}, {TOKEN_WORD, starts_word, "a keyword"},
};

enum { MOST_LISTED = 5 };

typedef struct {
    const char *names[MOST_LISTED];
    bool quoted[MOST_LISTED];
    uint32_t count;
} Choices;

static bool may_end_type(Token token) {
    return is_type_token(token) || token.kind == TOKEN_VOID || token.kind == TOKEN_STAR ||
           token.kind == TOKEN_LOCAL || token.kind >= TOKEN_CLOSE_PAREN;
}

static void add_choice(Choices *choices, const char *name, bool quoted) {
    if (choices->count < MOST_LISTED) {
        choices->quoted[choices->count] = quoted;
        choices->names[choices->count++] = name;
    }
}

static Choices expected_choices(const Parser *p, Token previous) {
    bool left[TOKEN_KIND_COUNT];
    memcpy(left, p->expected, sizeof left);
    /* Any type can go on into a pointer or function type, which is seldom what is missing. */
    if (left[TOKEN_STAR])
        left[TOKEN_STAR] = left[TOKEN_ADDRSPACE] = false;
    Choices choices = {0};
    for (size_t i = 0; i < COUNT_OF(categories); i++) {
        if (!left[categories[i].witness])
            continue;
        add_choice(&choices, categories[i].name, false);
        for (TokenKind kind = 0; kind < TOKEN_KIND_COUNT; kind++)
            left[kind] &= !categories[i].starts(kind);
    }
    bool has_categories = choices.count;
    for (TokenKind kind = TOKEN_KIND_COUNT - 1; kind > TOKEN_INVALID; kind--) {
        bool is_suffix = kind == TOKEN_OPEN_PAREN && may_end_type(previous);
        if (left[kind] && !is_suffix && (!has_categories || kind >= TOKEN_COMMA))
            add_choice(&choices,
                       token_spelling(kind) ? token_spelling(kind) : token_class_name(kind),
                       token_spelling(kind));
    }
    /* Where no value follows an operand's type, the parser takes it for the start of a function
     * type. */
    if (!choices.count)
        add_choice(&choices, previous.kind == TOKEN_LOCAL ? "(" : "a value after the type",
                   previous.kind == TOKEN_LOCAL);
    return choices;
}

static const char *show_expected(Parser *p, const SyntaxError *error) {
    if (error->between_statements && !error->starts_line)
        return p->body.is_open ? "the instruction to end here" : "the definition to end here";
    if (error->between_statements)
        return p->body.is_open ? "an instruction, a label or '}'"
                               : "a function, a global, a type, an attribute group or metadata";

    if (p->expected[TOKEN_GLOBAL_WORD])
        return "'global', 'constant', 'alias' or a word such as a linkage";
    if (p->expected[TOKEN_FIELD])
        return "', name: value' or ')'";
    Choices choices = expected_choices(p, error->previous);
    Buffer list = {0};
    for (uint32_t i = 0; i < choices.count; i++) {
        if (i)
            buffer_add(&list, i + 1 < choices.count ? ", " : " or ");
        buffer_format(&list, choices.quoted[i] ? "'%s'" : "%s", choices.names[i]);
    }
    const char *shown = show_text(p, buffer_text(&list));
    buffer_free(&list);
    return shown;
}

/* UTF-16 without a byte-order mark is ASCII with a NUL beside each byte. */
static bool looks_like_utf_16(const Source *source) {
    const char *text = source->bytes;
    return source->size >= 4 && !text[0] != !text[1] && !text[0] == !text[2] &&
           !text[1] == !text[3];
}

static bool report_misplaced_provenance(Parser *p, const SyntaxError *error) {
    Token token =
        lexeme_at(p->m->source, error->found.loc + (error->found.kind == TOKEN_COMMA)).token;
    if (token.kind == TOKEN_PTR_PROVENANCE)
        diagnostic_help(
            parser_report(p, token.loc, RULE_PROV_POSITION, "ptr_provenance is out of place"),
            "only load and store take it: after a comma, and before 'align' and any attachment");
    return token.kind == TOKEN_PTR_PROVENANCE;
}

static void report_unexpected(ErrorContext *c) {
    Parser *p = c->p;
    const SyntaxError *error = c->error;
    Rule rule = p->statement.open_attribute.kind ? p->statement.syntax_rule : RULE_SYNTAX;
    const char *expected = show_expected(p, error);
    bool is_end = error->found.kind == TOKEN_END;
    if (is_end || (error->starts_statement && !error->between_statements))
        c->diagnostic =
            parser_report(p, error->previous.loc, rule, "the %s ends after '%s', expected %s",
                          is_end ? "file" : "line", show_token(p, error->previous.loc), expected);
    else
        c->diagnostic = parser_report(
            p, error->found.loc, rule, "found '%s', expected %s",
            error->found.kind == TOKEN_COMMA ? "," : show_token(p, error->found.loc), expected);
    if (!advise_on_c_syntax(c) && !advise_on_word(c) && !advise_on_structure(c))
        advise_on_operand(c);
}

static void report_in_context(ErrorContext *c) {
    Parser *p = c->p;
    const SyntaxError *error = c->error;
    if (looks_like_utf_16(p->m->source))
        report_lex_error(p, LEX_UTF_16, 0);
    else if (report_escaped_quote(c))
        return;
    else if (error->string_ran_on)
        report_lex_error(p, LEX_OPEN_STRING, error->previous.loc);
    else if (error->found.kind == TOKEN_INVALID)
        report_lex_error(p, error->found.row, error->found.loc);
    else if (!report_misplaced_provenance(p, error) && !report_untyped_value(c))
        report_unexpected(c);
}

void report_syntax_error(Parser *p, const SyntaxError *error, Loc resumption) {
    ErrorContext context = error_context_create(p, error);
    uint32_t before = p->diagnostics->list.count;
    report_in_context(&context);
    if (p->diagnostics->list.count > before)
        fix_repeats(&context, resumption, report_in_context);
}

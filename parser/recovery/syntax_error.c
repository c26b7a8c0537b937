/* Words the errors of the lexer and the grammar: what was found, what was expected, and the cure.
 */
#include "parser/recovery/syntax_error.h"

#include "parser/builders/values/literals.h"

typedef enum { AFTER_FAULT_SKIP, AFTER_FAULT_TOKEN, AFTER_FAULT_STOP } AfterFault;

static const struct {
    Rule rule;
    AfterFault after;
    const char *message, *cure;
} faults[] = {
#define FAULT(id, rule, after, message, cure) {RULE_##rule, AFTER_FAULT_##after, message, cure},
#include "lexer/faults.def"
#undef FAULT
};

static void report_fault(Parser *p, LexFault fault, Loc loc) {
    if (fault == FAULT_CURLY_QUOTE && p->saw_curly_quote)
        return;
    p->saw_curly_quote |= fault == FAULT_CURLY_QUOTE;
    p->scope.is_abandoned = faults[fault].after == AFTER_FAULT_STOP;
    Diagnostic *finding = complain(p, loc, faults[fault].rule, "%s", faults[fault].message);
    if (faults[fault].cure)
        diagnostic_help(finding, "%s", faults[fault].cure);
}

void report_skipped_text(Parser *p) {
    const Lexer *lexer = &p->stream.joiner.lexer;
    for (LexFault fault = 0; fault < FAULT_COUNT; fault++)
        if (lexer->skipped[fault])
            report_fault(p, fault, lexer->skipped[fault] - 1);
    if (lexer->block_comment)
        require_feature(p, FEATURE_BLOCK_COMMENT, lexer->block_comment - 1);
}

static const char *replacement_for(Text word) {
    static const struct {
        const char *spelling, *advice;
    } rows[] = {
#define REPLACEMENT(spelling, advice) {spelling, advice},
#include "ir/intrinsics/replacements.def"
#undef REPLACEMENT
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (text_is(word, rows[i].spelling))
            return rows[i].advice;
    return NULL;
}

static KeywordSpace keyword_space_of(Token word) {
    if (word.kind == TOKEN_NODE_OPEN)
        return SPACE_NODE;
    return word.kind == TOKEN_RECORD ? SPACE_RECORD : SPACE_PLAIN;
}

void report_foreign_word(Parser *p, Token word) {
    KeywordSpace space = keyword_space_of(word);
    Text text = literal_text(p, word);
    if (space == SPACE_RECORD)
        text = text_trim((Text){text.bytes + 1, text.size}); /* the length does not count the `#` */
    Releases releases = keyword_find(p->keywords, space, text)->releases;
    if (dialect_reads(p->m->dialect, releases))
        return;
    Buffer what = {0};
    buffer_format(&what, "'%s'", show_token(p, word.loc));
    dialect_report(p->m->dialect, releases, p->diagnostics, word.loc, buffer_string(&what),
                   replacement_for(text));
    buffer_free(&what);
}

/* Sorts of thing that many tokens can start, each known by one token that starts nothing else. */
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
} sorts[] = {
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

static bool is_type_token(Token token) {
    return token.kind == TOKEN_TYPE || token.kind == TOKEN_SIZED_TYPE || token.kind == TOKEN_PTR;
}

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
    for (size_t i = 0; i < COUNT_OF(sorts); i++) {
        if (!left[sorts[i].witness])
            continue;
        add_choice(&choices, sorts[i].name, false);
        for (TokenKind kind = 0; kind < TOKEN_KIND_COUNT; kind++)
            left[kind] &= !sorts[i].starts(kind);
    }
    bool has_sorts = choices.count;
    for (TokenKind kind = TOKEN_KIND_COUNT - 1; kind > TOKEN_INVALID; kind--) {
        bool is_suffix = kind == TOKEN_OPEN_PAREN && may_end_type(previous);
        if (left[kind] && !is_suffix && (!has_sorts || kind >= TOKEN_COMMA))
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

/* What the grammar would take is tried first, so that it wins a tie. */
static bool suggest_keyword(Parser *p, Diagnostic *finding, const SyntaxError *error) {
    Nearest nearest = nearest_start(literal_text(p, error->found));
    bool any_kind = !error->starts_line || !error->between_statements;
    for (int pass = 0; pass <= any_kind && may_suggest(p, p->keywords->count); pass++)
        for (const Keyword *keyword = p->keywords->entries + 1;
             keyword <= p->keywords->entries + p->keywords->count; keyword++)
            if (keyword->space == SPACE_PLAIN &&
                (pass ? keyword->kind != TOKEN_WORD : p->expected[keyword->kind]))
                nearest_offer(&nearest, text_of(keyword->spelling));
    return suggest(p, finding, "", &nearest);
}

static const char *advice_for_word(const Parser *p, const SyntaxError *error) {
    if (p->expected[TOKEN_POISON])
        return "a local name starts with '%', a global one with '@'";
    if (p->expected[TOKEN_GLOBAL])
        return "a function's name starts with '@'";
    if (error->between_statements && error->starts_line && p->body.is_open)
        return "a label ends in ':' with no space before it, and the name of a result starts with "
               "'%'";
    return NULL;
}

/* The cure for the mistakes that people make most, told by the tokens around the error. */
static const char *advice_for(const Parser *p, const SyntaxError *error) {
    TokenKind found = error->found.kind, previous = error->previous.kind;
    bool is_value = found == TOKEN_LOCAL || found == TOKEN_GLOBAL || found == TOKEN_INTEGER ||
                    found == TOKEN_FLOAT;
    if (error->between_statements && error->starts_statement)
        return p->body.is_open ? "the function above lacks its closing '}'" : NULL;
    if (error->between_statements && !p->body.is_open &&
        (found == TOKEN_LABEL || token_starts_instruction(found)))
        return "code stands only within 'define ... { ... }'";
    if (error->between_statements && found == TOKEN_OPEN_BRACE)
        return "a function with a body starts with 'define', not 'declare'";
    if (error->between_statements && is_value && error->starts_line)
        return "a definition has '=' after its name";
    if (previous == TOKEN_LOCAL_DEFINITION && !p->body.is_open)
        return "outside a function, %name = can only define a type; a global's name starts with "
               "'@'";
    if (previous == TOKEN_LOCAL_DEFINITION && (is_value || is_type_token(error->found)))
        return "there is no instruction that copies a value; use the value itself where it is "
               "needed";
    if (previous == TOKEN_RET)
        return "write 'ret void', or the type and the value, as in 'ret i32 0'";
    if (previous == TOKEN_TYPE_ATTRIBUTE || previous == TOKEN_INALLOCA)
        return "this attribute names the type that the pointer points to, as in 'byval(i32)'";
    if (found == TOKEN_METADATA && !p->expected[TOKEN_METADATA])
        return "the word 'metadata' stands only before the argument of a call";
    if (found == TOKEN_STAR)
        return "'ptr' is already a pointer; remove the '*'";
    if (found == TOKEN_STRING && p->expected[TOKEN_C] && p->expected[TOKEN_POISON])
        return "a string constant starts with 'c', as in c\"text\"";
    if (found == TOKEN_STRING && p->expected[TOKEN_MD_STRING])
        return "a metadata string starts with '!', as in !\"text\"";
    if (is_type_token(error->found) && p->expected[TOKEN_POISON])
        return "the type is written once, and this operand shares it";
    if (is_value && p->expected[TOKEN_SIZED_TYPE])
        return "an operand starts with its type, as in 'i32 1' or 'ptr @g'";
    return NULL;
}

/* Until LLVM 3.7, load and getelementptr named no type of their own. */
static bool lacks_element_type(const Parser *p, const SyntaxError *error) {
    Lexer lexer = lexer_start(p->m->source, error->statement);
    unsigned last_opcode = TOKEN_END;
    for (Token token = lexer_next(&lexer); token.loc < error->found.loc; token = lexer_next(&lexer))
        if (token_starts_instruction(token.kind) || token.kind == TOKEN_COMMA)
            last_opcode = token.kind;
    return p->expected[TOKEN_COMMA] &&
           (last_opcode == TOKEN_LOAD || last_opcode == TOKEN_GETELEMENTPTR) &&
           (error->found.kind == TOKEN_LOCAL || error->found.kind == TOKEN_GLOBAL);
}

static void add_advice(Parser *p, Diagnostic *finding, const SyntaxError *error) {
    const char *advice = advice_for(p, error);
    if (lacks_element_type(p, error))
        advice = "the type to work on comes first, then a comma and the address, as in 'load i32, "
                 "ptr %p'";
    if (error->found.kind == TOKEN_WORD) {
        advice = replacement_for(literal_text(p, error->found));
        if (!advice && suggest_keyword(p, finding, error))
            return;
        advice = advice ? advice : advice_for_word(p, error);
    }
    if (advice)
        diagnostic_help(finding, "%s", advice);
}

/* UTF-16 without a byte-order mark is ASCII with a NUL beside each byte. */
static bool looks_like_utf_16(const Source *source) {
    const char *text = source->bytes;
    return source->size >= 4 && !text[0] != !text[1] && !text[0] == !text[2] &&
           !text[1] == !text[3];
}

static bool report_misplaced_provenance(Parser *p, const SyntaxError *error) {
    Lexer lexer = lexer_start(p->m->source, error->found.loc + (error->found.kind == TOKEN_COMMA));
    Token token = lexer_next(&lexer);
    if (token.kind == TOKEN_PTR_PROVENANCE)
        diagnostic_help(
            complain(p, token.loc, RULE_PROV_POSITION, "ptr_provenance is out of place"),
            "only load and store take it: after a comma, and before 'align' and any attachment");
    return token.kind == TOKEN_PTR_PROVENANCE;
}

static void report_unexpected(Parser *p, const SyntaxError *error) {
    Rule rule = p->statement.open_attribute.kind ? p->statement.syntax_rule : RULE_SYNTAX;
    const char *expected = show_expected(p, error);
    bool is_end = error->found.kind == TOKEN_END;
    Diagnostic *finding;
    if (is_end || (error->starts_statement && !error->between_statements))
        finding = complain(p, error->previous.loc, rule, "the %s ends after '%s', expected %s",
                           is_end ? "file" : "line", show_token(p, error->previous.loc), expected);
    else
        finding = complain(p, error->found.loc, rule, "found '%s', expected %s",
                           error->found.kind == TOKEN_COMMA ? "," : show_token(p, error->found.loc),
                           expected);
    add_advice(p, finding, error);
}

void report_syntax_error(Parser *p, const SyntaxError *error) {
    if (looks_like_utf_16(p->m->source))
        report_fault(p, FAULT_UTF_16, 0);
    else if (error->string_ran_on)
        report_fault(p, FAULT_OPEN_STRING, error->previous.loc);
    else if (error->found.kind == TOKEN_INVALID)
        report_fault(p, error->found.row, error->found.loc);
    else if (!report_misplaced_provenance(p, error))
        report_unexpected(p, error);
}

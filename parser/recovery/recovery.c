/* Finds where the parser can go on after a syntax error, and marks what it skips as broken.
 *
 * The parser keeps no account of where statements start, which would cost time on every file.
 * Instead the lines around an error are lexed again. */
#include "parser/recovery/recovery.h"

#include "parser/builders/builders.h"

typedef enum { STARTS_NOTHING, STARTS_ENTITY, STARTS_STATEMENT, ENDS_BODY, ENDS_FILE } LineRole;

static const char *text_of_file(const Parser *p) {
    return p->m->source->bytes;
}

static bool line_ends_between(const Parser *p, Loc from, Loc to) {
    return from < to && memchr(text_of_file(p) + from, '\n', to - from);
}

static Loc next_line(const Parser *p, Loc loc) {
    Loc size = p->m->source->size;
    const char *end = memchr(text_of_file(p) + loc, '\n', size - loc);
    return end ? (Loc)(end - text_of_file(p)) + 1 : size;
}

static TokenCursor cursor_at(const Parser *p, Loc loc) {
    return cursor_start(p->m->source, loc);
}

static LineRole role_of(const Parser *p, TokenCursor at) {
    Token first = at.current.token, second = at.ahead[0].token;
    if (cursor_starts_entity(&at))
        return STARTS_ENTITY;
    switch (first.kind) {
    case TOKEN_END:
        return ENDS_FILE;
    case TOKEN_INVALID: /* the parser must reach an unclosed comment, and stop there */
        return first.row == LEX_OPEN_COMMENT ? STARTS_ENTITY : STARTS_NOTHING;
    case TOKEN_LOCAL:
        return second.kind == TOKEN_EQUALS ? STARTS_STATEMENT : STARTS_NOTHING;
    case TOKEN_USELISTORDER:
        return p->body.is_open ? STARTS_STATEMENT : STARTS_ENTITY;
    case TOKEN_CLOSE_BRACE:
        return second.kind == TOKEN_END || line_ends_between(p, first.loc, second.loc)
                   ? ENDS_BODY
                   : STARTS_NOTHING;
    case TOKEN_LABEL:
    case TOKEN_RECORD:
    case TOKEN_WORD: /* a misspelt opcode */
        return STARTS_STATEMENT;
    default:
        return token_starts_instruction(first.kind) ? STARTS_STATEMENT : STARTS_NOTHING;
    }
}

static bool can_resume_at(const Parser *p, LineRole role) {
    return role == STARTS_ENTITY || role == ENDS_FILE ||
           (p->body.is_open && role != STARTS_NOTHING);
}

/* Returns where to continue after the line that holds the token at `loc`. A comment that opens on
 * that line is skipped whole, or each line within it would be scanned to its end again. A string
 * that runs past the line is assumed to lack its closing quote. */
static Loc past_line(const Parser *p, Loc loc) {
    Loc end = next_line(p, loc);
    Lexer lexer = lexer_start(p->m->source, loc);
    for (;;) {
        Token token = lexer_next(&lexer);
        bool is_open_comment = token.kind == TOKEN_INVALID && token.row == LEX_OPEN_COMMENT;
        if (token.loc >= end || (is_open_comment && token.loc > loc))
            return token.loc;
        if (is_open_comment)
            return lexer_position(&lexer);
        if (lexer_position(&lexer) > end)
            return end;
    }
}

/* The first line after the token at `loc` at which the parser can start again. */
static TokenCursor find_resumption(const Parser *p, Loc loc) {
    TokenCursor at = cursor_at(p, past_line(p, loc));
    while (!can_resume_at(p, role_of(p, at)))
        at = cursor_at(p, past_line(p, at.current.token.loc));
    return at;
}

/* Where the statement starts that holds the token at `loc`. The search starts where the parser last
 * did, so that all searches together read the text once. */
static Loc find_statement(const Parser *p, Loc loc) {
    Loc floor = p->body.is_open ? MAX(p->resumed_at, p->body.loc + 1) : p->resumed_at;
    if (loc < floor)
        return loc;
    TokenCursor at = cursor_at(p, floor);
    Loc statement = at.current.token.loc;
    while (at.current.token.kind != TOKEN_END && at.ahead[0].token.loc <= loc) {
        cursor_advance(&at);
        if (line_ends_between(p, at.previous.token.loc, at.current.token.loc) &&
            can_resume_at(p, role_of(p, at)))
            statement = at.current.token.loc;
    }
    return statement;
}

/* A statement gets one error. The grammar may have taken its first part for a whole one, and its
 * builders may have objected to that. */
static void drop_diagnostics_from(Diagnostics *all, Loc statement) {
    while (all->list.count && vector_last(&all->list).at.loc >= statement)
        diagnostic_free(&vector_pop(&all->list));
}

static bool may_be_bare_name(Token token) {
    return token.kind == TOKEN_WORD || token.kind == TOKEN_X || token.kind == TOKEN_C;
}

/* Treats a word as a name that lacks its sigil. Like a name with escapes, it has no hash. */
static Token name_from_word(Token word) {
    word.form = FORM_ESCAPED;
    return word;
}

static void break_function_name(Parser *p, Loc statement, Loc end) {
    Token bare_name = NO_TOKEN;
    for (TokenCursor at = cursor_at(p, statement); at.current.token.loc < end;
         cursor_advance(&at)) {
        Token previous = at.previous.token, token = at.current.token;
        if (token.kind == TOKEN_GLOBAL) {
            define_broken_global(p, token, statement);
            return;
        }
        bool ends_name = token.kind == TOKEN_OPEN_PAREN || token.kind == TOKEN_EQUALS;
        if (!bare_name.kind && may_be_bare_name(previous) && ends_name)
            bare_name = name_from_word(previous);
    }
    if (bare_name.kind)
        define_broken_global(p, bare_name, statement);
}

static void break_entity(Parser *p, TokenCursor at, Loc end) {
    Token name = at.current.token, second = at.ahead[0].token;
    locals_forget(p);
    statement_reset(p);
    if (name.kind == TOKEN_LOCAL)
        define_broken_type(p, name);
    else if (name.kind == TOKEN_COMDAT_NAME)
        build_comdat(p, name, NO_TOKEN);
    else if (name.kind == TOKEN_MD_NUMBER)
        define_broken_node(p, name, name.loc);
    else if (second.kind == TOKEN_GROUP)
        define_broken_group(p, second);
    else if (name.kind == TOKEN_SUMMARY_NUMBER)
        p->scope.has_broken_summary = true;
    else
        break_function_name(p, name.loc, MIN(end, next_line(p, name.loc)));
}

static void break_statement(Parser *p, TokenCursor at) {
    if (at.current.token.kind == TOKEN_LABEL && at.ahead[0].token.kind != TOKEN_END &&
        !line_ends_between(p, at.current.token.loc, at.ahead[0].token.loc))
        cursor_advance(&at);
    bool starts_with_type = is_type_token(at.current.token) || at.current.token.kind == TOKEN_WORD;
    if (starts_with_type && at.ahead[0].token.kind == TOKEN_LOCAL &&
        at.ahead[1].token.kind == TOKEN_EQUALS)
        cursor_advance(&at);
    Token first = at.current.token, second = at.ahead[0].token, opcode = first;
    bool lacks_sigil = may_be_bare_name(first) && second.kind == TOKEN_EQUALS;
    if (lacks_sigil)
        first = name_from_word(first);
    bool is_named = first.kind == TOKEN_LOCAL || lacks_sigil;
    if (is_named)
        opcode = second.kind == TOKEN_EQUALS ? at.ahead[1].token : second;
    BlockProgress state = BLOCK_UNSURE;
    if (token_starts_instruction(opcode.kind) || opcode.kind == TOKEN_RECORD)
        state =
            opcode.row != NO_ROW && opcode_is_terminator(opcode.row) ? BLOCK_CLOSED : BLOCK_OPEN;
    p->body.had_syntax_error = true;
    /* What the statement seemed to use is in doubt as well. */
    for (uint32_t i = p->body.forwards.count; i-- && p->body.forwards.items[i].loc >= first.loc;)
        p->body.forwards.items[i].is_in_doubt = true;
    if (opcode.kind == TOKEN_USELISTORDER)
        statement_reset(p);
    else if (opcode.kind == TOKEN_WORD &&
             (second.kind == TOKEN_COLON || line_ends_between(p, opcode.loc, second.loc)))
        build_broken_label(p, opcode);
    else
        build_broken_statement(p, is_named ? first : NO_TOKEN, first.loc, state);
}

static SyntaxError describe_error(const Parser *p) {
    SyntaxError error = {.found = p->next[-1],
                         .previous = p->next - p->batch > 1 ? p->next[-2] : p->before_batch};
    bool has_previous =
        error.previous.kind != TOKEN_AT_TOP_LEVEL && error.previous.kind != TOKEN_IN_BODY;
    error.starts_line = !has_previous || line_ends_between(p, error.previous.loc, error.found.loc);
    error.between_statements = p->body.is_open
                                   ? p->expected[TOKEN_RECORD]
                                   : p->expected[TOKEN_DEFINE] || p->expected[TOKEN_END];
    error.string_ran_on =
        has_previous && error.previous.form & FORM_QUOTED &&
        line_ends_between(p, error.previous.loc, error.previous.loc + error.previous.length + 2);
    LineRole role = role_of(p, cursor_at(p, error.found.loc));
    error.starts_statement =
        !error.string_ran_on && error.found.kind != TOKEN_WORD &&
        (role == ENDS_FILE || (error.starts_line && has_previous && can_resume_at(p, role)));
    if (error.between_statements && error.starts_line && !error.string_ran_on)
        error.statement = error.found.loc;
    else
        error.statement = find_statement(p, error.starts_line && has_previous ? error.previous.loc
                                                                              : error.found.loc);
    return error;
}

bool recover(Parser *p) {
    SyntaxError error = describe_error(p);
    drop_diagnostics_from(p->diagnostics, error.statement);
    drop_diagnostics_from(&p->scope.about_opaque, error.statement);
    /* What starts a statement is tried again as one, unless it has just failed as one. */
    LineRole role = role_of(p, cursor_at(p, error.found.loc));
    bool retry = error.starts_statement && (!error.between_statements || role == ENDS_FILE ||
                                            (p->body.is_open && role == STARTS_ENTITY));
    Loc skipped = error.string_ran_on ? error.previous.loc : error.found.loc;
    TokenCursor resumption = retry ? cursor_at(p, skipped) : find_resumption(p, skipped);
    LineRole next_role = role_of(p, resumption);
    report_syntax_error(p, &error, resumption.current.token.loc);
    if (p->scope.is_abandoned)
        return false;
    p->scope.is_truncated |= error.found.kind == TOKEN_END;
    p->resumed_at = resumption.current.token.loc;
    if (p->body.is_open && error.statement < p->resumed_at)
        break_statement(p, cursor_at(p, error.statement));
    else if (!p->body.is_open && error.statement < p->resumed_at)
        break_entity(p, cursor_at(p, error.statement), p->resumed_at);
    if (p->body.is_open && (next_role == STARTS_ENTITY || next_role == ENDS_FILE)) {
        p->body.had_syntax_error = true;
        p->body.block_state =
            p->body.block_state == BLOCK_OPEN ? BLOCK_UNSURE : p->body.block_state;
        close_body(p, p->resumed_at);
    }
    statement_reset(p);
    p->batch = p->next = p->end = NULL;
    stream_seek(&p->stream, p->resumed_at,
                (Token){.kind = p->body.is_open ? TOKEN_IN_BODY : TOKEN_AT_TOP_LEVEL});
    return next_role != ENDS_FILE;
}

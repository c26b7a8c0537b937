/* Finds where the parser can go on after a syntax error, and marks what it skips as broken.
 *
 * The parser keeps no account of where statements start, which would cost time on every file.
 * Instead the lines around an error are lexed again. */
#include "parser/recovery/recovery.h"

#include "parser/builders/bodies/body.h"
#include "parser/builders/bodies/locals.h"
#include "parser/builders/globals/global_names.h"
#include "parser/builders/metadata/metadata.h"
#include "parser/builders/values/attributes.h"
#include "parser/builders/values/types.h"
#include "parser/recovery/syntax_error.h"

#include <sys/param.h>

typedef enum { STARTS_NOTHING, STARTS_ENTITY, STARTS_STATEMENT, ENDS_BODY, ENDS_FILE } Role;

/* The first tokens from some place on. */
typedef struct {
    Token first, second, third;
    Role role;
} Opening;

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

static Role role_of(const Parser *p, const Opening *opening) {
    TokenKind first = opening->first.kind;
    bool defines = opening->second.kind == TOKEN_EQUALS;
    switch (first) {
    case TOKEN_END:
        return ENDS_FILE;
    case TOKEN_INVALID: /* the parser is to meet it, and stop */
        return opening->first.row == FAULT_OPEN_COMMENT ? STARTS_ENTITY : STARTS_NOTHING;
    case TOKEN_LOCAL:
        if (!defines)
            return STARTS_NOTHING;
        return opening->third.kind == TOKEN_TYPE_WORD ? STARTS_ENTITY : STARTS_STATEMENT;
    case TOKEN_GLOBAL:
    case TOKEN_COMDAT_NAME:
    case TOKEN_MD_NUMBER:
    case TOKEN_MD_NAME:
    case TOKEN_SUMMARY_NUMBER:
        return defines ? STARTS_ENTITY : STARTS_NOTHING;
    case TOKEN_TARGET:
        return opening->second.kind == TOKEN_OPEN_PAREN ? STARTS_NOTHING : STARTS_ENTITY;
    case TOKEN_USELISTORDER:
        return p->body.is_open ? STARTS_STATEMENT : STARTS_ENTITY;
    case TOKEN_CLOSE_BRACE:
        return opening->second.kind == TOKEN_END ||
                       line_ends_between(p, opening->first.loc, opening->second.loc)
                   ? ENDS_BODY
                   : STARTS_NOTHING;
    case TOKEN_LABEL:
    case TOKEN_RECORD:
    case TOKEN_WORD: /* a misspelt opcode */
        return STARTS_STATEMENT;
    default:
        if (first >= TOKEN_DEFINE && first <= TOKEN_USELISTORDER_BB)
            return STARTS_ENTITY;
        return token_starts_instruction(first) ? STARTS_STATEMENT : STARTS_NOTHING;
    }
}

static Opening opening_at(const Parser *p, Loc loc) {
    Lexer lexer = lexer_start(p->m->source, loc);
    Opening opening = {.first = lexer_next(&lexer)};
    opening.second = lexer_next(&lexer);
    opening.third = lexer_next(&lexer);
    opening.role = role_of(p, &opening);
    return opening;
}

static bool can_resume_at(const Parser *p, Role role) {
    return role == STARTS_ENTITY || role == ENDS_FILE ||
           (p->body.is_open && role != STARTS_NOTHING);
}

/* Where to read on after the line that holds the token at `loc`. A comment that opens on that line
 * is passed over whole, or each line within it would be searched to its end again. A string that
 * runs on is taken for one that lacks its quote. */
static Loc past_line(const Parser *p, Loc loc) {
    Loc end = next_line(p, loc);
    Lexer lexer = lexer_start(p->m->source, loc);
    for (;;) {
        Token token = lexer_next(&lexer);
        bool is_open_comment = token.kind == TOKEN_INVALID && token.row == FAULT_OPEN_COMMENT;
        if (token.loc >= end || (is_open_comment && token.loc > loc))
            return token.loc;
        if (is_open_comment)
            return lexer_position(&lexer);
        if (lexer_position(&lexer) > end)
            return end;
    }
}

/* The first line after the token at `loc` at which the parser can start again. */
static Opening find_resumption(const Parser *p, Loc loc) {
    for (;;) {
        Opening opening = opening_at(p, past_line(p, loc));
        if (can_resume_at(p, opening.role))
            return opening;
        loc = opening.first.loc;
    }
}

/* Where the statement starts that holds the token at `loc`. The search starts where the parser last
 * did, so that all searches together read the text once. */
static Loc find_statement(const Parser *p, Loc loc) {
    Loc floor = p->body.is_open ? MAX(p->resumed_at, p->body.loc + 1) : p->resumed_at;
    if (loc < floor)
        return loc;
    Lexer lexer = lexer_start(p->m->source, floor);
    Opening opening = {.first = lexer_next(&lexer)};
    opening.second = lexer_next(&lexer);
    opening.third = lexer_next(&lexer);
    Loc statement = opening.first.loc;
    while (opening.first.kind != TOKEN_END && opening.second.loc <= loc) {
        Loc previous = opening.first.loc;
        opening = (Opening){opening.second, opening.third, lexer_next(&lexer), STARTS_NOTHING};
        if (line_ends_between(p, previous, opening.first.loc) &&
            can_resume_at(p, role_of(p, &opening)))
            statement = opening.first.loc;
    }
    return statement;
}

/* A statement gets one error. The grammar may have taken its first part for a whole one, and its
 * builders may have objected to that. */
static void drop_findings_from(Diagnostics *all, Loc statement) {
    while (all->list.count && vector_last(&all->list).at.loc >= statement)
        diagnostic_free(&vector_pop(&all->list));
}

static bool may_be_bare_name(Token token) {
    return token.kind == TOKEN_WORD || token.kind == TOKEN_X || token.kind == TOKEN_C;
}

/* A word that stands for a name without its sigil. It has no hash, as a name with escapes. */
static Token name_from_word(Token word) {
    word.form = FORM_ESCAPED;
    return word;
}

static void break_function_name(Parser *p, Loc statement, Loc end) {
    Lexer lexer = lexer_start(p->m->source, statement);
    Token previous = NO_TOKEN, bare_name = NO_TOKEN;
    for (Token token = lexer_next(&lexer); token.loc < end; token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_GLOBAL) {
            define_broken_global(p, token, statement);
            return;
        }
        bool ends_name = token.kind == TOKEN_OPEN_PAREN || token.kind == TOKEN_EQUALS;
        if (!bare_name.kind && may_be_bare_name(previous) && ends_name)
            bare_name = name_from_word(previous);
        previous = token;
    }
    if (bare_name.kind)
        define_broken_global(p, bare_name, statement);
}

static void break_entity(Parser *p, Opening opening, Loc end) {
    Token name = opening.first;
    locals_forget(p);
    statement_reset(p);
    if (name.kind == TOKEN_LOCAL)
        define_broken_type(p, name);
    else if (name.kind == TOKEN_COMDAT_NAME)
        build_comdat(p, name, NO_TOKEN);
    else if (name.kind == TOKEN_MD_NUMBER)
        define_broken_node(p, name, name.loc);
    else if (opening.second.kind == TOKEN_GROUP)
        define_broken_group(p, opening.second);
    else if (name.kind == TOKEN_SUMMARY_NUMBER)
        p->scope.has_broken_summary = true;
    else
        break_function_name(p, name.loc, MIN(end, next_line(p, name.loc)));
}

static void break_statement(Parser *p, Opening opening) {
    if (opening.first.kind == TOKEN_LABEL && opening.second.kind != TOKEN_END &&
        !line_ends_between(p, opening.first.loc, opening.second.loc))
        opening = opening_at(p, opening.second.loc);
    bool starts_with_type = is_type_token(opening.first) || opening.first.kind == TOKEN_WORD;
    if (starts_with_type && opening.second.kind == TOKEN_LOCAL &&
        opening.third.kind == TOKEN_EQUALS)
        opening = opening_at(p, opening.second.loc);
    bool lacks_sigil = may_be_bare_name(opening.first) && opening.second.kind == TOKEN_EQUALS;
    if (lacks_sigil)
        opening.first = name_from_word(opening.first);
    bool is_named = opening.first.kind == TOKEN_LOCAL || lacks_sigil;
    Token opcode = opening.first;
    if (is_named)
        opcode = opening.second.kind == TOKEN_EQUALS ? opening.third : opening.second;
    BlockState state = BLOCK_UNSURE;
    if (token_starts_instruction(opcode.kind) || opcode.kind == TOKEN_RECORD)
        state =
            opcode.row != NO_ROW && opcode_is_terminator(opcode.row) ? BLOCK_CLOSED : BLOCK_OPEN;
    p->body.had_syntax_error = true;
    /* What the statement seemed to use is in doubt as well. */
    for (uint32_t i = p->body.forwards.count;
         i-- && p->body.forwards.items[i].loc >= opening.first.loc;)
        p->body.forwards.items[i].is_in_doubt = true;
    if (opcode.kind == TOKEN_USELISTORDER)
        statement_reset(p);
    else if (opcode.kind == TOKEN_WORD && (opening.second.kind == TOKEN_COLON ||
                                           line_ends_between(p, opcode.loc, opening.second.loc)))
        build_broken_label(p, opcode);
    else
        build_broken_statement(p, is_named ? opening.first : NO_TOKEN, opening.first.loc, state);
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
    Role role = opening_at(p, error.found.loc).role;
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
    drop_findings_from(p->diagnostics, error.statement);
    drop_findings_from(&p->scope.about_opaque, error.statement);
    report_syntax_error(p, &error);
    if (p->scope.is_abandoned)
        return false;
    /* What starts a statement is tried again as one, unless it has just failed as one. */
    Role role = opening_at(p, error.found.loc).role;
    bool retry = error.starts_statement && (!error.between_statements || role == ENDS_FILE ||
                                            (p->body.is_open && role == STARTS_ENTITY));
    Loc skipped = error.string_ran_on ? error.previous.loc : error.found.loc;
    Opening resumption = retry ? opening_at(p, skipped) : find_resumption(p, skipped);
    p->scope.is_truncated |= error.found.kind == TOKEN_END;
    p->resumed_at = resumption.first.loc;
    if (p->body.is_open && error.statement < p->resumed_at)
        break_statement(p, opening_at(p, error.statement));
    else if (!p->body.is_open && error.statement < p->resumed_at)
        break_entity(p, opening_at(p, error.statement), p->resumed_at);
    if (p->body.is_open && (resumption.role == STARTS_ENTITY || resumption.role == ENDS_FILE)) {
        p->body.had_syntax_error = true;
        p->body.block_state =
            p->body.block_state == BLOCK_OPEN ? BLOCK_UNSURE : p->body.block_state;
        close_body(p, p->resumed_at);
    }
    statement_reset(p);
    p->batch = p->next = p->end = NULL;
    stream_seek(&p->stream, p->resumed_at,
                (Token){.kind = p->body.is_open ? TOKEN_IN_BODY : TOKEN_AT_TOP_LEVEL});
    return resumption.role != ENDS_FILE;
}

/* Lexes the statement of a syntax error again. */
#include "parser/advice/error_context.h"

#include "parser/advice/fixits.h"

#include <ctype.h>

static bool ends_in_lone_backslash(Text text) {
    size_t count = 0;
    while (count < text.size && text.bytes[text.size - 1 - count] == '\\')
        count++;
    return count % 2;
}

static void pass_token(ErrorContext *c, Token token) {
    if (!c->first.kind)
        c->first = token;
    c->second_last = c->last;
    c->last = token;
    c->commas += token.kind == TOKEN_COMMA;
    c->depth += token_depth_change(token.kind);
    if (is_type_token(token))
        c->type = token;
    if (token_starts_instruction(token.kind)) {
        c->opcode = token;
        c->commas = 0;
    }
    if (!c->truncated_string.kind && token.form & FORM_QUOTED &&
        ends_in_lone_backslash(token_text(c->p->m->source, token)))
        c->truncated_string = token;
}

static Token if_on_line(const Source *source, Token previous, Token token) {
    bool is_on_line = previous.kind && token.kind &&
                      !memchr(source->bytes + previous.loc, '\n', token.loc - previous.loc);
    return is_on_line ? token : NO_TOKEN;
}

static void set_found(ErrorContext *c, TokenCursor at) {
    c->found = at.current.token;
    c->next = if_on_line(at.lexer.source, c->found, at.ahead[0].token);
    c->after_next = if_on_line(at.lexer.source, c->next, at.ahead[1].token);
}

ErrorContext error_context_create(Parser *p, const SyntaxError *error) {
    ErrorContext c = {.p = p, .error = error};
    TokenCursor at = cursor_start(p->m->source, error->statement);
    for (; at.current.token.kind && at.current.token.loc < error->found.loc; cursor_advance(&at))
        pass_token(&c, at.current.token);
    set_found(&c, at);
    return c;
}

void error_context_advance(ErrorContext *c, Loc from) {
    pass_token(c, c->found);
    Loc end = end_of_token(c->p, c->found.loc);
    set_found(c, cursor_start(c->p->m->source, MAX(from, end)));
}

Text context_text(const ErrorContext *c, Token token) {
    const Source *source = c->p->m->source;
    return token.kind ? lexeme_text(source, lexeme_at(source, token.loc)) : TEXT("");
}

bool context_is_word(const ErrorContext *c, Token token) {
    char first = c->p->m->source->bytes[token.loc];
    bool is_other = token.kind == TOKEN_LABEL || is_value_token(token) || is_type_token(token);
    return token.kind && !is_other && (isalpha((unsigned char)first) || first == '_');
}

void help_for_pointers(const Module *m, Diagnostic *diagnostic, const char *help) {
    Buffer text = {0};
    for (Text rest = text_of(help); rest.bytes;) {
        buffer_add_text(&text, text_split(&rest, '`'));
        if (rest.bytes) {
            Text opaque = text_split(&rest, '|'), typed = text_split(&rest, '`');
            buffer_add_text(&text, m->has_typed_pointers ? typed : opaque);
        }
    }
    diagnostic_help(diagnostic, "%s", buffer_string(&text));
    buffer_free(&text);
}

bool context_help(const ErrorContext *c, const char *help) {
    help_for_pointers(c->p->m, c->diagnostic, help);
    return true;
}

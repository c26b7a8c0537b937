/* Lexes the statement of a syntax error again. */
#include "parser/advice/scene.h"

#include "parser/advice/remedies.h"
#include "parser/builders/bodies/locals.h"

#include <ctype.h>

static bool ends_in_lone_backslash(Text text) {
    size_t count = 0;
    while (count < text.size && text.bytes[text.size - 1 - count] == '\\')
        count++;
    return count % 2;
}

static void pass_token(Scene *s, Token token) {
    if (!s->first.kind)
        s->first = token;
    s->second_last = s->last;
    s->last = token;
    s->commas += token.kind == TOKEN_COMMA;
    if (token.kind >= TOKEN_OPEN_PAREN)
        s->depth += token.kind < TOKEN_CLOSE_PAREN ? 1 : -1;
    if (is_type_token(token))
        s->type = token;
    if (token_starts_instruction(token.kind)) {
        s->opcode = token;
        s->commas = 0;
    }
    if (!s->cut_string.kind && token.form & FORM_QUOTED &&
        ends_in_lone_backslash(token_text(s->p->m->source, token)))
        s->cut_string = token;
}

static Token next_on_line(Lexer *lexer, Token previous) {
    Token token = previous.kind ? lexer_next(lexer) : NO_TOKEN;
    if (!token.kind || memchr(lexer->source->bytes + previous.loc, '\n', token.loc - previous.loc))
        return NO_TOKEN;
    return token;
}

Scene scene_of(Parser *p, const SyntaxError *error) {
    Scene s = {.p = p, .error = error};
    Lexer lexer = lexer_start(p->m->source, error->statement);
    Token token = lexer_next(&lexer);
    for (; token.kind && token.loc < error->found.loc; token = lexer_next(&lexer))
        pass_token(&s, token);
    s.found = token;
    s.next = next_on_line(&lexer, s.found);
    s.after_next = next_on_line(&lexer, s.next);
    return s;
}

Text scene_text(const Scene *s, Token token) {
    if (!token.kind)
        return TEXT("");
    return (Text){s->p->m->source->bytes + token.loc, end_of_token(s->p, token.loc) - token.loc};
}

bool scene_is_word(const Scene *s, Token token) {
    char first = s->p->m->source->bytes[token.loc];
    bool is_other = token.kind == TOKEN_LABEL || is_value_token(token) || is_type_token(token);
    return token.kind && !is_other && (isalpha((unsigned char)first) || first == '_');
}

Value scene_local(const Scene *s, Token name) {
    Parser *p = s->p;
    if (!p->body.is_open)
        return NO_VALUE;
    if (name.form & FORM_NUMBERED)
        return local_find(p, (Symbol){(uint32_t)name.number, true});
    return local_find(p, (Symbol){string_intern(p->m, token_text(p->m->source, name)).id, false});
}

bool scene_help(const Scene *s, const char *help) {
    diagnostic_help(s->finding, "%s", help);
    return true;
}

/* What each kind of token is called. */
#include "lexer/token.h"

static const struct {
    const char *spelling, *class_name;
} kinds[TOKEN_KIND_COUNT] = {
    [TOKEN_END] = {NULL, "the end of the file"},
#define CLASS(id, name) [TOKEN_##id] = {NULL, name},
#define MARK(id, spelling) [TOKEN_##id] = {spelling, NULL},
#define KEYWORD MARK
#include "lexer/tokens.def"
};

const char *token_spelling(TokenKind kind) {
    return kinds[kind].spelling;
}

const char *token_class_name(TokenKind kind) {
    return kinds[kind].class_name;
}

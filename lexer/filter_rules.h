/* The rules of the token filter; token_filter.h lists their results. A new rule that looks at the
 * previous token must add that kind of token to context_of in token_cache.c. */
#ifndef LEXER_FILTER_RULES_H
#define LEXER_FILTER_RULES_H

#include "lexer/token_filter.h"

/* Each join_* is given the token just read, with the one before it in the slot below, and returns
 * the slot of what is now the last token. */

static inline Token *join_definition(TokenFilter *filter, Token *token) {
    Token *name = token - 1;
    if (name->kind < TOKEN_LOCAL || name->kind > TOKEN_SUMMARY_NUMBER)
        return token;
    filter->in_summary = name->kind == TOKEN_SUMMARY_NUMBER;
    name->kind += TOKEN_LOCAL_DEFINITION - TOKEN_LOCAL;
    return name;
}

/* Replaces the previous token, and takes its location unless `keeps_own_loc` is set. */
static inline Token *join_as(Token *token, TokenKind kind, bool keeps_own_loc) {
    Loc loc = keeps_own_loc ? token->loc : token[-1].loc;
    token[-1] = *token;
    token[-1].kind = (uint8_t)kind;
    token[-1].loc = loc;
    return token - 1;
}

static inline Token *join_field(const TokenFilter *filter, Token *token) {
    if (filter->brackets[filter->depth] != TOKEN_NODE_OPEN)
        return token;
    if (token[-1].kind == TOKEN_COMMA && !token[-1].row)
        return join_as(token, TOKEN_FIELD, true);
    if (token[-1].kind == TOKEN_NODE_OPEN)
        token->kind = TOKEN_FIELD;
    return token;
}

static inline TokenKind opening_of_node(unsigned kind) {
    if (kind == MD_EXPRESSION)
        return TOKEN_EXPRESSION_OPEN;
    if (kind == MD_LAYER_LIST)
        return TOKEN_LAYER_LIST_OPEN;
    return kind == MD_ARG_LIST ? TOKEN_ARG_LIST_OPEN : TOKEN_NODE_OPEN;
}

static inline Token *join_node_open(Token *token) {
    Token name = token[-1];
    name.kind = (uint8_t)opening_of_node(name.row);
    if (token[-1].kind == TOKEN_ATTACHMENT) /* it was a list's comma after all */
        token[-1] = (Token){.kind = TOKEN_COMMA, .loc = name.loc};
    else
        token--;
    *token = name;
    return token;
}

/* The joined token is located as if the `!` came directly before it. */
static inline Token *join_bang(Token *token, TokenKind kind) {
    token->loc--;
    return join_as(token, kind, true);
}

static inline Token *open_bracket(TokenFilter *filter, Token *token) {
    /* One more than the limit, for the braces of a body. */
    if (filter->depth > NESTING_LIMIT)
        *token = (Token){.kind = TOKEN_INVALID, .row = LEX_TOO_DEEP, .loc = token->loc};
    else
        filter->brackets[++filter->depth] = token->kind;
    return token;
}

static inline Token *filter_token(TokenFilter *filter, Token *token) {
    TokenKind before = token[-1].kind;
    switch (token->kind) {
    case TOKEN_EQUALS:
        return join_definition(filter, token);
    case TOKEN_COMMA:
        token->row = before == TOKEN_NODE_OPEN; /* one that must not vanish into a FIELD */
        return token;
    case TOKEN_LABEL:
        return join_field(filter, token);
    case TOKEN_MD_NAME:
        return before == TOKEN_COMMA ? join_as(token, TOKEN_ATTACHMENT, true) : token;
    case TOKEN_ALIGN:
        return before == TOKEN_COMMA ? join_as(token, TOKEN_COMMA_ALIGN, true) : token;
    case TOKEN_STRING:
        return before == TOKEN_BANG ? join_bang(token, TOKEN_MD_STRING) : token;
    case TOKEN_INTEGER:
        if (before != TOKEN_BANG || token->form || token->number > UINT32_MAX)
            return token;
        token->form = FORM_NUMBERED;
        return join_as(token, TOKEN_MD_NUMBER, false);
    case TOKEN_OPEN_PAREN:
        if (before == TOKEN_MD_NAME || before == TOKEN_ATTACHMENT)
            token = join_node_open(token);
        return open_bracket(filter, token);
    case TOKEN_OPEN_BRACE:
        if (before == TOKEN_BANG)
            token = join_as(token, TOKEN_TUPLE_OPEN, false);
        return open_bracket(filter, token);
    case TOKEN_OPEN_BRACKET:
    case TOKEN_OPEN_ANGLE:
        return open_bracket(filter, token);
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_BRACE:
    case TOKEN_CLOSE_BRACKET:
    case TOKEN_CLOSE_ANGLE:
        filter->depth -= filter->depth > 0;
        return token;
    default:
        return token;
    }
}

#endif

/* The rules of the token filter; token_filter.h lists their results. The scanner applies them to
 * each token as it makes it, so the compiler knows the kind, and keeps only the rule for it. */
#ifndef LEXER_FILTER_RULES_H
#define LEXER_FILTER_RULES_H

#include "lexer/token_filter.h"

/* Each rule is given the slot of the last token and the token just read. It stores that, and
 * returns the slot of what is now the last token. */

static inline Token *append_token(Token *last, Token token) {
    *++last = token;
    return last;
}

static inline Token *join_as(Token *last, Token token, TokenKind kind, Loc loc) {
    token.kind = (uint8_t)kind;
    token.loc = loc;
    *last = token;
    return last;
}

static inline Token *join_definition(TokenFilter *filter, Token *last, Token equals) {
    if (last->kind < TOKEN_LOCAL || last->kind > TOKEN_SUMMARY_NUMBER)
        return append_token(last, equals);
    filter->in_summary = last->kind == TOKEN_SUMMARY_NUMBER;
    last->kind += TOKEN_LOCAL_DEFINITION - TOKEN_LOCAL;
    return last;
}

static inline Token *join_field(const TokenFilter *filter, Token *last, Token label) {
    if (filter->brackets[filter->depth] != TOKEN_NODE_OPEN)
        return append_token(last, label);
    /* A comma straight after the parenthesis is an error, and must not vanish. */
    if (last->kind == TOKEN_COMMA && !last->row)
        return join_as(last, label, TOKEN_FIELD, label.loc);
    if (last->kind == TOKEN_NODE_OPEN)
        label.kind = TOKEN_FIELD;
    return append_token(last, label);
}

static inline TokenKind opening_of_node(unsigned kind) {
    if (kind == MD_EXPRESSION)
        return TOKEN_EXPRESSION_OPEN;
    if (kind == MD_LAYER_LIST)
        return TOKEN_LAYER_LIST_OPEN;
    return kind == MD_ARG_LIST ? TOKEN_ARG_LIST_OPEN : TOKEN_NODE_OPEN;
}

static inline Token *join_node_open(Token *last) {
    if (last->kind == TOKEN_ATTACHMENT) { /* it was a list's comma after all */
        last[1] = *last;
        *last = (Token){.kind = TOKEN_COMMA, .loc = last->loc};
        last++;
    }
    last->kind = (uint8_t)opening_of_node(last->row);
    return last;
}

static inline Token *open_bracket(TokenFilter *filter, Token *token) {
    /* One more than the limit, for the braces of a body. */
    if (filter->depth > NESTING_LIMIT)
        *token = (Token){.kind = TOKEN_INVALID, .row = LEX_TOO_DEEP, .loc = token->loc};
    else
        filter->brackets[++filter->depth] = token->kind;
    return token;
}

/* For a keyword or another word, whose kind is not known until it is looked up. */
static inline Token *filter_word(const TokenFilter *filter, Token *last, Token word) {
    if (word.kind == TOKEN_ALIGN && last->kind == TOKEN_COMMA && !filter->in_summary)
        return join_as(last, word, TOKEN_COMMA_ALIGN, word.loc);
    return append_token(last, word);
}

static inline Token *filter_token(TokenFilter *filter, Token *last, Token token) {
    switch (token.kind) {
    case TOKEN_EQUALS:
        return join_definition(filter, last, token);
    case TOKEN_COMMA:
        token.row = last->kind == TOKEN_NODE_OPEN; /* see join_field */
        break;
    case TOKEN_LABEL:
        return join_field(filter, last, token);
    case TOKEN_MD_NAME:
        if (last->kind == TOKEN_COMMA)
            return join_as(last, token, TOKEN_ATTACHMENT, token.loc);
        break;
    case TOKEN_STRING: /* located as if the `!` came directly before it */
        if (last->kind == TOKEN_BANG)
            return join_as(last, token, TOKEN_MD_STRING, token.loc - 1);
        break;
    case TOKEN_INTEGER:
        if (last->kind != TOKEN_BANG || token.form || token.number > UINT32_MAX)
            break;
        token.form = FORM_NUMBERED;
        return join_as(last, token, TOKEN_MD_NUMBER, last->loc);
    case TOKEN_OPEN_PAREN:
        if (last->kind == TOKEN_MD_NAME || last->kind == TOKEN_ATTACHMENT)
            return open_bracket(filter, join_node_open(last));
        return open_bracket(filter, append_token(last, token));
    case TOKEN_OPEN_BRACE:
        if (last->kind == TOKEN_BANG)
            return open_bracket(filter, join_as(last, token, TOKEN_TUPLE_OPEN, last->loc));
        return open_bracket(filter, append_token(last, token));
    case TOKEN_OPEN_BRACKET:
    case TOKEN_OPEN_ANGLE:
        return open_bracket(filter, append_token(last, token));
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_BRACE:
    case TOKEN_CLOSE_BRACKET:
    case TOKEN_CLOSE_ANGLE:
        filter->depth -= filter->depth > 0;
        break;
    default:
        break;
    }
    return append_token(last, token);
}

#endif

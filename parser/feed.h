/* Hands the grammar its tokens, a batch at a time. */
#ifndef PARSER_FEED_H
#define PARSER_FEED_H

#include "parser/state.h"

void parser_refill(Parser *p);

static inline int parser_next_token(Parser *p, Token *token) {
    if (__builtin_expect(p->next == p->end, 0))
        parser_refill(p);
    *token = *p->next++;
    return token->kind;
}

#endif

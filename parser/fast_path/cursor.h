/* The fast path's position in the token batch. Each parsing function is written once and run twice:
 * first as a dry run that only matches tokens, and then to call the builders. Inlining gives each
 * run code of its own. */
#ifndef PARSER_FAST_PATH_CURSOR_H
#define PARSER_FAST_PATH_CURSOR_H

#include "parser/state.h"

/* A mismatch moves the cursor to the TOKEN_END after the batch, which matches nothing. So a dry run
 * has matched, and has seen the token after the construct, if it ends anywhere else. */
typedef struct {
    bool builds;
    Parser *p;
    const Token *at, *end;
} FastCursor;

/* A builder's result when building, and otherwise nothing. */
#define BUILT(c, Result, call) ((c)->builds ? (call) : (Result){0})
#define BUILD(c, call) ((c)->builds ? (void)(call) : (void)0)

ALWAYS_INLINE TokenKind peek(const FastCursor *c) {
    return c->at->kind;
}

ALWAYS_INLINE void expect(FastCursor *c, bool holds) {
    if (!c->builds && __builtin_expect(!holds, false))
        c->at = c->end;
}

/* TOKEN_END must not be wanted. */
ALWAYS_INLINE Token take_if(FastCursor *c, bool is_wanted) {
    const Token *token = c->at++;
    expect(c, is_wanted);
    return *token;
}

ALWAYS_INLINE Token take(FastCursor *c, TokenKind kind) {
    return take_if(c, peek(c) == kind);
}

ALWAYS_INLINE bool take_optional(FastCursor *c, TokenKind kind) {
    bool is_there = peek(c) == kind;
    if (is_there)
        take(c, kind);
    return is_there;
}

/* Calls the non-inlined parser of a rare form on a copy, so that the cursor stays in registers. */
#define OUT_OF_LINE(c, Result, take_rare)                                                          \
    __extension__({                                                                                \
        FastCursor copy = *(c);                                                                    \
        Result result = take_rare(&copy);                                                          \
        (c)->at = copy.at;                                                                         \
        result;                                                                                    \
    })

/* Returns whether it took one. */
ALWAYS_INLINE bool take_once(Parser *p, void (*take_one)(FastCursor *)) {
    FastCursor dry_run = {false, p, p->next, p->end}, build = {true, p, p->next, p->end};
    take_one(&dry_run);
    if (dry_run.at == dry_run.end)
        return false;
    p->next = dry_run.at;
    take_one(&build);
    return true;
}

ALWAYS_INLINE void take_all(Parser *p, void (*take_one)(FastCursor *)) {
    while (take_once(p, take_one))
        continue;
}

#endif

/* The fast path's position in the token batch. Each parsing function is written once and run twice:
 * first as a dry run that only matches tokens, and then to call the builders. */
#ifndef PARSER_FAST_PATH_CURSOR_H
#define PARSER_FAST_PATH_CURSOR_H

#include "parser/state.h"

typedef struct {
    bool builds; /* not next to `matches`, or GCC tests both at once, through memory */
    Parser *p;
    const Token *at, *last;
    bool matches; /* after a mismatch, every token reads as TOKEN_END */
} FastCursor;

/* So that each of the two runs gets code of its own. */
#define INLINED static inline __attribute__((always_inline))

/* A builder's result when building, and otherwise nothing. */
#define BUILT(c, Result, call) ((c)->builds ? (call) : (Result){0})
#define BUILD(c, call) ((c)->builds ? (void)(call) : (void)0)

INLINED TokenKind peek(const FastCursor *c) {
    return c->builds || c->matches ? c->at->kind : TOKEN_END;
}

INLINED Token take_if(FastCursor *c, bool is_wanted) {
    const Token *token = c->at;
    if (!c->builds)
        c->matches &= is_wanted && token < c->last;
    c->at += c->builds || c->matches;
    return *token;
}

INLINED Token take(FastCursor *c, TokenKind kind) {
    return take_if(c, peek(c) == kind);
}

INLINED bool take_optional(FastCursor *c, TokenKind kind) {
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
        (c)->matches = copy.matches;                                                               \
        result;                                                                                    \
    })

/* Returns whether it took one. */
INLINED bool take_once(Parser *p, void (*take_one)(FastCursor *)) {
    if (p->next == p->end)
        return false;
    FastCursor dry_run = {false, p, p->next, p->end - 1, true},
               build = {true, p, p->next, p->end - 1, true};
    take_one(&dry_run);
    if (!dry_run.matches)
        return false;
    p->next = dry_run.at;
    take_one(&build);
    return true;
}

INLINED void take_all(Parser *p, void (*take_one)(FastCursor *)) {
    while (take_once(p, take_one))
        continue;
}

#endif

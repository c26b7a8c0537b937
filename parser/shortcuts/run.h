/* A run through tokens of the batch. Each form is written once, and run twice: first only to look,
 * and then to build. */
#ifndef PARSER_SHORTCUTS_RUN_H
#define PARSER_SHORTCUTS_RUN_H

#include "parser/state.h"

typedef struct {
    bool builds; /* not beside `fits`: GCC would test both at once, through memory */
    Parser *p;
    const Token *at, *last;
    bool fits; /* so far. Once it does not, every token reads as none */
} Run;

/* So that each of the two runs gets code of its own. */
#define INLINED static inline __attribute__((always_inline))

/* A builder's result when building, and otherwise nothing. */
#define BUILT(r, Result, call) ((r)->builds ? (call) : (Result){0})
#define BUILD(r, call) ((r)->builds ? (void)(call) : (void)0)

INLINED TokenKind peek(const Run *r) {
    return r->builds || r->fits ? r->at->kind : TOKEN_END;
}

INLINED Token take_if(Run *r, bool is_wanted) {
    const Token *token = r->at;
    if (!r->builds)
        r->fits &= is_wanted && token < r->last;
    r->at += r->builds || r->fits;
    return *token;
}

INLINED Token take(Run *r, TokenKind kind) {
    return take_if(r, peek(r) == kind);
}

INLINED bool takes(Run *r, TokenKind kind) {
    bool is_there = peek(r) == kind;
    if (is_there)
        take(r, kind);
    return is_there;
}

/* For a rare form, whose code stands apart. It gets a copy, so that the run stays in registers. */
#define APART(r, Result, take_rare)                                                                \
    __extension__({                                                                                \
        Run apart = *(r);                                                                          \
        Result result = take_rare(&apart);                                                         \
        (r)->at = apart.at;                                                                        \
        (r)->fits = apart.fits;                                                                    \
        result;                                                                                    \
    })

/* Returns whether it took one. */
INLINED bool take_once(Parser *p, void (*take_one)(Run *)) {
    if (p->next == p->end)
        return false;
    Run look = {false, p, p->next, p->end - 1, true}, build = {true, p, p->next, p->end - 1, true};
    take_one(&look);
    if (!look.fits)
        return false;
    p->next = look.at;
    take_one(&build);
    return true;
}

INLINED void take_all(Parser *p, void (*take_one)(Run *)) {
    while (take_once(p, take_one))
        continue;
}

#endif

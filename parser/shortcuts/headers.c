/* The plain parts of a function's header. Each leaves the grammar in a state from which it goes on
 * as if it had read them. */
#include "parser/builders/globals/globals.h"
#include "parser/shortcuts/shortcuts.h"
#include "parser/shortcuts/values.h"

INLINED bool is_modifier(TokenKind kind) {
    return kind == TOKEN_LINKAGE || kind == TOKEN_DSO_LOCAL || kind == TOKEN_VISIBILITY;
}

INLINED void take_modifier(Run *r) {
    Token word = take_if(r, is_modifier(peek(r)));
    BUILD(r, build_modifier(r->p, word));
}

/* With the type in sight, the grammar cannot take anything for a modifier or a convention. */
INLINED void take_result_attributes(Run *r) {
    take_attributes_if_any(r);
    r->fits &= peek(r) == TOKEN_TYPE || peek(r) == TOKEN_PTR;
}

void take_plain_modifiers(Parser *p) {
    take_all(p, take_modifier);
    take_once(p, take_result_attributes);
}

/* All or none, up to the `)`, so that the grammar sees an empty list. */
INLINED void take_parameters(Run *r) {
    do {
        TypeAt type = take_type(r);
        take_attributes_if_any(r);
        Token name = peek(r) == TOKEN_LOCAL ? take(r, TOKEN_LOCAL) : NO_TOKEN;
        BUILD(r, build_parameter(r->p, type, name));
    } while (takes(r, TOKEN_COMMA));
    r->fits &= peek(r) == TOKEN_CLOSE_PAREN;
}

void take_plain_parameters(Parser *p) {
    take_once(p, take_parameters);
}

INLINED void take_clause(Run *r) {
    if (takes_attribute(r)) {
        BUILD(r, build_header_attribute(r->p));
        return;
    }
    Token word = take_if(r, peek(r) == TOKEN_UNNAMED_ADDR || peek(r) == TOKEN_COMDAT);
    /* After a bare `comdat`, a syntax error would have to name `(` among what may follow. */
    r->fits &= word.kind != TOKEN_COMDAT || peek(r) == TOKEN_ALIGN || peek(r) == TOKEN_OPEN_BRACE;
    BUILD(r, word.kind == TOKEN_COMDAT ? build_property(r->p, word, NO_TOKEN)
                                       : build_modifier(r->p, word));
}

void take_plain_clauses(Parser *p) {
    take_all(p, take_clause);
}

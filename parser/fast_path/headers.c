/* The plain parts of a function's header. Each leaves the grammar in a state from which it goes on
 * as if it had read them. */
#include "parser/fast_path/fast_path.h"
#include "parser/fast_path/values.h"

ALWAYS_INLINE bool is_modifier(TokenKind kind) {
    return kind == TOKEN_LINKAGE || kind == TOKEN_DSO_LOCAL || kind == TOKEN_VISIBILITY;
}

ALWAYS_INLINE void take_modifier(FastCursor *c) {
    Token word = take_if(c, is_modifier(peek(c)));
    BUILD(c, build_modifier(c->p, word));
}

/* With the type in sight, the grammar cannot take anything for a modifier or a convention. */
ALWAYS_INLINE void take_result_attributes(FastCursor *c) {
    take_attributes_if_any(c);
    expect(c, peek(c) == TOKEN_TYPE || peek(c) == TOKEN_PTR);
}

void try_parse_modifiers(Parser *p) {
    take_all(p, take_modifier);
    take_once(p, take_result_attributes);
}

/* All or none, up to the `)`, so that the grammar sees an empty list. */
ALWAYS_INLINE void take_parameters(FastCursor *c) {
    do {
        TypeAt type = take_type(c);
        take_attributes_if_any(c);
        Token name = peek(c) == TOKEN_LOCAL ? take(c, TOKEN_LOCAL) : NO_TOKEN;
        BUILD(c, build_parameter(c->p, type, name));
    } while (take_optional(c, TOKEN_COMMA));
    expect(c, peek(c) == TOKEN_CLOSE_PAREN);
}

void try_parse_parameters(Parser *p) {
    take_once(p, take_parameters);
}

ALWAYS_INLINE void take_clause(FastCursor *c) {
    if (take_optional_attribute(c)) {
        BUILD(c, build_header_attribute(c->p));
        return;
    }
    Token word = take_if(c, peek(c) == TOKEN_UNNAMED_ADDR || peek(c) == TOKEN_COMDAT);
    /* After a bare `comdat`, a syntax error would have to name `(` among what may follow. */
    expect(c, word.kind != TOKEN_COMDAT || peek(c) == TOKEN_ALIGN || peek(c) == TOKEN_OPEN_BRACE);
    BUILD(c, word.kind == TOKEN_COMDAT ? build_property(c->p, word, NO_TOKEN)
                                       : build_modifier(c->p, word));
}

void try_parse_clauses(Parser *p) {
    take_all(p, take_clause);
}

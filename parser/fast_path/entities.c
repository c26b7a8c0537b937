/* Comdats, and numbered nodes with plain fields or elements. */
#include "parser/fast_path/fast_path.h"
#include "parser/fast_path/values.h"

ALWAYS_INLINE bool is_field_value(TokenKind kind) {
    return kind == TOKEN_INTEGER || kind == TOKEN_MD_NUMBER || kind == TOKEN_STRING ||
           kind == TOKEN_TRUE || kind == TOKEN_FALSE || kind == TOKEN_NULL;
}

ALWAYS_INLINE Token take_flag_set(FastCursor *c) {
    Token flags = take(c, TOKEN_WORD);
    while (take_optional(c, TOKEN_BAR)) {
        Token flag = take(c, TOKEN_WORD);
        flags = BUILT(c, Token, build_flags_term(c->p, flags, flag));
    }
    return flags;
}

ALWAYS_INLINE NodeDraft take_fields(FastCursor *c) {
    Token open = take(c, TOKEN_NODE_OPEN);
    NodeDraft draft = BUILT(c, NodeDraft, open_fields(c->p, open));
    for (const Token *name; name = c->at, take_optional(c, TOKEN_FIELD);) {
        const Token *value = c->at;
        Token flags;
        if (__builtin_expect(peek(c) != TOKEN_WORD, true)) {
            take_if(c, is_field_value(peek(c)));
        } else {
            flags = take_flag_set(c);
            value = &flags;
        }
        draft = BUILT(c, NodeDraft, build_field(c->p, draft, name, value));
    }
    take(c, TOKEN_CLOSE_PAREN);
    return BUILT(c, NodeDraft, finish_fields(c->p, draft));
}

ALWAYS_INLINE NodeDraft take_tuple(FastCursor *c) {
    NodeDraft tuple = build_list_node(MD_TUPLE, take(c, TOKEN_TUPLE_OPEN), c->p->values.count);
    do {
        if (take_optional(c, TOKEN_NULL)) {
            BUILD(c, push_value(c->p, NO_VALUE));
        } else {
            Operand element = take_metadata(c);
            BUILD(c, push_element(c->p, element));
        }
    } while (take_optional(c, TOKEN_COMMA));
    take(c, TOKEN_CLOSE_BRACE);
    return tuple;
}

ALWAYS_INLINE void take_node(FastCursor *c) {
    Token number = take(c, TOKEN_MD_NUMBER_DEFINITION);
    bool is_distinct = take_optional(c, TOKEN_DISTINCT);
    NodeDraft draft = peek(c) == TOKEN_NODE_OPEN ? take_fields(c) : take_tuple(c);
    BUILD(c, (build_numbered_node(c->p, number, is_distinct, draft), finish_entity(c->p)));
}

ALWAYS_INLINE void take_comdat(FastCursor *c) {
    Token name = take(c, TOKEN_COMDAT_DEFINITION);
    take(c, TOKEN_COMDAT);
    Token selection = take(c, TOKEN_WORD);
    BUILD(c, (build_comdat(c->p, name, selection), finish_entity(c->p)));
}

void try_parse_entities(Parser *p) {
    take_all(p, take_comdat);
    take_all(p, take_node);
}

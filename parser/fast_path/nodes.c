/* Numbered nodes with plain fields or elements. */
#include "parser/fast_path/fast_path.h"
#include "parser/fast_path/values.h"

INLINED bool is_field_value(TokenKind kind) {
    return kind == TOKEN_INTEGER || kind == TOKEN_MD_NUMBER || kind == TOKEN_STRING ||
           kind == TOKEN_WORD || kind == TOKEN_TRUE || kind == TOKEN_FALSE || kind == TOKEN_NULL;
}

INLINED NodeDraft take_fields(FastCursor *c) {
    Token open = take(c, TOKEN_NODE_OPEN);
    NodeDraft draft = BUILT(c, NodeDraft, open_fields(c->p, open));
    while (peek(c) == TOKEN_FIELD) {
        Token name = take(c, TOKEN_FIELD), value = take_if(c, is_field_value(peek(c)));
        c->matches &= value.kind == TOKEN_WORD || peek(c) != TOKEN_BAR;
        while (take_optional(c, TOKEN_BAR)) {
            Token flag = take(c, TOKEN_WORD);
            value = BUILT(c, Token, build_flags_term(c->p, value, flag));
        }
        draft = BUILT(c, NodeDraft, build_field(c->p, draft, name, value));
    }
    take(c, TOKEN_CLOSE_PAREN);
    return BUILT(c, NodeDraft, finish_fields(c->p, draft));
}

INLINED NodeDraft take_tuple(FastCursor *c) {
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

INLINED void take_node(FastCursor *c) {
    Token number = take(c, TOKEN_MD_NUMBER_DEFINITION);
    bool is_distinct = take_optional(c, TOKEN_DISTINCT);
    NodeDraft draft = peek(c) == TOKEN_NODE_OPEN ? take_fields(c) : take_tuple(c);
    BUILD(c, (build_numbered_node(c->p, number, is_distinct, draft), finish_entity(c->p)));
}

void try_parse_nodes(Parser *p) {
    take_all(p, take_node);
}

/* Numbered nodes with plain fields or elements. */
#include "parser/builders/globals/module.h"
#include "parser/builders/metadata/fields.h"
#include "parser/shortcuts/metadata.h"
#include "parser/shortcuts/shortcuts.h"

INLINED bool is_field_value(TokenKind kind) {
    return kind == TOKEN_INTEGER || kind == TOKEN_MD_NUMBER || kind == TOKEN_STRING ||
           kind == TOKEN_WORD || kind == TOKEN_TRUE || kind == TOKEN_FALSE || kind == TOKEN_NULL;
}

INLINED Draft take_fields(Run *r) {
    Token open = take(r, TOKEN_NODE_OPEN);
    Draft draft = BUILT(r, Draft, open_fields(r->p, open));
    while (peek(r) == TOKEN_FIELD) {
        Token name = take(r, TOKEN_FIELD), value = take_if(r, is_field_value(peek(r)));
        r->fits &= value.kind == TOKEN_WORD || peek(r) != TOKEN_BAR;
        while (takes(r, TOKEN_BAR)) {
            Token flag = take(r, TOKEN_WORD);
            value = BUILT(r, Token, build_flags_term(r->p, value, flag));
        }
        draft = BUILT(r, Draft, build_field(r->p, draft, name, value));
    }
    take(r, TOKEN_CLOSE_PAREN);
    return BUILT(r, Draft, finish_fields(r->p, draft));
}

INLINED Draft take_tuple(Run *r) {
    Draft tuple = build_list_node(MD_TUPLE, take(r, TOKEN_TUPLE_OPEN), r->p->values.count);
    do {
        if (takes(r, TOKEN_NULL)) {
            BUILD(r, push_value(r->p, NO_VALUE));
        } else {
            Operand element = take_metadata(r);
            BUILD(r, push_element(r->p, element));
        }
    } while (takes(r, TOKEN_COMMA));
    take(r, TOKEN_CLOSE_BRACE);
    return tuple;
}

INLINED void take_node(Run *r) {
    Token number = take(r, TOKEN_MD_NUMBER_DEFINITION);
    bool is_distinct = takes(r, TOKEN_DISTINCT);
    Draft draft = peek(r) == TOKEN_NODE_OPEN ? take_fields(r) : take_tuple(r);
    BUILD(r, (build_numbered_node(r->p, number, is_distinct, draft), finish_entity(r->p)));
}

void take_plain_nodes(Parser *p) {
    take_all(p, take_node);
}

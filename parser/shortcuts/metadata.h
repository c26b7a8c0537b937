/* The plain forms of metadata that both nodes and debug records hold. */
#ifndef PARSER_SHORTCUTS_METADATA_H
#define PARSER_SHORTCUTS_METADATA_H

#include "parser/builders/metadata/metadata.h"
#include "parser/shortcuts/values.h"

INLINED Operand take_expression(Run *r) {
    Draft expression =
        build_list_node(MD_EXPRESSION, take(r, TOKEN_EXPRESSION_OPEN), r->p->values.count);
    for (bool has_more = peek(r) != TOKEN_CLOSE_PAREN; has_more; has_more = takes(r, TOKEN_COMMA)) {
        Token item = take_if(r, peek(r) == TOKEN_WORD || peek(r) == TOKEN_INTEGER);
        BUILD(r, push_expression_item(r->p, item));
    }
    take(r, TOKEN_CLOSE_PAREN);
    return BUILT(r, Operand, build_inline_node(r->p, expression));
}

INLINED Operand take_metadata(Run *r) {
    if (peek(r) == TOKEN_MD_NUMBER || peek(r) == TOKEN_MD_STRING) {
        Token item = take_if(r, true);
        return BUILT(r, Operand,
                     item.kind == TOKEN_MD_NUMBER ? build_node_reference(r->p, item)
                                                  : build_metadata_string(r->p, item));
    }
    return peek(r) == TOKEN_EXPRESSION_OPEN ? take_expression(r) : take_typed(r);
}

#endif

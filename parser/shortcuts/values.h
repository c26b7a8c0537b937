/* The plain forms of types, values and attributes. */
#ifndef PARSER_SHORTCUTS_VALUES_H
#define PARSER_SHORTCUTS_VALUES_H

#include "parser/builders/bodies/locals.h"
#include "parser/builders/values/attribute_arguments.h"
#include "parser/builders/values/attributes.h"
#include "parser/builders/values/constants.h"
#include "parser/builders/values/types.h"
#include "parser/shortcuts/run.h"

/* As in `<4 x float>`, `[8 x i8]` or `{ ptr, i32 }`. */
TypeAt take_bracketed_type(Run *r);
/* As in `splat (i32 1)` or `<i32 0, i32 poison>`. */
Token take_vector(Run *r);
/* As in `captures(none)` or `sret(%T)`. Returns its first word. */
Token take_worded_attribute(Run *r);

INLINED TypeAt take_simple_type(Run *r) {
    return build_simple_type(take_if(r, peek(r) == TOKEN_TYPE || peek(r) == TOKEN_PTR));
}

INLINED TypeAt take_type(Run *r) {
    if (peek(r) == TOKEN_TYPE || peek(r) == TOKEN_PTR)
        return take_simple_type(r);
    if (peek(r) != TOKEN_LOCAL)
        return APART(r, TypeAt, take_bracketed_type);
    Token name = take(r, TOKEN_LOCAL);
    return BUILT(r, TypeAt, build_type_reference(r->p, name));
}

INLINED TypeAt take_result_type(Run *r) {
    return peek(r) == TOKEN_VOID ? build_simple_type(take(r, TOKEN_VOID)) : take_type(r);
}

INLINED bool is_one_token_value(TokenKind kind) {
    return kind == TOKEN_LOCAL || kind == TOKEN_INTEGER || kind == TOKEN_GLOBAL ||
           kind == TOKEN_NULL || kind == TOKEN_TRUE || kind == TOKEN_FALSE ||
           kind == TOKEN_POISON || kind == TOKEN_UNDEF || kind == TOKEN_FLOAT ||
           kind == TOKEN_ZEROINITIALIZER;
}

INLINED Token take_value(Run *r) {
    return is_one_token_value(peek(r)) ? take_if(r, true) : APART(r, Token, take_vector);
}

INLINED Operand take_operand(Run *r, TypeAt type) {
    Token value = take_value(r);
    return BUILT(r, Operand,
                 value.kind == TOKEN_LOCAL ? build_local(r->p, type, value)
                                           : build_operand(r->p, type, value));
}

INLINED Operand take_typed(Run *r) {
    return take_operand(r, take_type(r));
}

INLINED Operand take_comma_typed(Run *r) {
    take(r, TOKEN_COMMA);
    return take_typed(r);
}

INLINED uint32_t take_operand_list(Run *r) {
    uint32_t mark = r->p->operands.count;
    do {
        Operand operand = take_typed(r);
        BUILD(r, push_operand(r->p, operand));
    } while (takes(r, TOKEN_COMMA));
    return mark;
}

/* As in `align 8` or `dereferenceable(24)`. */
INLINED void take_number_attribute(Run *r) {
    Token word = take_if(r, true);
    if (word.kind == TOKEN_NUMBER_ATTRIBUTE)
        take(r, TOKEN_OPEN_PAREN);
    Token number = take(r, TOKEN_INTEGER);
    if (word.kind == TOKEN_NUMBER_ATTRIBUTE)
        take(r, TOKEN_CLOSE_PAREN);
    BUILD(r, build_number_attribute(r->p, word, push_token(r->p, number)));
}

/* Returns whether there is one. */
INLINED bool takes_attribute(Run *r) {
    TokenKind kind = peek(r);
    if (kind == TOKEN_ATTRIBUTE || kind == TOKEN_GROUP) {
        Token word = take(r, kind);
        BUILD(r, kind == TOKEN_GROUP ? build_group_reference(r->p, word)
                                     : build_attribute(r->p, word));
    } else if (kind == TOKEN_ALIGN || kind == TOKEN_NUMBER_ATTRIBUTE) {
        take_number_attribute(r);
    } else if (kind == TOKEN_CAPTURES || kind == TOKEN_TYPE_ATTRIBUTE) {
        APART(r, Token, take_worded_attribute);
    } else {
        return false;
    }
    return true;
}

INLINED void take_attributes_if_any(Run *r) {
    while (takes_attribute(r))
        continue;
}

#endif

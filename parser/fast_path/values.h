/* The fast path for types, values, attributes and metadata operands. */
#ifndef PARSER_FAST_PATH_VALUES_H
#define PARSER_FAST_PATH_VALUES_H

#include "parser/builders/builders.h"
#include "parser/fast_path/cursor.h"

/* As in `<4 x float>`, `[8 x i8]` or `{ ptr, i32 }`. */
TypeAt take_bracketed_type(FastCursor *c);
/* As in `splat (i32 1)` or `<i32 0, i32 poison>`. */
Token take_vector(FastCursor *c);
/* As in `captures(none)` or `sret(%T)`. Returns its first word. */
Token take_worded_attribute(FastCursor *c);

ALWAYS_INLINE TypeAt take_simple_type(FastCursor *c) {
    return build_simple_type(take_if(c, peek(c) == TOKEN_TYPE || peek(c) == TOKEN_PTR));
}

ALWAYS_INLINE TypeAt take_pointee(FastCursor *c) {
    if (peek(c) == TOKEN_TYPE)
        return take_simple_type(c);
    if (peek(c) != TOKEN_LOCAL)
        return OUT_OF_LINE(c, TypeAt, take_bracketed_type);
    Token name = take(c, TOKEN_LOCAL);
    return BUILT(c, TypeAt, build_type_reference(c->p, name));
}

ALWAYS_INLINE TypeAt take_type(FastCursor *c) {
    if (peek(c) == TOKEN_PTR)
        return take_simple_type(c);
    TypeAt type = take_pointee(c);
    while (__builtin_expect(take_optional(c, TOKEN_STAR), false))
        type = BUILT(c, TypeAt, build_typed_pointer(c->p, type, NO_TOKEN));
    return type;
}

ALWAYS_INLINE TypeAt take_result_type(FastCursor *c) {
    return peek(c) == TOKEN_VOID ? build_simple_type(take(c, TOKEN_VOID)) : take_type(c);
}

ALWAYS_INLINE bool is_one_token_value(TokenKind kind) {
    return kind == TOKEN_LOCAL || kind == TOKEN_INTEGER || kind == TOKEN_GLOBAL ||
           kind == TOKEN_NULL || kind == TOKEN_TRUE || kind == TOKEN_FALSE ||
           kind == TOKEN_POISON || kind == TOKEN_UNDEF || kind == TOKEN_FLOAT ||
           kind == TOKEN_ZEROINITIALIZER;
}

ALWAYS_INLINE Token take_value(FastCursor *c) {
    return is_one_token_value(peek(c)) ? take_if(c, true) : OUT_OF_LINE(c, Token, take_vector);
}

ALWAYS_INLINE Operand take_operand(FastCursor *c, TypeAt type) {
    const Token *name = c->at;
    if (take_optional(c, TOKEN_LOCAL))
        return BUILT(c, Operand, build_local(c->p, type, name));
    Token value = take_value(c);
    return BUILT(c, Operand, build_operand(c->p, type, value));
}

ALWAYS_INLINE Operand take_typed(FastCursor *c) {
    return take_operand(c, take_type(c));
}

ALWAYS_INLINE Operand take_comma_typed(FastCursor *c) {
    take(c, TOKEN_COMMA);
    return take_typed(c);
}

ALWAYS_INLINE uint32_t take_operand_list(FastCursor *c) {
    uint32_t mark = c->p->operands.count;
    do {
        Operand operand = take_typed(c);
        BUILD(c, push_operand(c->p, operand));
    } while (take_optional(c, TOKEN_COMMA));
    return mark;
}

/* As in `align 8` or `dereferenceable(24)`. */
ALWAYS_INLINE void take_number_attribute(FastCursor *c) {
    Token word = take_if(c, true);
    if (word.kind == TOKEN_NUMBER_ATTRIBUTE)
        take(c, TOKEN_OPEN_PAREN);
    Token number = take(c, TOKEN_INTEGER);
    if (word.kind == TOKEN_NUMBER_ATTRIBUTE)
        take(c, TOKEN_CLOSE_PAREN);
    BUILD(c, build_number_attribute(c->p, word, push_token(c->p, number)));
}

/* Returns whether there is one. */
ALWAYS_INLINE bool take_optional_attribute(FastCursor *c) {
    TokenKind kind = peek(c);
    if (kind == TOKEN_ATTRIBUTE || kind == TOKEN_GROUP) {
        Token word = take(c, kind);
        BUILD(c, kind == TOKEN_GROUP ? build_group_reference(c->p, word)
                                     : build_attribute(c->p, word));
    } else if (kind == TOKEN_ALIGN || kind == TOKEN_NUMBER_ATTRIBUTE) {
        take_number_attribute(c);
    } else if (kind == TOKEN_CAPTURES || kind == TOKEN_TYPE_ATTRIBUTE) {
        OUT_OF_LINE(c, Token, take_worded_attribute);
    } else {
        return false;
    }
    return true;
}

ALWAYS_INLINE void take_attributes_if_any(FastCursor *c) {
    while (take_optional_attribute(c))
        continue;
}

ALWAYS_INLINE Operand take_expression(FastCursor *c) {
    NodeDraft expression =
        build_list_node(MD_EXPRESSION, take(c, TOKEN_EXPRESSION_OPEN), c->p->values.count);
    for (bool has_more = peek(c) != TOKEN_CLOSE_PAREN; has_more;
         has_more = take_optional(c, TOKEN_COMMA)) {
        Token item = take_if(c, peek(c) == TOKEN_WORD || peek(c) == TOKEN_INTEGER);
        BUILD(c, push_expression_item(c->p, item));
    }
    take(c, TOKEN_CLOSE_PAREN);
    return BUILT(c, Operand, build_inline_node(c->p, expression));
}

ALWAYS_INLINE Operand take_metadata(FastCursor *c) {
    if (peek(c) == TOKEN_MD_NUMBER || peek(c) == TOKEN_MD_STRING) {
        Token item = take_if(c, true);
        return BUILT(c, Operand,
                     item.kind == TOKEN_MD_NUMBER ? build_node_reference(c->p, item)
                                                  : build_metadata_string(c->p, item));
    }
    return peek(c) == TOKEN_EXPRESSION_OPEN ? take_expression(c) : take_typed(c);
}

#endif

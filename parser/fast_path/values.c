/* The rarer plain forms. Their parts are single tokens, so nothing here recurses. */
#include "parser/fast_path/values.h"

static TypeAt take_struct_type(FastCursor *c) {
    Token open = take(c, TOKEN_OPEN_BRACE);
    uint32_t mark = c->p->types.count;
    do {
        TypeAt member = take_simple_type(c);
        BUILD(c, push_type(c->p, member));
    } while (take_optional(c, TOKEN_COMMA));
    take(c, TOKEN_CLOSE_BRACE);
    return BUILT(c, TypeAt, build_struct_type(c->p, open, mark));
}

NEVER_INLINE TypeAt take_bracketed_type(FastCursor *c) {
    if (peek(c) == TOKEN_OPEN_BRACE)
        return take_struct_type(c);
    bool is_vector = peek(c) == TOKEN_OPEN_ANGLE;
    Token open = take_if(c, is_vector || peek(c) == TOKEN_OPEN_BRACKET);
    Token count = take(c, TOKEN_INTEGER);
    take(c, TOKEN_X);
    TypeAt element = take_simple_type(c);
    take(c, is_vector ? TOKEN_CLOSE_ANGLE : TOKEN_CLOSE_BRACKET);
    return BUILT(c, TypeAt,
                 is_vector ? build_vector_type(c->p, open, count, element, false)
                           : build_array_type(c->p, open, count, element));
}

ALWAYS_INLINE Operand take_lane(FastCursor *c) {
    TypeAt type = take_simple_type(c);
    Token value = take_if(c, is_one_token_value(peek(c)));
    return BUILT(c, Operand, build_operand(c->p, type, value));
}

static Token take_splat(FastCursor *c) {
    Token keyword = take(c, TOKEN_SPLAT);
    take(c, TOKEN_OPEN_PAREN);
    Operand lane = take_lane(c);
    take(c, TOKEN_CLOSE_PAREN);
    return BUILT(c, Token, build_splat_term(c->p, keyword, lane));
}

NEVER_INLINE Token take_vector(FastCursor *c) {
    if (peek(c) == TOKEN_SPLAT)
        return take_splat(c);
    Token open = take(c, TOKEN_OPEN_ANGLE);
    uint32_t mark = c->p->operands.count;
    do {
        Operand lane = take_lane(c);
        BUILD(c, push_operand(c->p, lane));
    } while (take_optional(c, TOKEN_COMMA));
    take(c, TOKEN_CLOSE_ANGLE);
    return BUILT(c, Token, build_list_term(c->p, TERM_VECTOR, open, mark));
}

static void take_captured_parts(FastCursor *c, Token keyword) {
    BUILD(c, open_attribute(c->p, keyword, RULE_MEM_CAPTURES_SYNTAX));
    do {
        Token part = take_if(c, peek(c) == TOKEN_WORD || peek(c) == TOKEN_NONE);
        BUILD(c, push_token_pair(c->p, NO_TOKEN, part));
    } while (take_optional(c, TOKEN_COMMA));
    BUILD(c, build_captures(c->p));
}

NEVER_INLINE Token take_worded_attribute(FastCursor *c) {
    Token keyword = take_if(c, true);
    take(c, TOKEN_OPEN_PAREN);
    if (keyword.kind == TOKEN_CAPTURES) {
        take_captured_parts(c, keyword);
    } else {
        TypeAt type = take_type(c);
        BUILD(c, build_type_attribute(c->p, keyword, type));
    }
    take(c, TOKEN_CLOSE_PAREN);
    return keyword;
}

/* The rarer plain forms. Their parts are single tokens, so nothing here recurses. */
#include "parser/shortcuts/values.h"

static TypeAt take_struct_type(Run *r) {
    Token open = take(r, TOKEN_OPEN_BRACE);
    uint32_t mark = r->p->types.count;
    do {
        TypeAt member = take_simple_type(r);
        BUILD(r, push_type(r->p, member));
    } while (takes(r, TOKEN_COMMA));
    take(r, TOKEN_CLOSE_BRACE);
    return BUILT(r, TypeAt, build_struct_type(r->p, open, mark));
}

__attribute__((noinline)) TypeAt take_bracketed_type(Run *r) {
    if (peek(r) == TOKEN_OPEN_BRACE)
        return take_struct_type(r);
    bool is_vector = peek(r) == TOKEN_OPEN_ANGLE;
    Token open = take_if(r, is_vector || peek(r) == TOKEN_OPEN_BRACKET);
    Token count = take(r, TOKEN_INTEGER);
    take(r, TOKEN_X);
    TypeAt element = take_simple_type(r);
    take(r, is_vector ? TOKEN_CLOSE_ANGLE : TOKEN_CLOSE_BRACKET);
    return BUILT(r, TypeAt,
                 is_vector ? build_vector_type(r->p, open, count, element, false)
                           : build_array_type(r->p, open, count, element));
}

INLINED Operand take_lane(Run *r) {
    TypeAt type = take_simple_type(r);
    Token value = take_if(r, is_one_token_value(peek(r)));
    return BUILT(r, Operand, build_operand(r->p, type, value));
}

static Token take_splat(Run *r) {
    Token keyword = take(r, TOKEN_SPLAT);
    take(r, TOKEN_OPEN_PAREN);
    Operand lane = take_lane(r);
    take(r, TOKEN_CLOSE_PAREN);
    return BUILT(r, Token, build_splat_term(r->p, keyword, lane));
}

__attribute__((noinline)) Token take_vector(Run *r) {
    if (peek(r) == TOKEN_SPLAT)
        return take_splat(r);
    Token open = take(r, TOKEN_OPEN_ANGLE);
    uint32_t mark = r->p->operands.count;
    do {
        Operand lane = take_lane(r);
        BUILD(r, push_operand(r->p, lane));
    } while (takes(r, TOKEN_COMMA));
    take(r, TOKEN_CLOSE_ANGLE);
    return BUILT(r, Token, build_list_term(r->p, TERM_VECTOR, open, mark));
}

static void take_captured_parts(Run *r, Token keyword) {
    BUILD(r, open_attribute(r->p, keyword, RULE_MEM_CAPTURES_SYNTAX));
    do {
        Token part = take_if(r, peek(r) == TOKEN_WORD || peek(r) == TOKEN_NONE);
        BUILD(r, push_token_pair(r->p, NO_TOKEN, part));
    } while (takes(r, TOKEN_COMMA));
    BUILD(r, build_captures(r->p));
}

__attribute__((noinline)) Token take_worded_attribute(Run *r) {
    Token keyword = take_if(r, true);
    take(r, TOKEN_OPEN_PAREN);
    if (keyword.kind == TOKEN_CAPTURES) {
        take_captured_parts(r, keyword);
    } else {
        TypeAt type = take_type(r);
        BUILD(r, build_type_attribute(r->p, keyword, type));
    }
    take(r, TOKEN_CLOSE_PAREN);
    return keyword;
}

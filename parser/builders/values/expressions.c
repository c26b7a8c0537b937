/* Constant expressions and ptrauth. Each is checked here, since folding needs it well typed. */
#include "ir/numbers/fold.h"
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"
#include "parser/resolve/fragment.h"

static Token broken_term(Parser *p, Token opcode, uint32_t mark) {
    p->operands.count = mark;
    p->statement.failed = true;
    return typed_term(broken_value(NO_TYPE), opcode);
}

/* A keyword that the release lacks has been reported already. */
static bool require_expression(Parser *p, Token opcode) {
    return opcode.form & FORM_FOREIGN ||
           validate_expression_opcode(VALIDATOR(p), opcode.row, opcode.loc);
}

static bool require_constants(Parser *p, uint32_t mark) {
    for (uint32_t i = mark; i < p->operands.count; i++)
        if (!require_constant(p, p->operands.items[i], "an operand of a constant expression"))
            return false;
    return true;
}

uint32_t take_values(Parser *p, uint32_t mark) {
    uint32_t first = p->values.count;
    for (uint32_t i = mark; i < p->operands.count; i++)
        push_value(p, p->operands.items[i].value);
    p->operands.count = mark;
    return first;
}

static Token finish_expression(Parser *p, Token opcode, Constant shape, uint32_t first) {
    shape.kind = CONST_EXPR;
    shape.opcode = (uint8_t)opcode.row;
    uint32_t count = p->values.count - first;
    Value value = fragment_guesses_type(p, shape.opcode, count, shape.type)
                      ? constant_with_operands(p->m, shape, p->values.items + first, count)
                      : constant_expression(p->m, shape, p->values.items + first, count);
    p->values.count = first;
    return typed_term(value, opcode);
}

static Token checked_expression(Parser *p, Token opcode, Constant shape, uint32_t mark) {
    if (!validate_expression(VALIDATOR(p), opcode.row, (TypeAt){shape.type, opcode.loc},
                             p->operands.items + mark, p->operands.count - mark))
        return broken_term(p, opcode, mark);
    return finish_expression(p, opcode, shape, take_values(p, mark));
}

Token build_expression(Parser *p, Token opcode, Flags flags, Token predicate, uint32_t mark) {
    if (!require_expression(p, opcode) || !require_constants(p, mark))
        return broken_term(p, opcode, mark);
    Constant shape = {.flags = flags_for(p, opcode.row, opcode.loc, flags),
                      .detail = predicate.kind ? predicate_for(p, opcode, predicate) : 0,
                      .type = result_of_operands(p, opcode, mark)};
    if (!shape.type.id)
        return broken_term(p, opcode, mark);
    return checked_expression(p, opcode, shape, mark);
}

Token build_cast_expression(Parser *p, Token opcode, Operand source, TypeAt result) {
    uint32_t mark = push_operand(p, source);
    if (!require_expression(p, opcode) || !require_constants(p, mark) || !result.id.id)
        return broken_term(p, opcode, mark);
    return checked_expression(p, opcode, (Constant){.type = result.id}, mark);
}

void push_inrange_operand(Parser *p, Token keyword, Operand index) {
    SourceRange at = range_token(keyword.loc);
    index.inrange =
        !fixit_remove(refuse_feature(p, FEATURE_INRANGE_INDEX, at), SURE, at, "inrange");
    push_operand(p, index);
}

/* Pushes the two bounds, cut to the width of an index as LLVM does. */
static bool push_inrange_bounds(Parser *p, TypeId pointer, Token low, Token high) {
    uint32_t space = (uint32_t)type_get(p->m, type_scalar(p->m, pointer))->count;
    TypeId type = type_integer(p->m, data_layout_pointer(&p->m->layout, space)->index_bits);
    Value bounds[] = {build_integer(p, type, low), build_integer(p, type, high)};
    if (!validate_inrange(VALIDATOR(p), bounds, high.loc))
        return false;
    (void)vector_append(&p->values, bounds, INRANGE_BOUNDS);
    return true;
}

static void require_inrange_bounds(Parser *p, Token opcode, Token low) {
    Diagnostic *refusal = refuse_feature(p, FEATURE_INRANGE_BOUNDS, range_token(low.loc));
    if (!refusal)
        return;
    Lexer lexer = lexer_start(p->m->source, end_of_token(p, opcode.loc));
    Token word = lexer_next(&lexer);
    while (word.kind == TOKEN_FLAG)
        word = lexer_next(&lexer);
    fixit_remove(refusal, SURE, word_with_arguments(p, word.loc), "inrange");
}

Token build_gep_expression(Parser *p, Token opcode, Flags flags, Token low, Token high,
                           TypeAt element, uint32_t mark) {
    Constant shape = {.flags = flags_for(p, OP_GETELEMENTPTR, opcode.loc, flags),
                      .element_type = element.id};
    if (low.kind)
        require_inrange_bounds(p, opcode, low);
    if (!require_constants(p, mark) || !(shape.type = result_of_gep(p, element, mark)).id)
        return broken_term(p, opcode, mark);
    if (!validate_constant_gep_type(VALIDATOR(p), element))
        return broken_term(p, opcode, mark);
    for (uint32_t i = mark; i < p->operands.count && !shape.detail; i++)
        if (p->operands.items[i].inrange)
            shape.detail = (uint16_t)(i - mark);
    uint32_t first = take_values(p, mark);
    if (low.kind) {
        shape.flags |= FLAG_INRANGE;
        if (!push_inrange_bounds(p, shape.type, low, high)) {
            p->values.count = first;
            return broken_term(p, opcode, mark);
        }
    }
    return finish_expression(p, opcode, shape, first);
}

Token build_ptrauth(Parser *p, Token keyword, uint32_t mark) {
    uint32_t count = p->operands.count - mark;
    if (!validate_ptrauth(VALIDATOR(p), keyword.loc, p->operands.items + mark, count))
        return broken_term(p, keyword, mark);
    Value values[PTRAUTH_OPERANDS];
    for (uint32_t i = 0; i < PTRAUTH_OPERANDS; i++)
        values[i] = i < count ? p->operands.items[mark + i].value
                              : constant_zero(p->m, ptrauth_operand_type(i));
    Constant shape = {.kind = CONST_PTRAUTH, .type = p->operands.items[mark].type};
    p->operands.count = mark;
    return typed_term(constant_with_operands(p->m, shape, values, PTRAUTH_OPERANDS), keyword);
}

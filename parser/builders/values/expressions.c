/* Constant expressions and ptrauth. Each is checked here, since folding needs it well typed. */
#include "parser/builders/values/expressions.h"
#include "ir/numbers/fold.h"
#include "ir/operation.h"

#include "parser/advice/remedies.h"
#include "parser/builders/values/constants.h"
#include "parser/builders/values/numbers.h"
#include "parser/builders/values/operations.h"

static Token broken_term(Parser *p, Token opcode, uint32_t mark) {
    p->operands.count = mark;
    p->statement.failed = true;
    return typed_term(broken_value(NO_TYPE), opcode);
}

static bool require_expression(Parser *p, Token opcode) {
    const OpcodeInfo *info = &opcode_table[opcode.row];
    if (dialect_reads(p->m->dialect, info->constant_releases) || opcode.form & FORM_FOREIGN)
        return true;
    if (info->constant_releases.first > info->constant_releases.last) {
        fail(p, opcode.loc, RULE_SYNTAX, "%s is an instruction, and no constant expression",
             info->spelling);
        return false;
    }
    Buffer what = {0}, advice = {0};
    buffer_format(&what, "the constant expression '%s'", info->spelling);
    buffer_format(&advice, "compute it with a '%s' instruction, or write its result",
                  info->spelling);
    bool accepted = dialect_report(p->m->dialect, info->constant_releases, p->diagnostics,
                                   opcode.loc, buffer_string(&what), buffer_string(&advice));
    buffer_free(&what);
    buffer_free(&advice);
    return accepted;
}

static bool require_constants(Parser *p, uint32_t mark) {
    for (uint32_t i = mark; i < p->operands.count; i++)
        if (!require_constant(p, p->operands.items[i], "an operand of a constant expression"))
            return false;
    return true;
}

/* Moves the operands to Parser.values, and returns where they start. */
static uint32_t take_values(Parser *p, uint32_t mark) {
    uint32_t first = p->values.count;
    for (uint32_t i = mark; i < p->operands.count; i++)
        push_value(p, p->operands.items[i].value);
    p->operands.count = mark;
    return first;
}

static Token finish_expression(Parser *p, Token opcode, Constant shape, uint32_t first) {
    shape.kind = CONST_EXPR;
    shape.opcode = (uint8_t)opcode.row;
    Value value =
        constant_expression(p->m, shape, p->values.items + first, p->values.count - first);
    p->values.count = first;
    return typed_term(value, opcode);
}

static Token checked_expression(Parser *p, Token opcode, Constant shape, uint32_t mark) {
    enum { MOST_OPERANDS = 3 };
    Value values[MOST_OPERANDS];
    Loc locs[MOST_OPERANDS];
    uint32_t count = p->operands.count - mark;
    for (uint32_t i = 0; i < count; i++) {
        values[i] = p->operands.items[mark + i].value;
        locs[i] = p->operands.items[mark + i].loc;
    }
    Operation operation = {.opcode = opcode.row,
                           .operands = values,
                           .locs = locs,
                           .count = count,
                           .result = shape.type,
                           .loc = opcode.loc};
    if (!operation_check(p->m, &operation, p->diagnostics))
        return broken_term(p, opcode, mark);
    return finish_expression(p, opcode, shape, take_values(p, mark));
}

Token build_expression(Parser *p, Token opcode, Flags flags, Token predicate, uint32_t mark) {
    if (!require_expression(p, opcode) || !require_constants(p, mark))
        return broken_term(p, opcode, mark);
    Constant shape = {.flags = flags_for(p, opcode.row, opcode.loc, flags),
                      .detail = predicate.kind ? predicate_for(p, opcode, predicate) : 0,
                      .type = operation_result(p, opcode, mark)};
    if (!shape.type.id)
        return broken_term(p, opcode, mark);
    return checked_expression(p, opcode, shape, mark);
}

/* LLVM joins two bitcasts into one, and only then judges it. Through a byte type, each of the two
 * may be right and the whole wrong. */
static bool bitcasts_join(Parser *p, Token opcode, Operand source, TypeId result) {
    Computation inner = value_computation(p->m, source.value);
    if (opcode.row != OP_BITCAST || inner.opcode != OP_BITCAST ||
        !types_can_bitcast(p->m, source.type, result))
        return true;
    TypeId first = value_type(p->m, inner.operands[0]);
    if (types_can_bitcast(p->m, first, result))
        return true;
    fail(p, opcode.loc, RULE_TYPE_MISMATCH,
         "LLVM joins these two bitcasts into one from %s to %s, which is invalid",
         show_type(p, first), show_type(p, result));
    return false;
}

Token build_cast_expression(Parser *p, Token opcode, Operand source, TypeAt result) {
    uint32_t mark = push_operand(p, source);
    if (!require_expression(p, opcode) || !require_constants(p, mark) || !result.id.id ||
        !bitcasts_join(p, opcode, source, result.id))
        return broken_term(p, opcode, mark);
    bool may_fold_otherwise =
        opcode.row == OP_BITCAST && type_is_float(type_scalar(p->m, source.type));
    if (may_fold_otherwise && !dialect_is_settled(p->m->dialect))
        dialect_note_difference(p->diagnostics, opcode.loc); /* FEATURE_FOLDED_FLOAT_BITCAST */
    return checked_expression(p, opcode, (Constant){.type = result.id}, mark);
}

void push_inrange_operand(Parser *p, Token keyword, Operand index) {
    Place at = place_token(keyword.loc);
    index.inrange =
        !remedy_remove(refuse_feature(p, FEATURE_INRANGE_INDEX, at), SURE, at, "inrange");
    push_operand(p, index);
}

/* Pushes the two bounds, cut to the width of an index as LLVM does. */
static bool push_inrange_bounds(Parser *p, TypeId pointer, Token low, Token high) {
    uint32_t space = (uint32_t)type_get(p->m, type_scalar(p->m, pointer))->count;
    TypeId type = type_integer(p->m, data_layout_pointer(&p->m->layout, space)->index_bits);
    Value bounds[] = {build_integer(p, type, low), build_integer(p, type, high)};

    if (constant_signed(p->m, bounds[0]) >= constant_signed(p->m, bounds[1])) {
        fail(p, high.loc, RULE_CONSTANT, "inrange ends at %s, which is not after its start, %s",
             show_token(p, high.loc), show_token(p, low.loc));
        return false;
    }
    (void)vector_append(&p->values, bounds, INRANGE_BOUNDS);
    return true;
}

static void require_inrange_bounds(Parser *p, Token opcode, Token low) {
    Diagnostic *refusal = refuse_feature(p, FEATURE_INRANGE_BOUNDS, place_token(low.loc));
    if (!refusal)
        return;
    Lexer lexer = lexer_start(p->m->source, end_of_token(p, opcode.loc));
    Token word = lexer_next(&lexer);
    while (word.kind == TOKEN_FLAG)
        word = lexer_next(&lexer);
    remedy_remove(refusal, SURE, word_with_arguments(p, word.loc), "inrange");
}

Token build_gep_expression(Parser *p, Token opcode, Flags flags, Token low, Token high,
                           TypeAt element, uint32_t mark) {
    Constant shape = {.flags = flags_for(p, OP_GETELEMENTPTR, opcode.loc, flags),
                      .element_type = element.id};
    if (low.kind)
        require_inrange_bounds(p, opcode, low);
    if (!require_constants(p, mark) || !(shape.type = gep_result(p, element, mark)).id)
        return broken_term(p, opcode, mark);
    type_measure(p->m, element.id);
    if (type_has_trait(p->m, element.id, TRAIT_HOLDS_SCALABLE) &&
        !require_feature(p, FEATURE_SCALABLE_CONSTANT_GEP, element.loc))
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

/* The operands of ptrauth. The type is that of its default; `ptr` stands for any pointer. */
static const struct {
    const char *name;
    uint32_t type;
} ptrauth_operands[] = {{"pointer", ID_PTR},
                        {"key", ID_I32},
                        {"discriminator", ID_I64},
                        {"address discriminator", ID_PTR},
                        {"deactivation symbol", ID_PTR}};

static bool ptrauth_operand_fits(Parser *p, uint32_t place, Operand operand) {
    TypeId wanted = {ptrauth_operands[place].type};
    bool is_pointer = wanted.id == ID_PTR;
    if (is_pointer ? type_kind(p->m, operand.type) == TYPE_POINTER
                   : operand.type.id == wanted.id && constant_is_integer(p->m, operand.value))
        return true;
    fail(p, operand.loc, RULE_CONSTANT, "the %s of ptrauth must be %s %s%s",
         ptrauth_operands[place].name, is_pointer ? "a" : "an",
         is_pointer ? "pointer" : show_type(p, wanted), is_pointer ? "" : " literal")
        ->at.aim = AIM_OPERAND;
    return false;
}

Token build_ptrauth(Parser *p, Token keyword, uint32_t mark) {
    enum { MOST = COUNT_OF(ptrauth_operands) };
    uint32_t count = p->operands.count - mark;
    require_feature(p, count == MOST ? FEATURE_PTRAUTH_DEACTIVATION : FEATURE_PTRAUTH, keyword.loc);
    if (count < PTRAUTH_LEAST_OPERANDS || count > MOST) {
        fail(p, keyword.loc, RULE_SYNTAX, "ptrauth has %u operand%s, expected 2 to %d", count,
             count == 1 ? "" : "s", MOST);
        return broken_term(p, keyword, mark);
    }
    if (!require_constants(p, mark))
        return broken_term(p, keyword, mark);
    Value values[MOST];
    for (uint32_t i = 0; i < MOST; i++) {
        if (i < count && !ptrauth_operand_fits(p, i, p->operands.items[mark + i]))
            return broken_term(p, keyword, mark);
        values[i] = i < count ? p->operands.items[mark + i].value
                              : constant_zero(p->m, (TypeId){ptrauth_operands[i].type});
    }
    Constant shape = {.kind = CONST_PTRAUTH, .type = p->operands.items[mark].type};
    p->operands.count = mark;
    return typed_term(constant_with_operands(p->m, shape, values, MOST), keyword);
}

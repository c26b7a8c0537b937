/* The instructions other than calls and memory accesses. Each builder fills Parser.inst and appends
 * the operands; it checks only what the result type and the layout of the operands rest on. */
#include "ir/numbers/fold.h"
#include "parser/builders/builders.h"

#define VOID TYPE_OF(TYPE_VOID)

void open_instruction(Parser *p, Token opcode, Flags flags, TypeId type) {
    Inst *inst = &p->inst;
    inst->opcode = (uint8_t)opcode.row;
    inst->flags = flags.mask ? flags_for(p, opcode.row, opcode.loc, flags) : 0;
    inst->type = type;
    inst->operands.first = p->m->operands.count;
    inst->loc = opcode.loc;
}

void add_operands(Parser *p, uint32_t mark) {
    for (uint32_t i = mark; i < p->operands.count; i++)
        add_operand(p, p->operands.items[i]);
    p->operands.count = mark;
}

void add_successor(Parser *p, Operand block) {
    validate_successor(VALIDATOR(p), block);
    add_operand(p, block);
}

static void add_successors(Parser *p, uint32_t first, uint32_t step) {
    for (uint32_t i = first; i < p->operands.count && !p->statement.failed; i += step)
        add_successor(p, p->operands.items[i]);
}

/* An operand that takes its type from elsewhere, and so starts at its value. */
static Operand untyped_operand(Parser *p, TypeId type, Token term) {
    return build_operand(p, (TypeAt){type, term.loc}, term);
}

void build_plain(Parser *p, Token opcode, Flags flags, uint32_t mark) {
    bool has_result = !opcode_is_terminator(opcode.row) && opcode.row != OP_FENCE;
    open_instruction(p, opcode, flags, has_result ? result_of_operands(p, opcode, mark) : VOID);
    if (opcode.row == OP_SHUFFLEVECTOR && p->inst.type.id) {
        Operand *mask = &vector_last(&p->operands);
        if (value_constant(p->m, mask->value))
            mask->value = constant_shuffle_mask(p->m, mask->value);
    }
    add_operands(p, mark);
}

void build_binary(Parser *p, Token opcode, Flags flags, Operand left, Token right) {
    open_instruction(p, opcode, flags, left.type);
    add_operand(p, left);
    add_operand(p, untyped_operand(p, left.type, right));
}

void build_compare(Parser *p, Token opcode, Flags flags, Token predicate, Operand left,
                   Token right) {
    build_binary(p, opcode, flags, left, right);
    p->inst.type = type_like(p->m, left.type, I1);
    p->inst.detail = predicate_for(p, opcode, predicate);
}

/* Fails the statement if an instruction cannot give a value of this type. */
static TypeId result_type(Parser *p, Token opcode, TypeAt type) {
    validate_result_type(VALIDATOR(p), opcode.row, type);
    return type.id;
}

void build_conversion(Parser *p, Token opcode, Flags flags, Operand source, TypeAt result) {
    open_instruction(p, opcode, flags, result_type(p, opcode, result));
    add_operand(p, source);
}

void build_bitextract(Parser *p, Token opcode, TypeAt result, Operand source, Operand offset) {
    build_conversion(p, opcode, NO_FLAGS, source, result);
    add_operand(p, offset);
}

void build_getelementptr(Parser *p, Token opcode, Flags flags, TypeAt element, uint32_t mark) {
    open_instruction(p, opcode, flags, result_of_gep(p, element, mark));
    p->inst.element_type = element.id;
    add_operands(p, mark);
}

TypeAt build_phi(Parser *p, Token opcode, Flags flags, TypeAt type) {
    open_instruction(p, opcode, flags, result_type(p, opcode, type));
    return (TypeAt){p->statement.failed ? NO_TYPE : type.id, type.loc};
}

TypeAt build_incoming(Parser *p, TypeAt type, Token value, Token block) {
    add_operand(p, untyped_operand(p, type.id, value));
    add_operand(p, untyped_operand(p, TYPE_OF(TYPE_LABEL), block));
    return type;
}

void build_branch(Parser *p, Token opcode, uint32_t mark) {
    uint32_t count = p->operands.count - mark;
    bool is_conditional = count == 3;
    open_instruction(p, opcode, NO_FLAGS, VOID);
    if (count != 1 && !is_conditional)
        diagnostic_help(
            parser_fail(p, opcode.loc, RULE_TERMINATOR, "this br has %u operands, expected 1 or 3",
                        count),
            "write 'br label %%next' or 'br i1 %%condition, label %%then, label %%else'");
    if (is_conditional)
        add_operand(p, p->operands.items[mark++]);
    add_successors(p, mark, 1);
}

void push_case(Parser *p, Operand value, Operand target) {
    push_operand(p, value);
    push_operand(p, target);
}

void build_switch(Parser *p, Token opcode, Operand value, Operand fallback, uint32_t mark) {
    open_instruction(p, opcode, NO_FLAGS, VOID);
    add_operand(p, value);
    for (uint32_t i = mark; i < p->operands.count; i += 2)
        add_operand(p, p->operands.items[i]);
    add_successor(p, fallback);
    add_successors(p, mark + 1, 2);
}

void build_indirectbr(Parser *p, Token opcode, Operand address, uint32_t mark) {
    open_instruction(p, opcode, NO_FLAGS, VOID);
    add_operand(p, address);
    add_successors(p, mark, 1);
}

void require_call_opcode(Parser *p, Token to, Opcode opcode) {
    if (p->inst.opcode != opcode)
        parser_fail(p, to.loc, RULE_SYNTAX,
                    "these targets are written as for %s, but the instruction is %s",
                    opcode_table[opcode].spelling, opcode_table[p->inst.opcode].spelling);
    /* Whatever its first word, it was meant to end its block. */
    p->inst.opcode = (uint8_t)opcode;
}

void build_callbr_targets(Parser *p, Token to, Operand fallthrough, uint32_t mark) {
    require_call_opcode(p, to, OP_CALLBR);
    add_successor(p, fallthrough);
    add_successors(p, mark, 1);
}

void build_landingpad(Parser *p, Token opcode, TypeAt type) {
    open_instruction(p, opcode, NO_FLAGS, result_type(p, opcode, type));
}

void build_cleanup(Parser *p, Token keyword) {
    if (p->inst.flags & FLAG_CLEANUP || p->m->operands.count > p->inst.operands.first)
        parser_report(p, keyword.loc, RULE_EXCEPTION_HANDLING,
                      "'cleanup' must come once, before the other clauses");
    p->inst.flags |= FLAG_CLEANUP;
}

void build_clause(Parser *p, Token keyword, Operand clause) {
    bool is_filter = keyword.kind == TOKEN_FILTER;
    if (require_constant(p, clause, "a clause of landingpad") &&
        is_filter != (type_kind(p->m, clause.type) == TYPE_ARRAY))
        parser_fail(p, clause.loc, RULE_EXCEPTION_HANDLING,
                    "this '%s' clause has type %s, expected %s", token_spelling(keyword.kind),
                    show_type(p, clause.type), is_filter ? "an array" : "a pointer")
            ->at.kind = RANGE_OPERAND;
    add_operand(p, clause);
}

void build_pad(Parser *p, Token opcode, Token parent, uint32_t mark) {
    bool is_return = opcode.row == OP_CATCHRET || opcode.row == OP_CLEANUPRET;
    open_instruction(p, opcode, NO_FLAGS, is_return ? VOID : TYPE_OF(TYPE_TOKEN));
    if (parent.kind == TOKEN_LOCAL || (parent.kind < TERM_TYPED && is_return) ||
        (parent.kind == TOKEN_NONE && opcode.row != OP_CATCHPAD))
        add_operand(p, untyped_operand(p, TYPE_OF(TYPE_TOKEN), parent));
    else
        parser_fail(p, parent.loc, RULE_EXCEPTION_HANDLING,
                    "found '%s', expected the %%name of a pad%s", show_token(p, parent.loc),
                    is_return || opcode.row == OP_CATCHPAD ? "" : " or 'none'");
    if (opcode_is_terminator(opcode.row))
        add_successors(p, mark, 1);
    else
        add_operands(p, mark);
}

void build_unwinding_pad(Parser *p, Token opcode, Token parent, uint32_t mark, Operand target) {
    push_operand(p, target);
    build_pad(p, opcode, parent, mark);
    p->inst.flags |= FLAG_UNWINDS;
}

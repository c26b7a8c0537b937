/* Builds the instructions that are neither calls nor accesses to memory. */
#ifndef PARSER_BUILDERS_BODIES_INSTRUCTIONS_H
#define PARSER_BUILDERS_BODIES_INSTRUCTIONS_H

#include "parser/state.h"

/* Starts p->inst. */
void open_instruction(Parser *p, Token opcode, Flags flags, TypeId type);

static inline void add_operand(Parser *p, Operand operand) {
    vector_push(&p->m->operands, operand.value);
    vector_push(&p->m->operand_locs, operand.loc);
}

void add_operands(Parser *p, uint32_t mark);
void add_successor(Parser *p, Operand block);
void build_plain(Parser *p, Token opcode, Flags flags, uint32_t mark);
void build_binary(Parser *p, Token opcode, Flags flags, Operand left, Token right);
void build_compare(Parser *p, Token opcode, Flags flags, Token predicate, Operand left,
                   Token right);
void build_conversion(Parser *p, Token opcode, Flags flags, Operand source, TypeAt result);
void build_getelementptr(Parser *p, Token opcode, Flags flags, TypeAt element, uint32_t mark);
TypeAt build_phi(Parser *p, Token opcode, Flags flags, TypeAt type);
TypeAt build_incoming(Parser *p, TypeAt type, Token value, Token block);
void build_branch(Parser *p, Token opcode, uint32_t mark);
void push_case(Parser *p, Operand value, Operand target);
void build_switch(Parser *p, Token opcode, Operand value, Operand fallback, uint32_t mark);
void build_indirectbr(Parser *p, Token opcode, Operand address, uint32_t mark);
/* Fails the statement unless the call that `to` continues is of this sort. */
void require_call_opcode(Parser *p, Token to, Opcode opcode);
void build_callbr_targets(Parser *p, Token to, Operand fallthrough, uint32_t mark);
void build_landingpad(Parser *p, Token opcode, TypeAt type);
void build_cleanup(Parser *p, Token keyword);
void build_clause(Parser *p, Token keyword, Operand clause);
void build_pad(Parser *p, Token opcode, Token parent, uint32_t mark);
void build_unwinding_pad(Parser *p, Token opcode, Token parent, uint32_t mark, Operand target);

#endif

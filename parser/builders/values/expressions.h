/* Builds constant expressions. */
#ifndef PARSER_BUILDERS_VALUES_EXPRESSIONS_H
#define PARSER_BUILDERS_VALUES_EXPRESSIONS_H

#include "parser/state.h"

Token build_expression(Parser *p, Token opcode, Flags flags, Token predicate, uint32_t mark);
Token build_cast_expression(Parser *p, Token opcode, Operand source, TypeAt result);
Token build_gep_expression(Parser *p, Token opcode, Flags flags, Token low, Token high,
                           TypeAt element, uint32_t mark);
void push_inrange_operand(Parser *p, Token keyword, Operand index);
Token build_ptrauth(Parser *p, Token keyword, uint32_t mark);

#endif

/* Gives a term its type, and builds the terms that are not single tokens. */
#ifndef PARSER_BUILDERS_VALUES_CONSTANTS_H
#define PARSER_BUILDERS_VALUES_CONSTANTS_H

#include "parser/state.h"

/* Gives a term its type. */
Operand build_operand(Parser *p, TypeAt type, Token term);
/* Fails the statement unless the operand is a constant. */
bool require_constant(Parser *p, Operand operand, const char *what);
Token typed_term(Value value, Token keyword);
Token build_string_term(Parser *p, Token keyword, Token string);
Token build_list_term(Parser *p, unsigned kind, Token open, uint32_t mark);
Token build_splat_term(Parser *p, Token keyword, Operand lane);
Token build_function_term(Parser *p, Token keyword, Token function, Token label);
Token build_asm_term(Parser *p, Token keyword, uint32_t flags, Token code, Token constraints);
uint32_t build_asm_flag(Parser *p, uint32_t flags, Token word, uint32_t flag);

#endif

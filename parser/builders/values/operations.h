/* What instructions and constant expressions share: flags, predicates and result types. */
#ifndef PARSER_BUILDERS_VALUES_OPERATIONS_H
#define PARSER_BUILDERS_VALUES_OPERATIONS_H

#include "parser/state.h"

Flags build_flag(Parser *p, Flags flags, Token word);
/* Reports the flags that `opcode` does not take, and returns the others as they are stored. */
uint32_t flags_for(Parser *p, Opcode opcode, Loc loc, Flags flags);
uint8_t predicate_for(Parser *p, Token opcode, Token predicate);
uint32_t push_index(Parser *p, Token index);
/* The type of a UNARY, BINARY, COMPARE or LIST operation, extractvalue or insertvalue over the
 * operands from `mark`. None, with the statement failed, if there is none. */
TypeId operation_result(Parser *p, Token opcode, uint32_t mark);
TypeId gep_result(Parser *p, TypeAt element, uint32_t mark);

#endif

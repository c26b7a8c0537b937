/* Builds call, invoke and callbr. */
#ifndef PARSER_BUILDERS_BODIES_CALLS_H
#define PARSER_BUILDERS_BODIES_CALLS_H

#include "parser/state.h"

TypeAt open_call(Parser *p, Token opcode, Flags flags, uint32_t convention, Token space,
                 TypeAt type);
void build_argument(Parser *p, Operand argument);
void build_bundle(Parser *p, Token tag, uint32_t mark);
void build_call(Parser *p, TypeAt type, Token callee);
void build_invoke_targets(Parser *p, Token to, Operand normal, Operand unwind);
void finish_call_without_targets(Parser *p);

#endif

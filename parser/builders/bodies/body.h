/* Opens and closes bodies, blocks and statements. */
#ifndef PARSER_BUILDERS_BODIES_BODY_H
#define PARSER_BUILDERS_BODIES_BODY_H

#include "parser/state.h"

void open_body(Parser *p, Token keyword, Token brace);
void close_body(Parser *p, Loc brace);
void build_label(Parser *p, Token label);
void finish_instruction(Parser *p, Token name);
void build_attachment(Parser *p, Token kind, Operand node);
void build_record(Parser *p, Token opcode, uint32_t mark);
/* Stands in for a statement that has a syntax error. */
void build_broken_statement(Parser *p, Token name, Loc loc, BlockState state_after);
void build_broken_label(Parser *p, Token word);
/* Reports a last block without terminator, and takes no further one. */
void end_blocks(Parser *p, Loc loc);

#endif

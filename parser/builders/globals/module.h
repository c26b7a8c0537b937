/* Builds the lines that belong to the module as a whole. */
#ifndef PARSER_BUILDERS_GLOBALS_MODULE_H
#define PARSER_BUILDERS_GLOBALS_MODULE_H

#include "parser/state.h"

void finish_entity(Parser *p);
void build_header_line(Parser *p, Token first, Token which, Token string);
void build_module_asm(Parser *p, Token keyword, Token line);
void build_further_module_asm(Parser *p, Token line);
void build_module_asm_key(Parser *p, Token key, Token value);
void build_use_list_order(Parser *p, Token keyword, Operand value, uint32_t mark);
void build_block_use_list_order(Parser *p, Token keyword, Token function, Token label,
                                uint32_t mark);

#endif

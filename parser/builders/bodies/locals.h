/* The names of a function's arguments, instructions and blocks. */
#ifndef PARSER_BUILDERS_BODIES_LOCALS_H
#define PARSER_BUILDERS_BODIES_LOCALS_H

#include "parser/state.h"

/* Starts a function's names afresh. */
void locals_open(Parser *p);
void locals_forget(Parser *p);
Operand build_local(Parser *p, TypeAt type, Token name);
/* Gives `value` its name, or the next number if `name` is absent, and returns that. After an error
 * the statement has failed, and the name stands for `value` all the same. */
Name local_define(Parser *p, Token name, Value value);
/* What the name stands for in this function, or none. */
Value local_find(Parser *p, Symbol symbol);
/* Settles the uses that came before their definitions. */
void locals_close(Parser *p);

#endif

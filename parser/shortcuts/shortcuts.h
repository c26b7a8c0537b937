/* Faster ways through the commonest runs of tokens, which spare Bison most of its steps. Each looks
 * ahead in the batch, and only if it sees a whole run, with the token that ends it, calls the
 * builders that the grammar would call, in the same order. Anything else, and so every syntax
 * error, is left to the grammar. The parser must hold no token of lookahead when it calls one. */
#ifndef PARSER_SHORTCUTS_SHORTCUTS_H
#define PARSER_SHORTCUTS_SHORTCUTS_H

#include "parser/state.h"

/* Between the statements of a body: labels, debug records and instructions with plain operands. */
void take_plain_statements(Parser *p);
/* Between entities: numbered nodes with plain fields or elements. */
void take_plain_nodes(Parser *p);
/* At the start of a function's header, after its `(`, and after its `)`. */
void take_plain_modifiers(Parser *p);
void take_plain_parameters(Parser *p);
void take_plain_clauses(Parser *p);

#endif

/* Carries on after a syntax error, at the next line that starts an instruction or a top-level
 * entity. Line ends mean nothing to the grammar, but they are the best guess at what was meant. */
#ifndef PARSER_RECOVERY_RECOVERY_H
#define PARSER_RECOVERY_RECOVERY_H

#include "parser/state.h"

/* Reports the error at which grammar_run has stopped, marks what the statement would have defined
 * as broken, and readies the next run. Returns false if there is to be none. */
bool recover(Parser *p);

#endif

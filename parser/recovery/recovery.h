/* Carries on after a syntax error, at the next line that starts an instruction or a top-level
 * entity. Line ends mean nothing to the grammar, but they are the best guess at what was meant. */
#ifndef PARSER_RECOVERY_RECOVERY_H
#define PARSER_RECOVERY_RECOVERY_H

#include "parser/advice/error_context.h"

/* Reports the error at which grammar_run has stopped, marks what the statement would have defined
 * as broken, and readies the next run. Returns false if there is to be none. */
bool recover(Parser *p);

/* Sets ModuleScope.is_abandoned if the file is no module. The parser goes on at `resumption`. */
void report_syntax_error(Parser *p, const SyntaxError *error, Loc resumption);

#endif

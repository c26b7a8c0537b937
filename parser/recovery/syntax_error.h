/* Words the errors of the grammar. */
#ifndef PARSER_RECOVERY_SYNTAX_ERROR_H
#define PARSER_RECOVERY_SYNTAX_ERROR_H

#include "parser/advice/faults.h"
#include "parser/advice/replacements.h"
#include "parser/advice/scene.h"

/* Sets ModuleScope.is_abandoned if the file is no module. */
void report_syntax_error(Parser *p, const SyntaxError *error);

#endif

/* Words the findings of the lexer. */
#ifndef PARSER_ADVICE_FAULTS_H
#define PARSER_ADVICE_FAULTS_H

#include "parser/state.h"

/* Sets ModuleScope.is_abandoned if the file is no module. */
void report_fault(Parser *p, LexFault fault, Loc loc);

/* What the lexer has passed over, once for each sort. */
void report_skipped_text(Parser *p);

#endif

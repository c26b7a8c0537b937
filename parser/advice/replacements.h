/* Words that the chosen release, or every release, lacks. */
#ifndef PARSER_ADVICE_REPLACEMENTS_H
#define PARSER_ADVICE_REPLACEMENTS_H

#include "parser/state.h"

/* For a token with FORM_FOREIGN. */
void report_foreign_word(Parser *p, Token word);

/* For a TOKEN_WORD. Gives `finding` the advice of replacements.def, and returns whether there is
 * any. The fix is left out unless the grammar would take it there. */
bool advise_replacement(Parser *p, Diagnostic *finding, Token word);

#endif

/* "Did you mean": when to look for a near name, and how to offer it. */
#ifndef PARSER_ADVICE_SUGGESTIONS_H
#define PARSER_ADVICE_SUGGESTIONS_H

#include "ir/findings/nearest.h"
#include "parser/state.h"

/* Whether to search on behalf of one more error of this sort. The errors of a sort come in the
 * order of the text, so those that are passed over are the ones that are not shown. */
bool may_suggest(Parser *p, SearchSort sort);

/* Ends a search, and pays for its work. If it has found something, `finding` gets the question and
 * a guess, and the result is true. */
bool suggest(Parser *p, Diagnostic *finding, const char *sigil, const Nearest *nearest);

#endif

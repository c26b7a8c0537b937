/* The fixes that consist of one edit, titled after what they do. Each returns `finding`, and does
 * nothing if it is NULL. */
#ifndef PARSER_ADVICE_REMEDIES_H
#define PARSER_ADVICE_REMEDIES_H

#include "parser/state.h"

/* A SURE fix is the one sensible reading of a mistake, and --fix applies it. */
typedef enum { SURE, GUESS } Certainty;

Fix *remedy_start(Diagnostic *finding, Certainty certainty, const char *verb, const char *text);

Diagnostic *remedy_replace(Diagnostic *finding, Certainty certainty, Place at, const char *format,
                           ...) PRINTF_LIKE(4);
/* `splice` is SPLICE_BEFORE or SPLICE_AFTER. */
Diagnostic *remedy_insert(Diagnostic *finding, Certainty certainty, Splice splice, Place at,
                          const char *format, ...) PRINTF_LIKE(5);
/* Removes `what`, with a space beside it. */
Diagnostic *remedy_remove(Diagnostic *finding, Certainty certainty, Place at, const char *what);

/* As require_feature, but returns the error, or NULL if there is none. */
Diagnostic *refuse_feature(Parser *p, Feature feature, Place at);

/* Where the token at `loc` ends. */
Loc end_of_token(const Parser *p, Loc loc);
/* The word at `loc`, with the parentheses after it if they close on its line. */
Place word_with_arguments(const Parser *p, Loc loc);

/* Whether a text that was made for a message is complete, and so can stand in a fix. */
static inline bool is_unclipped(const char *shown) {
    return !text_ends_with(text_of(shown), "...");
}

#endif

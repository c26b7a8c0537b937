/* The fixes that consist of one edit, titled after what they do. Each returns `diagnostic`, and
 * does nothing if it is NULL. */
#ifndef PARSER_ADVICE_FIXITS_H
#define PARSER_ADVICE_FIXITS_H

#include "lexer/cursor.h"
#include "parser/state.h"

/* A SURE fix is the only sensible correction of a mistake, and --fix applies it. */
typedef enum { SURE, GUESS } Applicability;

Fix *fixit_start(Diagnostic *diagnostic, Applicability applicability, const char *verb,
                 const char *text);

Diagnostic *fixit_replace(Diagnostic *diagnostic, Applicability applicability, SourceRange at,
                          const char *format, ...) PRINTF_LIKE(4);
/* `splice` is SPLICE_BEFORE or SPLICE_AFTER. */
Diagnostic *fixit_insert(Diagnostic *diagnostic, Applicability applicability, Splice splice,
                         SourceRange at, const char *format, ...) PRINTF_LIKE(5);
/* Removes `what`, with a space beside it. */
Diagnostic *fixit_remove(Diagnostic *diagnostic, Applicability applicability, SourceRange at,
                         const char *what);

/* Writes a decimal floating-point literal, or the nearest value of that type if the release does
 * not read the decimal. It also sets the help. */
Diagnostic *fixit_decimal(Parser *p, Diagnostic *diagnostic, Applicability applicability,
                          TypeKind kind, SourceRange at, const char *format, ...) PRINTF_LIKE(6);
/* Whether C reads the integer as an octal number, and so as another one than LLVM does. */
bool is_octal_in_c(Text integer);

/* As require_feature, but returns the error, or NULL if there is none. */
Diagnostic *refuse_feature(Parser *p, Feature feature, SourceRange at);

/* Where the token at `loc` ends. */
Loc end_of_token(const Parser *p, Loc loc);
/* Returns the text before `loc`, without trailing spaces and tabs. */
Text text_before_on_line(const Parser *p, Loc loc);

/* Whether a text that was made for a message is complete, and so can be used in a fix. */
static inline bool is_unclipped(const char *shown) {
    return !text_ends_with(text_of(shown), "...");
}

#endif

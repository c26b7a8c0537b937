/* Help messages and fix-its for common mistakes. Each advise_on_* function knows one kind of
 * mistake. If it recognises the error, it adds a help and any fix, and returns true. */
#ifndef PARSER_ADVICE_ADVICE_H
#define PARSER_ADVICE_ADVICE_H

#include "ir/diagnostics/nearest.h"
#include "parser/advice/error_context.h"

/* A bare word: a name without its sigil, a word of another language, or a misspelt keyword. */
bool advise_on_word(const ErrorContext *c);
/* Expressions, literals and declarations as C writes them. */
bool advise_on_c_syntax(const ErrorContext *c);
/* Missing or extra types and commas in an operand. */
bool advise_on_operand(const ErrorContext *c);
/* The overall structure of a definition or a statement. */
bool advise_on_structure(const ErrorContext *c);

/* Returns the local that a %name or a bare word names, if it is already defined. */
Value context_local(const ErrorContext *c, Token name);

/* These two report an error of their own, if they know the mistake. */
bool report_untyped_value(ErrorContext *c);
bool report_escaped_quote(ErrorContext *c);

/* A statement gets one syntax error, but a list may repeat a mistake many times. This extends the
 * safe fix of the last diagnostic, which `report` made for `first`, to each repeat before `end`. */
void fix_repeats(const ErrorContext *first, Loc end, void (*report)(ErrorContext *));

/* Sets ModuleScope.is_abandoned if the file is not a module. */
void report_lex_error(Parser *p, LexError error, Loc loc);

/* Reports the text that the lexer skipped, once for each kind. */
void report_skipped_text(Parser *p);

/* Reports a token with FORM_FOREIGN, which is a word that the release lacks. */
void report_foreign_word(Parser *p, Token word);

/* For a TOKEN_WORD. Gives `diagnostic` the advice of replacements.def, and returns whether there is
 * any. The fix is left out unless the grammar would take it there. */
bool advise_replacement(Parser *p, Diagnostic *diagnostic, Token word);

/* Returns whether the budget allows a "did you mean" search for one more error of this kind. Errors
 * of one kind come in text order, so those that get no search are the ones that are not shown. */
bool may_suggest(Parser *p, SearchKind sort);

/* Charges a finished search to the budget. If it found a match, adds a help and a suggested fix,
 * and returns true. */
bool suggest(Parser *p, Diagnostic *diagnostic, const char *sigil, const Nearest *nearest);

typedef enum { NAME_OF_LOCAL, NAME_OF_GLOBAL, NAME_OF_TYPE } NameSort;

/* Returns whether a name of this kind with the same spelling appears anywhere in the text, ignoring
 * sigils. A local counts only in the function that is being parsed. */
bool is_name_written(Parser *p, Token name, NameSort sort);

/* The removal of `%1 =` from a void instruction starts as a guess. At the end of the body, this
 * makes it sure unless the next number is implied, and so would change. */
void confirm_dropped_numbers(Parser *p, Span blocks);

#endif

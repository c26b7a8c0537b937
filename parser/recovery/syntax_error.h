/* Words the findings of the lexer and the grammar. */
#ifndef PARSER_RECOVERY_SYNTAX_ERROR_H
#define PARSER_RECOVERY_SYNTAX_ERROR_H

#include "parser/state.h"

/* What the grammar would have taken instead is in Parser.expected. */
typedef struct {
    Token found, previous;
    Loc statement;           /* where the one with the error starts */
    bool between_statements; /* all before `found` was complete */
    bool starts_line;        /* `found` does */
    bool starts_statement;   /* `found` looks like the start of the next one, or is the end */
    bool string_ran_on;      /* `previous` holds a line end, and so probably lacks its quote */
} SyntaxError;

/* Sets Parser.is_abandoned if the file is no module. */
void report_syntax_error(Parser *p, const SyntaxError *error);

/* For a token with FORM_FOREIGN. */
void report_foreign_word(Parser *p, Token word);

/* What the lexer has passed over, once for each sort. */
void report_skipped_text(Parser *p);

#endif

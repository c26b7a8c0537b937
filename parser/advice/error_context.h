/* The tokens around a syntax error, from which the advice infers what the author meant. */
#ifndef PARSER_ADVICE_ERROR_CONTEXT_H
#define PARSER_ADVICE_ERROR_CONTEXT_H

#include "lexer/cursor.h"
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

/* Its own tokens are plain ones, never joined; those that are absent have kind 0. */
typedef struct {
    Parser *p;
    const SyntaxError *error;
    Diagnostic *diagnostic;
    Token first;                   /* of the statement */
    Token second_last, last;       /* of the statement, before the error */
    Token found, next, after_next; /* the last two only if they are on the line of the first */
    Token opcode;                  /* the last one before the error */
    Token type;                    /* the last simple type before the error */
    Token truncated_string;        /* the first string that ends in a lone backslash */
    uint32_t commas;               /* since the opcode */
    int depth;                     /* of brackets */
} ErrorContext;

ErrorContext error_context_create(Parser *p, const SyntaxError *error);
/* Makes the next token the one that is found, passing over any before `from`. */
void error_context_advance(ErrorContext *c, Loc from);

static inline bool is_type_token(Token token) {
    return token.kind == TOKEN_TYPE || token.kind == TOKEN_SIZED_TYPE || token.kind == TOKEN_PTR;
}

static inline bool is_value_token(Token token) {
    return token.kind == TOKEN_LOCAL || token.kind == TOKEN_GLOBAL || token.kind == TOKEN_INTEGER ||
           token.kind == TOKEN_FLOAT;
}

/* With its sigil and quotes. */
Text context_text(const ErrorContext *c, Token token);
/* Whether it is a keyword or an unknown word, and so may be meant as a name. */
bool context_is_word(const ErrorContext *c, Token token);

/* Gives the diagnostic this help, and returns true. */
bool context_help(const ErrorContext *c, const char *help);

/* Sets a help in which `OPAQUE|TYPED` gives the words for each kind of pointer. context_help and
 * the rows of replacements.def take that form too. */
void help_for_pointers(const Module *m, Diagnostic *diagnostic, const char *help);

#endif

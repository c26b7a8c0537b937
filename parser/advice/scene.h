/* The surroundings of a syntax error, lexed again, from which advice tells what was meant. */
#ifndef PARSER_ADVICE_SCENE_H
#define PARSER_ADVICE_SCENE_H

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
    Diagnostic *finding;
    Token first;                   /* of the statement */
    Token second_last, last;       /* of the statement, before the error */
    Token found, next, after_next; /* the last two only if they are on the line of the first */
    Token opcode;                  /* the last one before the error */
    Token type;                    /* the last simple type before the error */
    Token cut_string;              /* the first string that ends in a lone backslash */
    uint32_t commas;               /* since the opcode */
    int depth;                     /* of brackets */
} Scene;

Scene scene_of(Parser *p, const SyntaxError *error);

static inline bool is_type_token(Token token) {
    return token.kind == TOKEN_TYPE || token.kind == TOKEN_SIZED_TYPE || token.kind == TOKEN_PTR;
}

static inline bool is_value_token(Token token) {
    return token.kind == TOKEN_LOCAL || token.kind == TOKEN_GLOBAL || token.kind == TOKEN_INTEGER ||
           token.kind == TOKEN_FLOAT;
}

/* With its sigil and quotes. */
Text scene_text(const Scene *s, Token token);
/* Whether it is a keyword or an unknown word, and so may be meant as a name. */
bool scene_is_word(const Scene *s, Token token);
/* The local that a %name or a bare word names, if it is defined so far. */
Value scene_local(const Scene *s, Token name);

/* Gives the finding this help, and returns true. */
bool scene_help(const Scene *s, const char *help);

#endif

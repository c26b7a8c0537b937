/* Tokens with their ends and two of lookahead, from a text that is being typed; and the names that
 * they spell. */
#ifndef TOOLS_SERVER_TEXT_LEXEMES_H
#define TOOLS_SERVER_TEXT_LEXEMES_H

#include "lexer/lexer.h"
#include "tools/server/text/sheet.h"

typedef struct {
    Token token;
    Loc end;
} Lexeme;

/* `! 0` comes as one token. A string that seems to lack its closing quote ends with its line, as a
 * TOKEN_INVALID with FAULT_OPEN_STRING. */
typedef struct {
    Lexer lexer;
    Lexeme previous, current, ahead[2];
} Lexemes;

/* The first token from `at` on is current. */
Lexemes lexemes_start(const Source *source, Loc at);
void lexemes_advance(Lexemes *lexemes);
/* Whether no token stands before the current one on its line. */
bool lexemes_start_line(const Lexemes *lexemes);

static inline Range lexeme_range(Lexeme lexeme) {
    return (Range){lexeme.token.loc, lexeme.end};
}

/* A name without its sigil. `%a`, `%"a"` and `%"\61"` are equal. */
typedef struct {
    Text text; /* with its escapes as written */
    uint32_t number;
    bool is_number;
} Spelling;

/* Of a name, label or attribute group. */
Spelling spelling_of(const Source *source, Token token);
bool spelling_equal(Spelling a, Spelling b);
uint32_t spelling_hash(Spelling spelling);
/* Appends the name with its escapes undone, or the number. */
void spelling_add(Buffer *out, Spelling spelling);

static inline Spelling spelling_of_number(uint32_t number) {
    return (Spelling){.number = number, .is_number = true};
}

#endif

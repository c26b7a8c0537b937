/* A cursor over unfiltered tokens, with two tokens of lookahead and the bracket depth. It is for
 * code that reads text outside the grammar: error recovery, fix-its, the formatter and the language
 * server. */
#ifndef LEXER_CURSOR_H
#define LEXER_CURSOR_H

#include "lexer/lexer.h"

typedef struct {
    Token token;
    Loc end;
} Lexeme;

typedef struct {
    Lexer lexer;
    Lexeme previous, current, ahead[2];
    int depth; /* brackets opened minus brackets closed, up to and including `current` */
    bool is_tolerant;
} TokenCursor;

/* The first token at or after `at` becomes the current one. */
TokenCursor cursor_start(const Source *source, Loc at);
/* The same for half-typed text. `! 0` is one token. A string that seems to lack its closing quote
 * ends with its line, and is a TOKEN_INVALID with LEX_OPEN_STRING. */
TokenCursor cursor_start_tolerant(const Source *source, Loc at);
void cursor_advance(TokenCursor *cursor);

/* Returns whether a line ends between the previous token and the current one. */
bool cursor_starts_line(const TokenCursor *cursor);
/* Returns whether a top-level entity starts at the current token. `uselistorder` does not count,
 * because it is also a statement of a function body. */
bool cursor_starts_entity(const TokenCursor *cursor);

/* Returns the first token at or after `at`. */
Lexeme lexeme_at(const Source *source, Loc at);

/* Returns the token as it is written, with any sigil and quotes. */
static inline Text lexeme_text(const Source *source, Lexeme lexeme) {
    return (Text){source->bytes + lexeme.token.loc, lexeme.end - lexeme.token.loc};
}

#endif

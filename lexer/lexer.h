/* Bytes to plain tokens. Whatever lies between two tokens is white space or comments, unless
 * `skipped` says otherwise. */
#ifndef LEXER_LEXER_H
#define LEXER_LEXER_H

#include "lexer/keywords.h"

typedef enum {
#define LEX_ERROR(id, ...) LEX_##id,
#include "lexer/errors.def"
#undef LEX_ERROR
    LEX_ERROR_COUNT
} LexError;

typedef struct {
    const Source *source;
    const Keywords *keywords;
    const char *cursor;
    unsigned release; /* for FORM_FOREIGN */
    /* Each is the location of the first occurrence plus one, or 0. */
    Loc skipped[LEX_ERROR_COUNT];
    Loc block_comment;
} Lexer;

Lexer lexer_start(const Source *source, Loc at);
void lexer_scan(Lexer *lexer, Token *token);

static inline Token lexer_next(Lexer *lexer) {
    Token token;
    lexer_scan(lexer, &token);
    return token;
}

/* Where the last token ended. */
static inline Loc lexer_position(const Lexer *lexer) {
    return (Loc)(lexer->cursor - lexer->source->bytes);
}

#endif

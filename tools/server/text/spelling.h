/* The range and the spelling of a name in the text. */
#ifndef TOOLS_SERVER_TEXT_SPELLING_H
#define TOOLS_SERVER_TEXT_SPELLING_H

#include "lexer/cursor.h"
#include "tools/server/text/text_buffer.h"

static inline Range lexeme_range(Lexeme lexeme) {
    return (Range){lexeme.token.loc, lexeme.end};
}

/* A name without its sigil. `%a`, `%"a"` and `%"\61"` are equal. */
typedef struct {
    Text text; /* with its escapes as written */
    uint32_t number;
    bool is_number;
} Spelling;

/* The token must be a name, a label or an attribute group. */
Spelling spelling_of(const Source *source, Token token);
bool spelling_equal(Spelling a, Spelling b);
uint32_t spelling_hash(Spelling spelling);
/* Appends the unescaped name, or the number. */
void spelling_add(Buffer *out, Spelling spelling);

static inline Spelling spelling_of_number(uint32_t number) {
    return (Spelling){.number = number, .is_number = true};
}

#endif

/* What a token says: its string, name, number or word. */
#ifndef PARSER_BUILDERS_VALUES_LITERALS_H
#define PARSER_BUILDERS_VALUES_LITERALS_H

#include "ir/numbers/bigint.h"
#include "parser/advice/advice.h"

static inline Text literal_text(const Parser *p, Token token) {
    return token_text(p->m->source, token);
}

/* Interns any token's text, with escapes undone. */
StrId literal_unescaped(Parser *p, Token token);

/* An escape that C has and LLVM IR lacks, such as \n. */
typedef struct {
    Text written;
    unsigned char byte;
} CEscape;

/* Finds the next one in the text of a string, and drops all up to its end from `rest`. */
bool literal_next_c_escape(Text *rest, CEscape *escape);

/* The same as literal_unescaped, and faster, for a string, a %name or an @name. */
static inline StrId literal_string(Parser *p, Token token) {
    if (token.form & FORM_ESCAPED)
        return literal_unescaped(p, token);
    return string_intern_hashed(p->m, literal_text(p, token), token.hash);
}

Symbol literal_unusual_symbol(Parser *p, Token name);

/* For a name, a definition or a label. An empty name gives id 0. */
static inline Symbol literal_symbol(Parser *p, Token name) {
    if (name.form & FORM_NUMBERED)
        return (Symbol){(uint32_t)name.number, true};
    if (name.form & FORM_ESCAPED || name.kind == TOKEN_LABEL)
        return literal_unusual_symbol(p, name);
    return (Symbol){literal_string(p, name).id, false};
}

/* Any INTEGER. `out` must be initialised. */
void literal_big_integer(Parser *p, Token integer, mpz_t out);

/* Whether the INTEGER is a number from 0 to `most`. */
bool literal_fits(Parser *p, Token integer, uint64_t most, uint64_t *out);

/* Each of these fails the statement and returns false if the INTEGER is out of range. `what` names
 * the number in the message. */
bool literal_unsigned(Parser *p, Token integer, uint64_t most, const char *what, uint64_t *out);
bool literal_signed(Parser *p, Token integer, int64_t least, int64_t most, const char *what,
                    int64_t *out);

Align literal_unusual_align(Parser *p, Token integer);

/* 0 after an error. */
static inline Align literal_align(Parser *p, Token integer) {
    if (integer.form || integer.number - 1 >= OLD_MOST_ALIGN_BYTES ||
        !IS_POWER_OF_2(integer.number))
        return literal_unusual_align(p, integer);
    return align_from_bytes(integer.number);
}

/* Reports under `rule`, with the nearest word or the choices, and returns NULL if the token is no
 * word of the vocabulary. */
const Word *literal_word(Parser *p, Token word, Vocabulary vocabulary, Rule rule);
/* The same for text that is at `loc`. */
const Word *text_word(Parser *p, Text text, Loc loc, Vocabulary vocabulary, Rule rule);

#endif

/* Remembers the tokens of the phrases that a text repeats.
 *
 * Between its names and numbers, compiler output says the same few things again and again, such as
 * ` = load ptr, ptr %` and `, align 8, !dbg !`. Copying their tokens is faster than scanning and
 * joining them. The table holds only what the scanner and the joins gave for the same bytes in the
 * same setting, so it changes no result. */
#ifndef LEXER_PHRASES_H
#define LEXER_PHRASES_H

#include "lexer/join_state.h"

enum {
    PHRASE_CHUNKS = 2,
    PHRASE_WINDOW = PHRASE_CHUNKS * CHUNK_SIZE,
    PHRASE_TOKENS = 7,
    PHRASE_BRACKETS = 4,
};

/* What follows the tokens of a phrase. */
typedef enum {
    SEQUEL_TOKEN,  /* one for the scanner */
    SEQUEL_PHRASE, /* the key was too short for all of it */
    SEQUEL_NUMBER, /* perhaps digits, after the whole key. They complete one more token */
} Sequel;

/* All that joining asks about what stands before a phrase: one of the first three, which are about
 * the last token, and one of the others. */
enum {
    AFTER_NAME = 1 << 0,     /* which `=` turns into a definition */
    AFTER_JOINABLE = 1 << 1, /* no phrase starts there */
    AFTER_OTHER = 1 << 2,
    IN_NODE = 1 << 3,
    OUTSIDE_NODE = 1 << 4,
};

typedef struct {
    Chunk key[PHRASE_CHUNKS]; /* a run of bytes, with zeros after it */
    uint8_t key_size;
    uint8_t unfit;         /* the settings in which it would come to something else */
    uint8_t size, count;   /* how many bytes come to how many tokens */
    uint8_t kind_shift;    /* what is added to the kind of the token before them */
    uint8_t closes, opens; /* brackets, in this order */
    uint8_t sequel;
    uint8_t opened[PHRASE_BRACKETS];
    _Alignas(sizeof(Token)) Token tokens[PHRASE_TOKENS]; /* placed from its start */
} Phrase;

/* Fills in all but the key, which is `key` in the text of `model` and stands in `setting`. */
void phrase_learn(Phrase *phrase, const Lexer *model, Text key, unsigned setting);

/* For one text and one release. To be released with free(). An eager table, which tests use,
 * learns a phrase at first sight. */
Phrases *phrases_create(bool is_eager);

/* Puts the tokens of the known phrases at `*cursor` after `last`, until `end` is passed or the
 * scanner is needed, and moves the cursor. Returns the slot of what is now the last token. */
Token *phrases_replay(Joiner *joiner, const char **cursor, Token *last, const Token *end);

#endif

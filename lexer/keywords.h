/* Every word of the language in one hash table, built once from the rows of the other tables. */
#ifndef LEXER_KEYWORDS_H
#define LEXER_KEYWORDS_H

#include "ir/metadata.h"
#include "lexer/simd.h"
#include "lexer/token.h"

/* The position of a word determines which keywords it can be. */
typedef enum {
    SPACE_PLAIN,
    SPACE_FIELD,  /* before a colon; the row is a key that all fields of that name share */
    SPACE_NODE,   /* after `!` */
    SPACE_RECORD, /* after `#` */
} KeywordSpace;

/* A word's first sixteen bytes, which with its length tell all short words apart. */
typedef struct {
    uint64_t head, tail;
} KeywordStart;

typedef struct {
    KeywordStart start;
    const char *spelling;
    uint8_t length, space, kind;
    Releases releases;
    uint16_t row;
} Keyword;

enum { KEYWORD_SLOT_BITS = 12, KEYWORD_CAPACITY = 1400, FIELD_KEY_CAPACITY = 160 };

typedef struct {
    uint16_t slots[1 << KEYWORD_SLOT_BITS];
    Keyword entries[KEYWORD_CAPACITY]; /* from 1 */
    uint16_t count, field_key_count;
    /* For each kind of node and each field key: the field's place plus one, or 0. */
    uint8_t field_places[NODE_KIND_COUNT][FIELD_KEY_CAPACITY];
    /* For each kind of node: a bit for each field that is required or has a default other than 0.
     */
    uint32_t notable_fields[NODE_KIND_COUNT];
} Keywords;

/* Constant once returned. */
const Keywords *keywords_get(void);

/* Sixteen bytes must be readable at `word`, as they are in a Source. */
static inline KeywordStart keyword_start(Text word) {
    static const SimdBytes places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    signed char length = (signed char)(word.size < SIMD_WIDTH ? word.size : SIMD_WIDTH);
    SimdBytes bytes = simd_load(word.bytes) & (places < length);
    KeywordStart start;
    memcpy(&start, &bytes, sizeof start);
    return start;
}

/* The slot that holds the word, or the empty one where it would go. */
static inline uint32_t keyword_slot(const Keywords *keywords, KeywordSpace space, Text word,
                                    KeywordStart start) {
    uint64_t mixed = (start.head + 3 * start.tail + space + word.size) * 0x9E3779B97F4A7C15U;
    for (uint32_t at = (uint32_t)(mixed >> (64 - KEYWORD_SLOT_BITS));;
         at = (at + 1) % (1U << KEYWORD_SLOT_BITS)) {
        const Keyword *entry = &keywords->entries[keywords->slots[at]];
        if ((entry->start.head == start.head && entry->start.tail == start.tail &&
             entry->length == word.size && entry->space == space &&
             (word.size <= SIMD_WIDTH || memcmp(entry->spelling, word.bytes, word.size) == 0)) ||
            !entry->length)
            return at;
    }
}

/* For a word in a Source. An unknown word gets an entry of kind WORD with NO_ROW. */
static inline const Keyword *keyword_find(const Keywords *keywords, KeywordSpace space, Text word) {
    uint32_t slot = keyword_slot(keywords, space, word, keyword_start(word));
    return &keywords->entries[keywords->slots[slot]];
}

/* The same for a plain word that is not in a Source. */
const Keyword *keyword_find_spelling(const Keywords *keywords, const char *spelling);

#endif

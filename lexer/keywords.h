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
    SPACE_COUNT
} KeywordSpace;

/* A word's first sixteen bytes, which with its length tell all short words apart. */
typedef struct {
    uint64_t head, tail;
} KeywordStart;

typedef struct {
    KeywordStart start;
    const char *spelling;
    uint8_t length, space, kind;
    bool is_dated; /* some release does not read it */
    Releases releases;
    uint16_t row;
} Keyword;

enum { KEYWORD_SLOT_BITS = 12, KEYWORD_CAPACITY = 1400, FIELD_KEY_CAPACITY = 160 };

typedef struct {
    Keyword entries[KEYWORD_CAPACITY]; /* from 1 */
    /* With room for a search to run on, so that it need not wrap around. */
    uint16_t slots[SPACE_COUNT][(1 << KEYWORD_SLOT_BITS) + KEYWORD_CAPACITY];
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
    static const char keep[2 * SIMD_WIDTH] = {[0 ... SIMD_WIDTH - 1] = (char)-1};
    KeywordStart start, mask;
    memcpy(&start, word.bytes, sizeof start);
    memcpy(&mask, keep + SIMD_WIDTH - (word.size <= SIMD_WIDTH ? word.size : SIMD_WIDTH),
           sizeof mask);
    return (KeywordStart){start.head & mask.head, start.tail & mask.tail};
}

/* A search starts here, and ends at an empty slot. Only plain words are many. */
static inline size_t keyword_first_slot(KeywordSpace space, KeywordStart start) {
    uint64_t mixed = (start.head + 2 * start.tail) * 0x9E3779B97F4A7C15U;
    return mixed >> (64 - KEYWORD_SLOT_BITS + (space == SPACE_PLAIN ? 0 : 2));
}

static inline const Keyword *keyword_search(const Keywords *keywords, KeywordSpace space, Text word,
                                            KeywordStart start) {
    for (size_t at = keyword_first_slot(space, start);; at++) {
        const Keyword *entry = keywords->slots[space][at] + keywords->entries;
        bool starts_alike = entry->start.head == start.head && entry->start.tail == start.tail &&
                            entry->length == word.size;
        if (__builtin_expect(starts_alike, true)
                ? word.size <= SIMD_WIDTH || memcmp(entry->spelling, word.bytes, word.size) == 0
                : entry == keywords->entries)
            return entry;
    }
}

/* For a word in a Source. An unknown word gets an entry of kind WORD with NO_ROW. */
static inline const Keyword *keyword_find(const Keywords *keywords, KeywordSpace space, Text word) {
    return keyword_search(keywords, space, word, keyword_start(word));
}

/* For a word of at most seven bytes, none of them NUL, which `head` holds. NULL if it is unknown.
 */
static inline const Keyword *keyword_find_short(const Keywords *keywords, KeywordSpace space,
                                                uint64_t head) {
    for (size_t at = keyword_first_slot(space, (KeywordStart){head, 0});; at++) {
        const Keyword *entry = keywords->slots[space][at] + keywords->entries;
        if (__builtin_expect(entry->start.head == head, true))
            return entry;
        if (entry == keywords->entries)
            return NULL;
    }
}

/* For a plain word that is not in a Source. */
const Keyword *keyword_find_spelling(const Keywords *keywords, const char *spelling);

#endif

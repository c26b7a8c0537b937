/* The language's small vocabularies: linkages, predicates, DWARF names and the like. */
#ifndef IR_LANGUAGE_WORDS_H
#define IR_LANGUAGE_WORDS_H

#include "ir/language/release.h"

typedef enum {
#define VOCABULARY(id, description) WORDS_##id,
#define WORD(...)
#include "ir/language/words.def"
    VOCABULARY_COUNT
} Vocabulary;

enum {
#define VOCABULARY(...)
#define WORD(id, value, ...) id = (value),
#include "ir/language/words.def"
};

typedef struct {
    const char *spelling;
    uint32_t value;
    Releases releases;
} Word;

typedef struct {
    const Word *items;
    uint32_t count;
} Words;

/* The words of one vocabulary, in the table's order. */
Words vocabulary_words(Vocabulary vocabulary);
/* What one of its words is called in a message, such as "a DWARF tag". */
const char *vocabulary_description(Vocabulary vocabulary);

/* These return NULL if there is no such word. */
const Word *word_find(Vocabulary vocabulary, Text spelling);
const Word *word_of_value(Vocabulary vocabulary, uint64_t value);
/* Of the words with this value, the one that the release reads, or else the first. */
const Word *word_in_release(Vocabulary vocabulary, uint64_t value, unsigned release);
const char *word_spelling(Vocabulary vocabulary, uint64_t value);

static inline bool rmw_is_on_floats(unsigned operation) {
    return (operation >= RMW_FADD && operation <= RMW_FMIN) || operation >= RMW_FMAXIMUM;
}

/* Rows number the words of all vocabularies together. */
const Word *word_at(uint32_t row);
uint32_t word_row(const Word *word);
bool word_row_is_in(uint32_t row, Vocabulary vocabulary);

#endif

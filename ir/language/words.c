/* Lays out the rows of words.def, and looks words up in them. */
#include "ir/language/words.h"

/* Numbers the rows, and notes where each vocabulary starts without using up a number. */
enum {
#define VOCABULARY(id, description) FIRST_OF_##id, BEFORE_##id = FIRST_OF_##id - 1,
#define WORD(id, ...) ROW_##id,
#include "ir/language/words.def"
    ROW_COUNT
};

static const Word rows[ROW_COUNT] = {
#define VOCABULARY(...)
#define WORD(id, value, spelling, ...) {spelling, value, __VA_ARGS__},
#include "ir/language/words.def"
};

static const struct {
    const char *description;
    uint32_t first;
} vocabularies[VOCABULARY_COUNT + 1] = {
#define VOCABULARY(id, description) {description, FIRST_OF_##id},
#define WORD(...)
#include "ir/language/words.def"
    {NULL, ROW_COUNT}};

Words vocabulary_words(Vocabulary vocabulary) {
    uint32_t first = vocabularies[vocabulary].first;
    return (Words){rows + first, vocabularies[vocabulary + 1].first - first};
}

const char *vocabulary_description(Vocabulary vocabulary) {
    return vocabularies[vocabulary].description;
}

const Word *word_find(Vocabulary vocabulary, Text spelling) {
    Words words = vocabulary_words(vocabulary);
    for (uint32_t i = 0; i < words.count; i++)
        if (text_is(spelling, words.items[i].spelling))
            return &words.items[i];
    return NULL;
}

const Word *word_of_value(Vocabulary vocabulary, uint64_t value) {
    Words words = vocabulary_words(vocabulary);
    for (uint32_t i = 0; i < words.count; i++)
        if (words.items[i].value == value)
            return &words.items[i];
    return NULL;
}

const Word *word_in_release(Vocabulary vocabulary, uint64_t value, unsigned release) {
    Words words = vocabulary_words(vocabulary);
    for (uint32_t i = 0; i < words.count; i++)
        if (words.items[i].value == value && releases_include(words.items[i].releases, release))
            return &words.items[i];
    return word_of_value(vocabulary, value);
}

const char *word_spelling(Vocabulary vocabulary, uint64_t value) {
    const Word *word = word_of_value(vocabulary, value);
    return word ? word->spelling : NULL;
}

const Word *word_at(uint32_t row) {
    return &rows[row];
}

uint32_t word_row(const Word *word) {
    return (uint32_t)(word - rows);
}

bool word_row_is_in(uint32_t row, Vocabulary vocabulary) {
    return row >= vocabularies[vocabulary].first && row < vocabularies[vocabulary + 1].first;
}

/* The table of the shapes of summary entries, and the GUIDs by which they name globals. */
#include "ir/module.h"

#include <limits.h>
#include <md5.h>

/* Numbers the parts of all shapes together, and notes where each shape's start. */
#define ROW_AT(line) ROW_##line
#define ROW_OF(line) ROW_AT(line)
enum {
#define SUMMARY_SHAPE(id, form) FIRST_OF_##id, BEFORE_##id = FIRST_OF_##id - 1,
#define SUMMARY_PART(...) ROW_OF(__LINE__),
#include "ir/language/md_summary.def"
    ROW_COUNT
};

#define IS(id) .sort = SORT_##id
#define LIST(id) .sort = SORT_LIST, .shape = SHAPE_##id
#define ONE_OF(text) .sort = SORT_WORD, .words = (text)
#define NONE .by_default = DEFAULT_NONE
#define FILLED(word) .by_default = DEFAULT_FILLED, .default_word = (word)
#define OMITTED(word) .by_default = DEFAULT_OMITTED, .default_word = (word)
#define ZERO NULL
#define ANY_RELEASE FEATURE_COUNT

static const SummaryPart parts[ROW_COUNT] = {
#define SUMMARY_SHAPE(...)
#define SUMMARY_PART(name, when, value, initial, needs)                                            \
    {.key = (name), .presence = PART_##when, value, initial, .feature = (needs)},
#include "ir/language/md_summary.def"
};

static const struct {
    SummaryForm form;
    uint32_t first;
} shapes[SHAPE_COUNT + 1] = {
#define SUMMARY_SHAPE(id, form) {PARTS_##form, FIRST_OF_##id},
#define SUMMARY_PART(...)
#include "ir/language/md_summary.def"
    {PARTS_ONCE, ROW_COUNT}};

SummaryShape summary_shape(SummaryShapeId id) {
    return (SummaryShape){shapes[id].form, parts + shapes[id].first, parts + shapes[id + 1].first};
}

bool summary_item_is(const Module *m, const SummaryItem *item, const SummaryPart *part) {
    Text key = string_get(m, item->key);
    if (item->prefixed)
        return part->sort == SORT_ACCESS && text_is_among(key, "readonly writeonly");
    return (!key.size || *key.bytes == *part->key) && text_is(key, part->key);
}

const SummaryPart *summary_part_of(const Module *m, const SummaryItem *item, SummaryShape shape) {
    Text key = string_get(m, item->key);
    int initial = key.size ? *key.bytes : '\0';
    for (const SummaryPart *part = shape.parts; part < shape.end; part++)
        if ((item->prefixed || *part->key == initial) && summary_item_is(m, item, part))
            return part;
    return NULL;
}

uint64_t guid_of_text(Text text) {
    MD5_CTX context;
    uint8_t digest[MD5_DIGEST_LENGTH];
    uint64_t guid = 0;
    MD5Init(&context);
    MD5Update(&context, (const uint8_t *)text.bytes, text.size);
    MD5Final(digest, &context);
    for (size_t i = sizeof guid; i--;)
        guid = guid << CHAR_BIT | digest[i];
    return guid;
}

uint64_t guid_of_symbol(Text name) {
    text_consume(&name, "\01");
    return guid_of_text(name);
}

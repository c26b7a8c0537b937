/* Reads processors.def. Each back end's rows are one string, so the table needs no relocations and
 * is not touched until a conversion asks for it. */
#include "ir/target/processors.h"

#include <assert.h>
#include <ctype.h>
#include <limits.h>

static const char *rows_of(Arch arch) {
    switch (arch) {
    default:
        /* clang-format off */
        return ""
#define BACK_END(id) ; case ARCH_##id: return "" /* NOLINT(bugprone-string-literal-with-embedded-nul) */
#define FEATURE(name, releases, implied) "F" name "\0" releases "\0" implied "\0"
#define PROCESSOR(name, releases, implied) "P" name "\0" releases "\0" implied "\0"
#define VERSION(name, releases, implied) "V" name "\0" releases "\0" implied "\0"
#include "ir/target/processors.def"
        ;
        /* clang-format on */
    }
}

static ReleaseSet parse_releases(Text text) {
    ReleaseSet set = 0;
    while (text.bytes) {
        Text run = text_split(&text, ',');
        uint64_t first = 0;
        text_take_number(&run, RELEASE_NEVER, &first);
        uint64_t last = first;
        if (text_consume(&run, "-") && !text_to_number(run, RELEASE_NEVER, &last))
            last = RELEASE_NEVER;
        set |= release_set_of((Releases){(uint8_t)first, (uint8_t)last});
    }
    return set;
}

static const char *next_string(const char *string) {
    return string + strlen(string) + 1;
}

BackEnd back_end_load(Arch arch) {
    BackEnd back_end = {.arch = arch};
    for (const char *at = rows_of(arch); *at;) {
        const char *releases = next_string(at), *implied = next_string(releases);
        BackEndRows *rows = *at == 'F'   ? &back_end.features
                            : *at == 'P' ? &back_end.processors
                                         : &back_end.versions;
        vector_push(rows, (BackEndRow){at + 1, parse_releases(text_of(releases)), implied});
        at = next_string(implied);
    }
    assert(back_end.features.count <= FEATURE_SET_WORDS * FEATURE_SET_WORD_BITS);
    return back_end;
}

void back_end_free(BackEnd *back_end) {
    vector_free(&back_end->features);
    vector_free(&back_end->processors);
    vector_free(&back_end->versions);
}

const BackEndRow *back_end_find(const BackEndRows *rows, Text name) {
    if (!name.size)
        return NULL;
    uint32_t at =
        LOWER_BOUND(i, rows->count, strncmp(rows->items[i].name, name.bytes, name.size) < 0);
    return at < rows->count && text_is(name, rows->items[at].name) ? &rows->items[at] : NULL;
}

unsigned back_end_row_nearest(const BackEndRow *row, unsigned release) {
    for (unsigned distance = 0; distance <= RELEASE_NEWEST - RELEASE_OLDEST; distance++) {
        if (release + distance <= RELEASE_NEWEST && back_end_row_is_in(row, release + distance))
            return release + distance;
        if (distance <= release && back_end_row_is_in(row, release - distance))
            return release - distance;
    }
    return release;
}

/* Sets of features */

bool feature_set_has(const BackEnd *back_end, const FeatureSet *set, const BackEndRow *feature) {
    if (!feature)
        return false;
    size_t bit = (size_t)(feature - back_end->features.items);
    return set->words[bit / FEATURE_SET_WORD_BITS] >> bit % FEATURE_SET_WORD_BITS & 1;
}

void feature_set_put(const BackEnd *back_end, FeatureSet *set, const BackEndRow *feature,
                     bool is_member) {
    size_t bit = (size_t)(feature - back_end->features.items);
    uint64_t *word = &set->words[bit / FEATURE_SET_WORD_BITS];
    uint64_t mask = UINT64_C(1) << bit % FEATURE_SET_WORD_BITS;
    *word = is_member ? *word | mask : *word & ~mask;
}

void feature_set_add_implied(const BackEnd *back_end, FeatureSet *set, const BackEndRow *row,
                             unsigned release) {
    release = back_end_row_nearest(row, release);
    Text rest = text_of(row->implied);
    if (text_consume(&rest, "="))
        rest = text_of(back_end_find(&back_end->processors, rest)->implied);
    while (rest.size) {
        Text releases = text_split(&rest, ' '), name = text_split(&releases, ':');
        const BackEndRow *feature = back_end_find(&back_end->features, name);
        if ((!releases.bytes || release_set_has(parse_releases(releases), release)) &&
            !feature_set_has(back_end, set, feature))
            feature_set_switch(back_end, set, feature, true, release);
    }
}

FeatureSet implied_features(const BackEnd *back_end, const BackEndRow *row, unsigned release) {
    FeatureSet set = {0};
    feature_set_add_implied(back_end, &set, row, release);
    return set;
}

void feature_set_switch(const BackEnd *back_end, FeatureSet *set, const BackEndRow *feature,
                        bool is_enabled, unsigned release) {
    bool was_enabled = feature_set_has(back_end, set, feature);
    feature_set_put(back_end, set, feature, is_enabled);
    if (is_enabled)
        feature_set_add_implied(back_end, set, feature, release);
    if (is_enabled || !was_enabled)
        return;
    FOR_ROWS (other, back_end->features) {
        if (!feature_set_has(back_end, set, other))
            continue;
        FeatureSet implied = implied_features(back_end, other, release);
        if (feature_set_has(back_end, &implied, feature))
            feature_set_put(back_end, set, other, false);
    }
}

/* Predecessors */

typedef struct {
    Text stem;
    uint64_t number;
    bool has_suffix;
} NumberedName;

static bool split_at_last_number(Text name, NumberedName *parts) {
    size_t at = name.size;
    while (at && !isdigit((unsigned char)name.bytes[at - 1]))
        at--;
    parts->has_suffix = at < name.size;
    while (at && isdigit((unsigned char)name.bytes[at - 1]))
        at--;
    parts->stem = (Text){name.bytes, at};
    Text rest = text_drop(name, at);
    return text_take_number(&rest, UINT32_MAX, &parts->number);
}

const BackEndRow *back_end_find_lower(const BackEndRows *rows, Text name, unsigned release) {
    NumberedName wanted, found;
    if (!split_at_last_number(name, &wanted))
        return NULL;
    const BackEndRow *best = NULL;
    uint64_t highest = 0;
    FOR_ROWS (row, *rows) {
        if (back_end_row_is_in(row, release) && split_at_last_number(text_of(row->name), &found) &&
            !found.has_suffix && text_equal(found.stem, wanted.stem) && found.number >= highest &&
            found.number < wanted.number + wanted.has_suffix) {
            best = row;
            highest = found.number;
        }
    }
    return best;
}

static int count_only_in(const FeatureSet *set, const FeatureSet *other) {
    int count = 0;
    for (size_t i = 0; i < FEATURE_SET_WORDS; i++)
        count += __builtin_popcountll(set->words[i] & ~other->words[i]);
    return count;
}

/* The length of the common prefix, unless it is so short that it may be chance. */
static int name_similarity(const char *a, const char *b) {
    int size = 0;
    while (a[size] && a[size] == b[size])
        size++;
    return size > 2 ? size : 0;
}

/* A predecessor has few features that the processor lacks, lacks few that it has, and has a similar
 * name. Both are compared as one release describes them. */
const BackEndRow *processor_predecessor(const BackEnd *back_end, const BackEndRow *processor,
                                        unsigned release) {
    enum { COST_OF_EXTRA = 12, COST_OF_MISSING = 2 };
    /* Here the number says more than the features do. */
    if (back_end->arch == ARCH_NVPTX || back_end->arch == ARCH_BPF)
        return back_end_find_lower(&back_end->processors, text_of(processor->name), release);
    unsigned reference = back_end_row_nearest(processor, release);
    FeatureSet own = implied_features(back_end, processor, reference);
    const BackEndRow *best = NULL;
    int lowest = INT_MAX;
    FOR_ROWS (other, back_end->processors) {
        if (!back_end_row_is_in(other, release) || strstr(other->name, "latest"))
            continue;
        FeatureSet others = implied_features(back_end, other, reference);
        int cost = COST_OF_EXTRA * count_only_in(&others, &own) +
                   COST_OF_MISSING * count_only_in(&own, &others) -
                   name_similarity(processor->name, other->name);
        if (cost < lowest || (cost == lowest && other < processor)) {
            best = other;
            lowest = cost;
        }
    }
    return best;
}

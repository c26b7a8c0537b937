#include "ir/intrinsics/intrinsic.h"
#include "ir/findings/nearest.h"

typedef struct {
    uint32_t name, signature, attributes; /* in table_text */
    Releases releases;
} Row;

#include "intrinsic_rows.h"

static int compare_name(uint32_t row, Text name) {
    const char *own = table_text + rows[row].name;
    int order = strncmp(own, name.bytes, name.size);
    return order ? order : strlen(own) > name.size;
}

static IntrinsicId find_exactly(Text name, unsigned release) {
    uint32_t low = 1, high = INTRINSIC_ROW_COUNT;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_name(middle, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < INTRINSIC_ROW_COUNT && compare_name(low, name) == 0; low++)
        if (release == RELEASE_NEVER ? rows[low].releases.first == RELEASE_NEVER
                                     : releases_include(rows[low].releases, release))
            return (IntrinsicId){low};
    return (IntrinsicId){0};
}

IntrinsicId intrinsic_find(Text name, unsigned release) {
    if (!text_consume(&name, "llvm."))
        return (IntrinsicId){0};
    for (Text base = name;;) {
        IntrinsicId found = find_exactly(base, release);
        if (found.id)
            return base.size == name.size || intrinsic_is_overloaded(found) ? found
                                                                            : (IntrinsicId){0};
        const char *dot = memrchr(base.bytes, '.', base.size);
        if (!dot)
            return found;
        base.size = (size_t)(dot - base.bytes);
    }
}

Text intrinsic_name(IntrinsicId intrinsic) {
    return text_of(table_text + rows[intrinsic.id].name);
}

Text intrinsic_signature(IntrinsicId intrinsic) {
    return text_of(table_text + rows[intrinsic.id].signature);
}

Text intrinsic_attribute_words(IntrinsicId intrinsic) {
    return text_of(table_text + rows[intrinsic.id].attributes);
}

Releases intrinsic_releases(IntrinsicId intrinsic) {
    return rows[intrinsic.id].releases;
}

bool intrinsic_is_overloaded(IntrinsicId intrinsic) {
    return text_contains(intrinsic_signature(intrinsic), "any");
}

/* Tries the name with ever fewer suffixes, against the rows with the same first letter. */
Text intrinsic_nearest(Text name) {
    enum { MOST_TRIES = 8 };
    Nearest best = {.distance = 3};
    text_consume(&name, "llvm.");
    for (unsigned tries = 0; name.size && tries < MOST_TRIES; tries++) {
        Nearest nearest = nearest_start(name);
        nearest.distance = nearest.distance < best.distance ? nearest.distance : best.distance;
        for (uint32_t row = 1; row < INTRINSIC_ROW_COUNT; row++)
            if (table_text[rows[row].name] == *name.bytes &&
                releases_include(rows[row].releases, RELEASE_DEFAULT))
                nearest_offer(&nearest, intrinsic_name((IntrinsicId){row}));
        best = nearest.best.size ? nearest : best;
        const char *dot = memrchr(name.bytes, '.', name.size);
        name.size = dot ? (size_t)(dot - name.bytes) : 0;
    }
    return best.best;
}

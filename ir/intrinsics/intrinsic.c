/* Looks names and releases up in the generated table. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/diagnostics/nearest.h"

#include <ctype.h>

/* A name. Its forms run up to the first of the next entry. */
typedef struct {
    uint32_t name; /* in table_text */
    uint32_t first_form;
} IntrinsicRow;

/* What a run of releases says of a name. Form 0 is empty. */
typedef struct {
    uint16_t signature, attributes; /* in column_offsets, which leads to table_text */
    Releases releases;
} Form;

#include "intrinsic_rows.h"

_Static_assert(COUNT_OF(column_offsets) <= UINT16_MAX, "a form can index them");

/* An open run ends at RELEASE_NEVER, but does not take in the extension. */
static bool form_holds(const Form *form, unsigned release) {
    return release == RELEASE_NEVER ? form->releases.first == RELEASE_NEVER
                                    : releases_include(form->releases, release);
}

static const Form *form_in(IntrinsicId intrinsic, unsigned release) {
    for (uint32_t i = entries[intrinsic.id].first_form; i < entries[intrinsic.id + 1].first_form;
         i++)
        if (form_holds(&forms[i], release))
            return &forms[i];
    return &forms[0];
}

Text intrinsic_name(IntrinsicId intrinsic) {
    return text_of(table_text + entries[intrinsic.id].name);
}

bool intrinsic_exists(IntrinsicId intrinsic, unsigned release) {
    return form_in(intrinsic, release) != &forms[0];
}

Releases intrinsic_releases(IntrinsicId intrinsic) {
    return (Releases){forms[entries[intrinsic.id].first_form].releases.first,
                      forms[entries[intrinsic.id + 1].first_form - 1].releases.last};
}

Text intrinsic_signature(IntrinsicId intrinsic, unsigned release) {
    return text_of(table_text + column_offsets[form_in(intrinsic, release)->signature]);
}

Text intrinsic_attribute_words(IntrinsicId intrinsic, unsigned release) {
    return text_of(table_text + column_offsets[form_in(intrinsic, release)->attributes]);
}

static int compare_name(const void *key, const void *entry) {
    return text_compare(*(const Text *)key,
                        text_of(table_text + ((const IntrinsicRow *)entry)->name));
}

static IntrinsicId find_exactly(Text name) {
    const IntrinsicRow *entry =
        bsearch(&name, entries + 1, INTRINSIC_COUNT - 1, sizeof *entry, compare_name);
    return (IntrinsicId){entry ? (uint32_t)(entry - entries) : 0};
}

static Text without_last_suffix(Text name) {
    const char *dot = system_memrchr(name.bytes, '.', name.size);
    return (Text){name.bytes, dot ? (size_t)(dot - name.bytes) : 0};
}

IntrinsicId intrinsic_find(Text name, unsigned release) {
    if (!text_consume(&name, "llvm."))
        return (IntrinsicId){0};
    for (Text base = name; base.size; base = without_last_suffix(base)) {
        IntrinsicId found = find_exactly(base);
        if (!intrinsic_exists(found, release))
            continue;
        bool is_overloaded = text_contains(intrinsic_signature(found, release), "any");
        return base.size == name.size || is_overloaded ? found : (IntrinsicId){0};
    }
    return (IntrinsicId){0};
}

Releases intrinsic_name_releases(Text name) {
    Releases releases = {0, 0};
    for (unsigned release = RELEASE_OLDEST; release <= INTRINSIC_LAST_RELEASE; release++) {
        if (!intrinsic_find(name, release).id)
            continue;
        releases.first = releases.first ? releases.first : (uint8_t)release;
        releases.last = (uint8_t)release;
    }
    return releases;
}

/* Offers the names with the same first letter. */
static void offer_names(Nearest *nearest, char first, unsigned release) {
    for (IntrinsicId each = {1}; each.id < INTRINSIC_COUNT; each.id++)
        if (table_text[entries[each.id].name] == first && intrinsic_exists(each, release))
            nearest_offer(nearest, intrinsic_name(each));
}

/* Tries the name with ever fewer suffixes. */
Text intrinsic_nearest(Text name, unsigned release) {
    enum { MOST_TRIES = 8, TOO_FAR = 3 };
    Nearest best = {.distance = TOO_FAR};
    text_consume(&name, "llvm.");
    for (unsigned tries = 0; name.size && tries < MOST_TRIES; tries++) {
        Nearest nearest = nearest_start(name);
        nearest.distance = nearest.distance < best.distance ? nearest.distance : best.distance;
        offer_names(&nearest, *name.bytes, release);
        best = nearest.best.size ? nearest : best;
        name = without_last_suffix(name);
    }
    return best.best;
}

void intrinsic_offer_guess(Diagnostic *diagnostic, Loc loc, Text name, Text nearest) {
    text_consume(&name, "llvm.");
    Text suffixes = text_drop(name, nearest_stem_size(name, nearest));
    for (size_t i = 0; i < suffixes.size; i++)
        if (!isalnum((unsigned char)suffixes.bytes[i]) && suffixes.bytes[i] != '.' &&
            suffixes.bytes[i] != '_')
            return; /* the name would need quotes */
    Fix *guess =
        diagnostic_guess(diagnostic, "write 'llvm.%.*s'", (int)nearest.size, nearest.bytes);
    fix_edit(guess, SPLICE_REPLACE, range_token(loc), "@llvm.%.*s%.*s", (int)nearest.size,
             nearest.bytes, (int)suffixes.size, suffixes.bytes);
}

/* Whether two releases ask different things of the arguments. */
static bool has_other_arguments(IntrinsicId intrinsic, unsigned a, unsigned b) {
    static const char *const kinds[] = {"immarg", "range"};
    Text signature = intrinsic_signature(intrinsic, a);
    if (!text_equal(signature, intrinsic_signature(intrinsic, b)))
        return true;
    for (uint32_t parameter = 0; text_split(&signature, ' ').size; parameter++) {
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            Text in_a, in_b;
            bool has = intrinsic_parameter_word(intrinsic, a, parameter, kinds[i], &in_a);
            if (has != intrinsic_parameter_word(intrinsic, b, parameter, kinds[i], &in_b) ||
                (has && !text_equal(in_a, in_b)))
                return true;
        }
    }
    return false;
}

ReleaseSet intrinsic_differences(Text name, unsigned release) {
    IntrinsicId own = intrinsic_find(name, release);
    ReleaseSet differing = 0;
    for (unsigned other = RELEASE_OLDEST; other <= RELEASE_NEWEST; other++)
        if (intrinsic_find(name, other).id != own.id ||
            (own.id && has_other_arguments(own, release, other)))
            differing |= 1U << other;
    return differing;
}

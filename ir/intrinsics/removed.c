/* Looks names and types up in removed.def. */
#include "ir/intrinsics/removed.h"
#include "ir/intrinsics/intrinsic.h"

#define ANY_TYPE NULL

static const RemovedIntrinsic rows[] = {
#define REMOVED(releases, start, patterns, signatures)                                             \
    {releases, "llvm." start, patterns, signatures},
#include "ir/intrinsics/removed.def"
#undef REMOVED
};

bool name_matches(Text name, const char *patterns) {
    for (Text rest = text_of(patterns); rest.size;) {
        Text pattern = text_split(&rest, ' '), compared = name;
        if (text_ends_with(pattern, "*") && name.size >= --pattern.size)
            compared.size = pattern.size;
        if (text_equal(compared, pattern))
            return true;
    }
    return false;
}

/* A row without an end is dated only from the first release without typed pointers on. An earlier
 * one cannot have removed what one of its successors up to there still has. */
static bool is_yet_to_come(Text name, unsigned release) {
    for (unsigned later = release + 1; release_has(later, FEATURE_TYPED_POINTERS); later++)
        if (intrinsic_find(name, later).id && !intrinsic_find(name, release).id)
            return true;
    return false;
}

const RemovedIntrinsic *removed_intrinsic_find(Text name, unsigned release) {
    for (const RemovedIntrinsic *row = rows; row < rows + COUNT_OF(rows); row++) {
        Text rest = name;
        if (releases_include(row->releases, release) && text_consume(&rest, row->start) &&
            name_matches(rest, row->patterns))
            return row->releases.last == RELEASE_NEVER && is_yet_to_come(name, release) ? NULL
                                                                                        : row;
    }
    return NULL;
}

unsigned oldest_upgraded_release(unsigned release) {
    unsigned first_opaque = feature_releases(FEATURE_TYPED_POINTERS).last + 1U;
    return release > first_opaque ? first_opaque : RELEASE_OLDEST;
}

bool fitted_earlier_release(const Module *m, Text name, unsigned release, TypeId function_type) {
    for (unsigned earlier = oldest_upgraded_release(release); earlier < release; earlier++)
        if (intrinsic_fits_in(m, intrinsic_find(name, earlier), earlier, function_type))
            return true;
    return false;
}

bool signatures_admit(const Module *m, const char *signatures, TypeId function_type) {
    for (Text rest = text_of(signatures); rest.size;)
        if (!signature_match(m, text_trim(text_split(&rest, '|')), function_type, NULL).fault)
            return true;
    return false;
}

bool removed_intrinsic_admits(const Module *m, const RemovedIntrinsic *row, Text name,
                              TypeId function_type) {
    if (row->signatures == ANY_TYPE)
        return true;
    if (*row->signatures)
        return signatures_admit(m, row->signatures, function_type);
    /* Of a name that only starts as those of the row do, nothing is known. */
    return fitted_earlier_release(m, name, row->releases.first, function_type) ||
           !intrinsic_name_releases(name).first;
}

/* The processors and features that each release's back ends know, from processors.def. */
#ifndef IR_TARGET_PROCESSORS_H
#define IR_TARGET_PROCESSORS_H

#include "ir/language/release.h"
#include "ir/target/triple.h"

/* A feature, a processor, or a version of a RISC-V extension. The strings are static. */
typedef struct {
    const char *name;
    ReleaseSet releases;
    const char *implied; /* as in processors.def */
} BackEndRow;

typedef VECTOR(BackEndRow) BackEndRows; /* sorted by name */

typedef struct {
    Arch arch;
    BackEndRows features, processors, versions;
} BackEnd;

/* Indexes the table of one back end. It has no rows if LLVM has no such back end. */
BackEnd back_end_load(Arch arch);
void back_end_free(BackEnd *back_end);

/* NULL if no release knows the name. */
const BackEndRow *back_end_find(const BackEndRows *rows, Text name);

static inline bool back_end_row_is_in(const BackEndRow *row, unsigned release) {
    return row && release_set_has(row->releases, release);
}

/* Of the rows in `release` whose name differs from this one only in its last number and what
 * follows that, the one with the highest lower number and no suffix: `sm_90` for `sm_100a`. The
 * same number counts too if `name` has a suffix. NULL if there is none. */
const BackEndRow *back_end_find_lower(const BackEndRows *rows, Text name, unsigned release);

/* The processor of `release` that is most like one that `release` lacks. */
const BackEndRow *processor_predecessor(const BackEnd *back_end, const BackEndRow *processor,
                                        unsigned release);

/* The release that knows the row and is closest to `release`. */
unsigned back_end_row_nearest(const BackEndRow *row, unsigned release);

enum { FEATURE_SET_WORD_BITS = 64, FEATURE_SET_WORDS = 16 };

/* A bit for each of BackEnd.features. */
typedef struct {
    uint64_t words[FEATURE_SET_WORDS];
} FeatureSet;

/* A NULL feature is in no set. */
bool feature_set_has(const BackEnd *back_end, const FeatureSet *set, const BackEndRow *feature);
void feature_set_put(const BackEnd *back_end, FeatureSet *set, const BackEndRow *feature,
                     bool is_member);

/* Adds all that a feature or processor implies, in the nearest release that knows it. */
void feature_set_add_implied(const BackEnd *back_end, FeatureSet *set, const BackEndRow *row,
                             unsigned release);
FeatureSet implied_features(const BackEnd *back_end, const BackEndRow *row, unsigned release);

/* Does what "+name" or "-name" does in "target-features". Enabling a feature enables those that it
 * implies, and disabling it disables those that imply it. */
void feature_set_switch(const BackEnd *back_end, FeatureSet *set, const BackEndRow *feature,
                        bool is_enabled, unsigned release);

#define FOR_ROWS(row, rows)                                                                        \
    for (const BackEndRow *row = (rows).items; /* NOLINT(bugprone-macro-parentheses) */            \
         (row) < (rows).items + (rows).count; (row)++)

#endif

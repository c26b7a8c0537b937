/* Which LLVM releases read what. Each table of the language has a column of Releases, and
 * constructs that belong to no table have a row in features.def. */
#ifndef IR_LANGUAGE_RELEASE_H
#define IR_LANGUAGE_RELEASE_H

#include "ir/findings/diagnostic.h"

enum {
    RELEASE_ANY = 0, /* no --llvm: the default release or the alternate, and the extension */
    RELEASE_OLDEST = 16,
    RELEASE_DEFAULT = 22,
    RELEASE_ALTERNATE = 23, /* a file that only this one reads passes with a warning */
    RELEASE_NEWEST = 23,    /* only bounds the list: what a release does is a row of a table */
    RELEASE_NEVER = 255,
};

/* The first and the last release that read a construct. */
typedef struct {
    uint8_t first, last;
} Releases;

/* clang-format off */
#define ALWAYS {0, RELEASE_NEVER}
#define SINCE(first) {first, RELEASE_NEVER}
#define UNTIL(last) {0, last}
#define BETWEEN(first, last) {first, last}
#define EXTENSION {RELEASE_NEVER, RELEASE_NEVER}
/* clang-format on */

static inline bool releases_include(Releases releases, unsigned release) {
    return releases.first <= release && release <= releases.last;
}

typedef enum {
#define FEATURE(id, ...) FEATURE_##id,
#include "ir/language/features.def"
#undef FEATURE
    FEATURE_COUNT
} Feature;

Releases feature_releases(Feature feature);

/* Whether a row of features.def holds in one stock release. */
static inline bool release_has(unsigned release, Feature feature) {
    return releases_include(feature_releases(feature), release);
}

/* What a module is allowed to hold.
 *
 * Without --llvm the dialect is open. Its text is then read with the constructs of both the default
 * and the alternate release, and each construct that only one of them reads leaves a finding as
 * evidence. parser/resolve/release.c settles on one release, by whose rules the module is upgraded
 * and verified. */
typedef struct {
    uint8_t release;        /* from --llvm, or RELEASE_ANY */
    uint8_t settled;        /* if open: the release that judges the module, or RELEASE_ANY so far */
    bool also_default;      /* what LLVM 22 reads passes too, as it must in llvet's own print */
    bool respells_literals; /* if open: a literal is no evidence, since it is only to be printed */
    bool is_mixed;          /* it settled on a release that refuses something already read */
    bool is_unreadable;     /* the text has an error whichever of the two releases reads it */
} Dialect;

static inline bool dialect_is_open(Dialect dialect) {
    return dialect.release == RELEASE_ANY;
}

static inline bool dialect_is_settled(Dialect dialect) {
    return !dialect_is_open(dialect) || dialect.settled != RELEASE_ANY;
}

/* The release whose rules apply: the default one until the dialect is settled. */
static inline unsigned dialect_release(Dialect dialect) {
    if (!dialect_is_open(dialect))
        return dialect.release;
    return dialect_is_settled(dialect) ? dialect.settled : RELEASE_DEFAULT;
}

/* Whether a construct passes without an error. Once the dialect is settled, that is whether its
 * release has the construct. */
static inline bool dialect_admits(Dialect dialect, Releases releases) {
    if (releases_include(releases, dialect_release(dialect)))
        return true;
    if (!dialect_is_open(dialect))
        return dialect.also_default && releases_include(releases, RELEASE_DEFAULT);
    return releases.first == RELEASE_NEVER ||
           (!dialect_is_settled(dialect) && releases_include(releases, RELEASE_ALTERNATE));
}

/* Whether it passes without any finding. If not, dialect_report must be told. */
static inline bool dialect_reads(Dialect dialect, Releases releases) {
    if (!dialect_is_open(dialect) || releases.first == RELEASE_NEVER)
        return dialect_admits(dialect, releases);
    unsigned other = dialect_is_settled(dialect) ? dialect.settled : RELEASE_ALTERNATE;
    return releases_include(releases, RELEASE_DEFAULT) && releases_include(releases, other);
}

/* Reports the construct called `what`, which dialect_reads has refused: as evidence if the dialect
 * admits it, else with an error. `advice` may be NULL. Returns false after an error. */
bool dialect_report(Dialect dialect, Releases releases, Diagnostics *diagnostics, Loc loc,
                    const char *what, const char *advice);

/* Both steps, for a use of a row of features.def. */
bool dialect_require(Dialect dialect, Feature feature, Diagnostics *diagnostics, Place at);
/* The same, but where it returns false the caller words the error. */
bool dialect_accepts(Dialect dialect, Feature feature, Diagnostics *diagnostics, Place at);
/* Whether a rule or a behaviour holds. It leaves no evidence, and so is for a settled dialect. */
bool dialect_has(Dialect dialect, Feature feature);

/* For an unsettled dialect: what stands at `loc` is built as the default release builds it, so the
 * text must be read again if the other one is to judge it. */
void dialect_note_difference(Diagnostics *diagnostics, Loc loc);

/* Whether a finding is evidence that `release`, the default or the alternate, is the only one of
 * the two that reads the text. */
bool finding_speaks_for(const Diagnostic *finding, unsigned release);

#endif

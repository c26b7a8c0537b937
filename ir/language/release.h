/* Which LLVM releases read what. Each table of the language has a column of Releases, and
 * constructs that belong to no table have a row in features.def. */
#ifndef IR_LANGUAGE_RELEASE_H
#define IR_LANGUAGE_RELEASE_H

#include "ir/findings/diagnostic.h"

enum {
    RELEASE_ANY = 0, /* no --llvm: LLVM 22, the provenance extension and what LLVM 23 adds */
    RELEASE_OLDEST = 16,
    RELEASE_DEFAULT = 22,
    RELEASE_NEWEST = 23,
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

/* What a module is allowed to hold. */
typedef struct {
    uint8_t release;   /* from --llvm, or RELEASE_ANY */
    bool also_default; /* what LLVM 22 reads passes too, as it must in llvet's own print */
} Dialect;

/* Whether the rules and spellings of LLVM 23 apply. */
static inline bool dialect_is_newest(Dialect dialect) {
    return dialect.release == RELEASE_NEWEST;
}

/* Whether a construct passes without a finding. */
static inline bool dialect_reads(Dialect dialect, Releases releases) {
    if (dialect.release == RELEASE_ANY)
        return releases_include(releases, RELEASE_DEFAULT) || releases.first == RELEASE_NEVER;
    return releases_include(releases, dialect.release) ||
           (dialect.also_default && releases_include(releases, RELEASE_DEFAULT));
}

/* Whether it passes with at most the needs-llvm-23 warning. */
static inline bool dialect_admits(Dialect dialect, Releases releases) {
    return dialect_reads(dialect, releases) ||
           (dialect.release == RELEASE_ANY && releases_include(releases, RELEASE_NEWEST));
}

/* Reports the construct called `what`, which dialect_reads has refused: with the needs-llvm-23
 * warning where that applies, else with an error. `advice` may be NULL. Returns false after an
 * error. */
bool dialect_report(Dialect dialect, Releases releases, Diagnostics *diagnostics, Loc loc,
                    const char *what, const char *advice);

/* Both steps for a row of features.def. */
bool dialect_require(Dialect dialect, Feature feature, Diagnostics *diagnostics, Place at);
bool dialect_has(Dialect dialect, Feature feature);

Releases feature_releases(Feature feature);

/* Whether a row of features.def holds in one stock release. */
static inline bool release_has(unsigned release, Feature feature) {
    return releases_include(feature_releases(feature), release);
}

#endif

/* Which LLVM releases read what. Each table of the language has a column of Releases, and
 * constructs that belong to no table have a row in features.def. */
#ifndef IR_LANGUAGE_RELEASE_H
#define IR_LANGUAGE_RELEASE_H

#include "ir/diagnostics/diagnostic.h"
#include "ir/handles.h"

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

static inline ReleaseSet release_set_of(Releases releases) {
    if (releases.first > RELEASE_NEWEST)
        return 0;
    unsigned last = releases.last < RELEASE_NEWEST ? releases.last : RELEASE_NEWEST;
    return ~((1U << releases.first) - 1) & ((2U << last) - 1) & ALL_RELEASES;
}

static inline bool release_set_has(ReleaseSet set, unsigned release) {
    return set >> release & 1;
}

/* Appends them as in "LLVM 16, 18 to 20 and 23". */
void release_set_describe(Buffer *out, ReleaseSet set);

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

/* How a module's release was arrived at, which decides what else the module may hold. */
typedef enum {
    RELEASE_NAMED,  /* by --llvm: it holds only what that release reads */
    RELEASE_CHOSEN, /* by tools/load.c: it may hold the provenance extension too */
    /* As RELEASE_CHOSEN, but a construct of a newer release is no error. The first that needs the
     * newest release becomes Diagnostics.requirement, and the text is then read as that release. */
    RELEASE_ON_TRIAL,
} ReleaseOrigin;

/* Whether the module's release has what these releases have. A check that reports because of the
 * answer must ask this, and not release_has: its errors are then known to depend on the release. */
bool release_query(const Module *m, Releases releases, Diagnostics *diagnostics);

/* The next three are for a construct that the module holds, and return whether it may stay. */

/* Reports the construct called `what`, which module_supports has refused. `advice` may be NULL. */
bool release_report(const Module *m, Releases releases, Diagnostics *diagnostics, SourceRange at,
                    const char *what, const char *advice);
/* Checks a use of a row of features.def, and reports it if the release lacks it. */
bool release_require(const Module *m, Feature feature, Diagnostics *diagnostics, SourceRange at);
/* The same, but where it returns false the caller words the error. */
bool release_admits(const Module *m, Feature feature, Diagnostics *diagnostics, SourceRange at);

/* The warning for a file that needs this release, which is newer than the default one. */
Rule release_rule(unsigned release);
/* The release of such a warning, or RELEASE_ANY for another rule. */
unsigned rule_release(Rule rule);

#endif

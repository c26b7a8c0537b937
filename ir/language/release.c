/* The one place that words what a release cannot read. */
#include "ir/language/release.h"

static const struct {
    Releases releases;
    const char *what, *advice;
} features[] = {
#define FEATURE(id, ...) {__VA_ARGS__},
#include "ir/language/features.def"
#undef FEATURE
};

Releases feature_releases(Feature feature) {
    return features[feature].releases;
}

bool dialect_has(Dialect dialect, Feature feature) {
    return dialect_admits(dialect, features[feature].releases);
}

/* Evidence for the default release never reaches a user: settling the dialect removes it. */
static Rule evidence_rule(unsigned release) {
    return release == RELEASE_ALTERNATE ? RULE_NEEDS_LLVM_23 : RULE_LLVM_VERSION;
}

bool finding_speaks_for(const Diagnostic *finding, unsigned release) {
    return finding->rule == evidence_rule(release) && finding->severity == SEVERITY_WARNING;
}

/* Only the first piece counts, and a file may have one on every line. */
static void leave_evidence(Releases releases, Diagnostics *diagnostics, Place at,
                           const char *what) {
    unsigned release =
        releases_include(releases, RELEASE_DEFAULT) ? RELEASE_DEFAULT : RELEASE_ALTERNATE;
    const Diagnostic *last = diagnostics->list.count ? &vector_last(&diagnostics->list) : NULL;
    if (last && finding_speaks_for(last, release) && last->at.loc < at.loc)
        return;
    diagnostics_add_at(diagnostics, at, evidence_rule(release), "%s needs LLVM %u", what, release)
        ->severity = SEVERITY_WARNING;
}

void dialect_note_difference(Diagnostics *diagnostics, Loc loc) {
    leave_evidence((Releases)UNTIL(RELEASE_DEFAULT), diagnostics, place_token(loc), "this");
}

static Diagnostic *report_refusal(Dialect dialect, Releases releases, Diagnostics *diagnostics,
                                  Place at, const char *what) {
    unsigned release = dialect_release(dialect);
    if (releases.first == RELEASE_NEVER)
        return diagnostics_add_at(diagnostics, at, RULE_LLVM_VERSION,
                                  "%s is an extension that LLVM %u does not read", what, release);
    if (releases.first > release)
        return diagnostics_add_at(diagnostics, at, RULE_LLVM_VERSION, "%s needs LLVM %d", what,
                                  releases.first);
    bool has_option = releases.last >= RELEASE_OLDEST && releases.last < RELEASE_DEFAULT;
    if (dialect_is_open(dialect) && has_option)
        return diagnostics_add_at(diagnostics, at, RULE_LLVM_VERSION,
                                  "%s was last read by LLVM %d (--llvm=%d accepts it)", what,
                                  releases.last, releases.last);
    return diagnostics_add_at(diagnostics, at, RULE_LLVM_VERSION, "%s was last read by LLVM %d",
                              what, releases.last);
}

static bool report_at_place(Dialect dialect, Releases releases, Diagnostics *diagnostics, Place at,
                            const char *what, const char *advice) {
    if (dialect_admits(dialect, releases)) {
        leave_evidence(releases, diagnostics, at, what);
        return true;
    }
    Diagnostic *finding = report_refusal(dialect, releases, diagnostics, at, what);
    if (advice)
        diagnostic_help(finding, "%s", advice);
    return false;
}

bool dialect_report(Dialect dialect, Releases releases, Diagnostics *diagnostics, Loc loc,
                    const char *what, const char *advice) {
    return report_at_place(dialect, releases, diagnostics, place_token(loc), what, advice);
}

bool dialect_require(Dialect dialect, Feature feature, Diagnostics *diagnostics, Place at) {
    return dialect_reads(dialect, features[feature].releases) ||
           report_at_place(dialect, features[feature].releases, diagnostics, at,
                           features[feature].what, features[feature].advice);
}

bool dialect_accepts(Dialect dialect, Feature feature, Diagnostics *diagnostics, Place at) {
    return dialect_has(dialect, feature) && dialect_require(dialect, feature, diagnostics, at);
}

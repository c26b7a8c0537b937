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

static Diagnostic *report_removed(Dialect dialect, Releases releases, Diagnostics *diagnostics,
                                  Loc loc, const char *what) {
    if (dialect.release == RELEASE_ANY && releases.last >= RELEASE_OLDEST)
        return diagnostics_add(diagnostics, loc, RULE_LLVM_VERSION,
                               "%s was last read by LLVM %d (--llvm=%d accepts it)", what,
                               releases.last, releases.last);
    return diagnostics_add(diagnostics, loc, RULE_LLVM_VERSION, "%s was last read by LLVM %d", what,
                           releases.last);
}

bool dialect_report(Dialect dialect, Releases releases, Diagnostics *diagnostics, Loc loc,
                    const char *what, const char *advice) {
    unsigned release = dialect.release == RELEASE_ANY ? RELEASE_DEFAULT : dialect.release;
    Diagnostic *finding;
    if (releases.first == RELEASE_NEVER)
        finding = diagnostics_add(diagnostics, loc, RULE_LLVM_VERSION,
                                  "%s is an extension that LLVM %u does not read", what, release);
    else if (releases.last < release)
        finding = report_removed(dialect, releases, diagnostics, loc, what);
    else
        finding =
            diagnostics_add(diagnostics, loc,
                            dialect.release == RELEASE_ANY ? RULE_NEEDS_LLVM_23 : RULE_LLVM_VERSION,
                            "%s needs LLVM %d", what, releases.first);
    if (advice)
        diagnostic_help(finding, "%s", advice);
    return finding->severity != SEVERITY_ERROR;
}

bool dialect_has(Dialect dialect, Feature feature) {
    return dialect_reads(dialect, features[feature].releases);
}

Releases feature_releases(Feature feature) {
    return features[feature].releases;
}

bool dialect_require(Dialect dialect, Feature feature, Diagnostics *diagnostics, Place at) {
    if (dialect_has(dialect, feature))
        return true;
    bool passes = dialect_report(dialect, features[feature].releases, diagnostics, at.loc,
                                 features[feature].what, features[feature].advice);
    vector_last(&diagnostics->list).at = at;
    return passes;
}

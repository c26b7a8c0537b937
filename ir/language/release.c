/* Checks constructs against a module's release, and words what the release cannot read. */
#include "ir/language/release.h"

#include "ir/module.h"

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

void release_set_describe(Buffer *out, ReleaseSet set) {
    const char *separator = "LLVM ";
    if (!set)
        buffer_add(out, "no release of LLVM");
    for (unsigned first = RELEASE_OLDEST; first <= RELEASE_NEWEST; first++) {
        if (!release_set_has(set, first) || release_set_has(set, first - 1))
            continue;
        unsigned last = first;
        while (release_set_has(set, last + 1))
            last++;
        bool ends_list = *separator == ',' && !(set >> last >> 1);
        buffer_format(out, "%s%u", ends_list ? " and " : separator, first);
        if (last > first)
            buffer_format(out, " to %u", last);
        separator = ", ";
    }
}

#define RULE_OF(number, ...) RULE_NEEDS_LLVM_##number,
static const Rule newer_rules[] = {FOR_RELEASES(RELEASE_SKIP, RELEASE_SKIP, RULE_OF)};

Rule release_rule(unsigned release) {
    return newer_rules[release - RELEASE_DEFAULT - 1];
}

unsigned rule_release(Rule rule) {
    for (unsigned i = 0; i < COUNT_OF(newer_rules); i++)
        if (newer_rules[i] == rule)
            return RELEASE_DEFAULT + 1 + i;
    return RELEASE_ANY;
}

bool release_query(const Module *m, Releases releases, Diagnostics *diagnostics) {
    bool holds = module_supports(m, releases);
    diagnostics->differing |= holds ? ~release_set_of(releases) : release_set_of(releases);
    return holds;
}

static bool is_deferred(const Module *m, Releases releases) {
    return m->release_origin == RELEASE_ON_TRIAL && releases.first > m->release &&
           releases.first <= RELEASE_NEWEST;
}

bool release_report(const Module *m, Releases releases, Diagnostics *diagnostics, SourceRange at,
                    const char *what, const char *advice) {
    ReleaseSet differing = release_set_of(releases) | diagnostics->differing;
    if (is_deferred(m, releases)) {
        diagnostics_require(diagnostics, (Requirement){releases.first, differing, at, (char *)what,
                                                       (char *)advice});
        return true;
    }
    Diagnostic *error;
    if (releases.first == RELEASE_NEVER)
        error =
            diagnostics_add_at(diagnostics, at, RULE_LLVM_VERSION,
                               "%s is an extension that LLVM %u does not read", what, m->release);
    else if (releases.first > m->release)
        error = diagnostics_add_at(diagnostics, at, RULE_LLVM_VERSION, "%s needs LLVM %d", what,
                                   releases.first);
    else
        error = diagnostics_add_at(diagnostics, at, RULE_LLVM_VERSION,
                                   "%s was last read by LLVM %d", what, releases.last);
    error->differing = differing;
    error->construct = string_copy(text_of(what));
    if (advice)
        diagnostic_help(error, "%s", advice);
    return false;
}

bool release_require(const Module *m, Feature feature, Diagnostics *diagnostics, SourceRange at) {
    return module_supports(m, features[feature].releases) ||
           release_report(m, features[feature].releases, diagnostics, at, features[feature].what,
                          features[feature].advice);
}

bool release_admits(const Module *m, Feature feature, Diagnostics *diagnostics, SourceRange at) {
    Releases releases = features[feature].releases;
    return module_supports(m, releases) ||
           (is_deferred(m, releases) ? release_require(m, feature, diagnostics, at)
                                     : release_query(m, releases, diagnostics));
}

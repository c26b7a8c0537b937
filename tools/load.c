/* Runs the parser and the verifier on one source. Each run has exactly one release.
 *
 * Without --llvm the default release is tried first. A run that fails says which releases might not
 * share its errors, or which newer release one of its constructs needs, and only those are tried
 * next. So a file of the default release is read once, also if it has an ordinary error. */
#include "tools/load.h"

#include "ir/transform/upgrade/upgrade.h"
#include "lexer/locate.h"
#include "parser/resolve/pointers.h"
#include "verify/verify.h"

/* The source as one release reads it. */
typedef struct {
    Module *m;
    Diagnostics diagnostics;
    uint32_t errors;
} Attempt;

static Attempt read_as(const Source *source, LoadOptions options, unsigned release,
                       ReleaseOrigin origin) {
    Attempt attempt = {0};
    options.parse.release = release;
    options.parse.release_origin = origin;
    attempt.m = parse_module(source, &options.parse, &attempt.diagnostics);
    if (options.stage == STAGE_VERIFY && attempt.diagnostics.requirement.release != RELEASE_NEWEST)
        verify_module(attempt.m, &options.opted, options.parse.threads, &attempt.diagnostics);
    attempt.errors = diagnostics_count(&attempt.diagnostics, SEVERITY_ERROR);
    diagnostics_sort(&attempt.diagnostics);
    return attempt;
}

static void attempt_free(Attempt *attempt) {
    module_free(attempt->m);
    diagnostics_free(&attempt->diagnostics);
}

/* Keeps the one with fewer errors, or else the earlier. */
static void keep_better(Attempt *best, Attempt later) {
    bool is_better = !best->m || later.errors < best->errors;
    attempt_free(is_better ? best : &later);
    if (is_better)
        *best = later;
}

/* The other releases that may read the text. One error can cause others, so a release is worth
 * trying if any error may be absent there, unless it lacks a construct that is reported. */
static ReleaseSet possible_readers(const Attempt *failed) {
    ReleaseSet differing = failed->m->built_otherwise, supporting = ALL_RELEASES;
    for (uint32_t i = 0; i < failed->diagnostics.list.count; i++) {
        const Diagnostic *error = &failed->diagnostics.list.items[i];
        if (error->severity == SEVERITY_ERROR)
            differing |= error->differing;
        if (error->construct && error->differing)
            supporting &= error->differing;
    }
    return differing & supporting & ~(1U << failed->m->release);
}

/* The first that `release` may not have, or else the first of all. */
static Diagnostic *first_error(const Attempt *failed, unsigned release) {
    Diagnostic *first = NULL;
    for (uint32_t i = 0; i < failed->diagnostics.list.count; i++) {
        Diagnostic *error = &failed->diagnostics.list.items[i];
        if (error->severity == SEVERITY_ERROR && release_set_has(error->differing, release))
            return error;
        if (error->severity == SEVERITY_ERROR && !first)
            first = error;
    }
    return first;
}

/* Says why the text needs `release`, from what an earlier release made of it. */
static void warn_of_release(Diagnostics *out, const Attempt *failed, unsigned release) {
    const Requirement *requirement = &failed->diagnostics.requirement;
    const char *advice = requirement->advice;
    Diagnostic *warning;
    if (requirement->release) {
        warning = diagnostics_add_at(out, requirement->at, release_rule(release),
                                     "%s needs LLVM %u", requirement->what, release);
    } else {
        const Diagnostic *error = first_error(failed, release);
        advice = error->help;
        warning = diagnostics_add_at(out, error->at, release_rule(release),
                                     "this needs LLVM %u; for LLVM %u, %s", release,
                                     failed->m->release, error->message);
    }
    diagnostic_help(warning,
                    "%s%spass --llvm=%u if that is the release you use; 'llvet print --to=%d' "
                    "converts what has an equivalent",
                    advice ? advice : "", advice ? "; or " : "", release, RELEASE_DEFAULT);
}

static unsigned next_newer(ReleaseSet set, unsigned release) {
    while (++release <= RELEASE_NEWEST)
        if (release_set_has(set, release))
            return release;
    return RELEASE_ANY;
}

/* The first release from the default one on that reads the text, or else the one that finds the
 * fewest errors. Narrows `possible` to the releases that may read it and have not been tried. */
static Attempt try_default_and_newer(const Source *source, const LoadOptions *options,
                                     ReleaseSet *possible) {
    Attempt best = {0};
    Diagnostics warning = {0};
    bool has_skipped_default = false;
    for (unsigned release = RELEASE_DEFAULT, next; release; release = next) {
        Attempt attempt = read_as(source, *options, release, RELEASE_ON_TRIAL);
        diagnostics_merge(&attempt.diagnostics, &warning);
        next = attempt.diagnostics.requirement.release;
        if (next) {
            *possible &= attempt.diagnostics.requirement.differing;
            has_skipped_default |= release == RELEASE_DEFAULT;
            warn_of_release(&warning, &attempt, next);
            attempt_free(&attempt);
            continue;
        }
        *possible &= attempt.errors ? possible_readers(&attempt) : 0;
        next = next_newer(*possible, release);
        if (next)
            warn_of_release(&warning, &attempt, next);
        keep_better(&best, attempt);
    }
    /* The newer construct may itself be the mistake, in a file for the default release. */
    if (has_skipped_default && best.errors > 1)
        keep_better(&best, read_as(source, *options, RELEASE_DEFAULT, RELEASE_CHOSEN));
    return best;
}

static void name_older_readers(Attempt *failed, ReleaseSet readers) {
    Diagnostic *error = first_error(failed, RELEASE_ANY);
    Buffer help = {0};
    if (error->help)
        buffer_format(&help, "%s; ", error->help);
    buffer_add(&help, "this file is read by ");
    release_set_describe(&help, readers);
    diagnostic_help(error,
                    "%s: name one with --llvm, or try to convert it with 'llvet print --to=%d'",
                    buffer_string(&help), RELEASE_DEFAULT);
    buffer_free(&help);
}

/* For a text that neither the default release nor a newer one reads. */
static void try_older(const Source *source, const LoadOptions *options, ReleaseSet possible,
                      Attempt *best) {
    LoadOptions quiet = *options;
    if (!options->accepts_older)
        quiet.opted = (RuleSet){0};
    ReleaseSet readers = 0;
    for (unsigned release = RELEASE_DEFAULT - 1; best->errors && release >= RELEASE_OLDEST;
         release--) {
        if (!release_set_has(possible, release))
            continue;
        Attempt attempt = read_as(source, quiet, release, RELEASE_CHOSEN);
        if (attempt.errors)
            possible &= possible_readers(&attempt);
        else
            readers |= 1U << release;
        if (options->accepts_older)
            keep_better(best, attempt);
        else
            attempt_free(&attempt);
    }
    if (best->errors && readers)
        name_older_readers(best, readers);
}

/* By the newest release that reads the text with its pointee types. The module is NULL if none
 * does.
 */
static Attempt try_typed(const Source *source, const LoadOptions *options) {
    ReleaseSet possible = release_set_of(feature_releases(FEATURE_TYPED_POINTERS));
    for (unsigned release = RELEASE_DEFAULT; release >= RELEASE_OLDEST; release--) {
        if (!release_set_has(possible, release))
            continue;
        Attempt attempt = read_as(source, *options, release, RELEASE_CHOSEN);
        if (!attempt.errors)
            return attempt;
        possible &= possible_readers(&attempt);
        attempt_free(&attempt);
    }
    return (Attempt){0};
}

static Attempt find_release(const Source *source, const LoadOptions *options) {
    if (options->prefers_typed && text_starts_typed(source)) {
        Attempt typed = try_typed(source, options);
        if (typed.m)
            return typed;
    }
    ReleaseSet possible = ALL_RELEASES;
    Attempt best = try_default_and_newer(source, options, &possible);
    try_older(source, options, possible, &best);
    return best;
}

static bool message_has_any(const Diagnostic *diagnostic, const char *const *parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strstr(diagnostic->message, parts[i]))
            return true;
    return false;
}

/* The reader of bitcode adds what these errors miss, rewrites older alias domains and loop hints,
 * and moves or drops older debug info and TBAA. It also drops what no longer applies: an attribute
 * on another type, a cast after a musttail call, and the DLL storage of a local name. */
static bool is_no_error_in_bitcode(void *unused, const Diagnostic *diagnostic) {
    static const char *const upgraded[] = {"'elementtype'",
                                           "needs 'byval'",
                                           "@llvm.global_ctors",
                                           "@llvm.global_dtors",
                                           "TBAA",
                                           "this loop hint",
                                           "an alias domain without",
                                           "musttail call is followed by bitcast",
                                           ": it applies only to",
                                           "internal, and so cannot be dll",
                                           "private, and so cannot be dll",
                                           "\"clang.arc.attachedcall\" has the wrong"};
    (void)unused;
    return diagnostic->severity != SEVERITY_ERROR || diagnostic->rule == RULE_DEBUG_INFO ||
           diagnostic->rule == RULE_INLINE_ASM ||
           message_has_any(diagnostic, upgraded, COUNT_OF(upgraded));
}

/* Of the parser's errors, the reader of bitcode shares those about types and the data layout. It
 * turns a removed constant expression into instructions, which an initializer cannot hold. */
static bool is_only_about_text(void *module, const Diagnostic *diagnostic) {
    static const char *const removed[] = {"the constant expression", "a constant getelementptr"};
    const char *text = ((const Module *)module)->source->bytes;
    if (diagnostic->severity != SEVERITY_ERROR)
        return true;
    if (!message_has_any(diagnostic, removed, COUNT_OF(removed)))
        return diagnostic->rule != RULE_DATA_LAYOUT && diagnostic->rule != RULE_INVALID_TYPE &&
               diagnostic->rule != RULE_CONSTANT;
    const char *newline = system_memrchr(text, '\n', diagnostic->at.loc);
    return *(newline ? newline + 1 : text) != '@';
}

/* A newer release upgrades in bitcode what it no longer reads as text. So its verifier is asked
 * only about a text that it can parse. */
static void check_as_newer(const Source *source, LoadOptions options, Attempt *own) {
    options.stage = STAGE_PARSE;
    Attempt newer = read_as(source, options, options.parse.release, RELEASE_NAMED);
    if (!newer.errors)
        verify_module(newer.m, &(RuleSet){0}, options.parse.threads, &newer.diagnostics);
    diagnostics_drop(&newer.diagnostics, newer.errors ? is_only_about_text : is_no_error_in_bitcode,
                     newer.m);
    const char *split = layout_entry_split_by_upgrade(newer.m);
    if (split)
        diagnostic_help(diagnostics_add_at(
                            &newer.diagnostics, range_token(newer.m->layout_loc), RULE_DATA_LAYOUT,
                            "LLVM %u adds an entry to this data layout when it reads bitcode, "
                            "and fails at the field after '%s'",
                            newer.m->release, split),
                        "'llvet print --to=%u --bitcode' writes the layout that it expects",
                        newer.m->release);
    diagnostics_merge(&own->diagnostics, &newer.diagnostics);
    attempt_free(&newer);
}

/* The print of bitcode is read by the release that wrote it, whichever one is named. */
static Attempt read_print_of_bitcode(const Source *source, LoadOptions options) {
    unsigned own = source->bitcode_release, named = options.parse.release;
    options.parse.is_fragment = false;
    Attempt attempt = read_as(source, options, own, RELEASE_NAMED);
    if (named != RELEASE_ANY && named < own) {
        Diagnostic *error = diagnostics_add_at(
            &attempt.diagnostics, range_between(0, 0), RULE_LLVM_VERSION,
            "this is bitcode of LLVM %u, which LLVM %u does not read", own, named);
        error->construct = string_format("bitcode of LLVM %u", own);
        diagnostic_help(error, "'llvet print --to=%u --bitcode' converts it", named);
    } else if (named > own && !attempt.errors && options.stage == STAGE_VERIFY) {
        check_as_newer(source, options, &attempt);
    }
    return attempt;
}

Module *load_module(const Source *source, const LoadOptions *options, Diagnostics *diagnostics) {
    const ParseOptions *parse = &options->parse;
    bool is_bitcode = source->bitcode_release && parse->release_origin == RELEASE_NAMED;
    Attempt attempt = is_bitcode ? read_print_of_bitcode(source, *options)
                      : parse->release == RELEASE_ANY
                          ? find_release(source, options)
                          : read_as(source, *options, parse->release, parse->release_origin);
    diagnostics_merge(diagnostics, &attempt.diagnostics);
    diagnostics_locate(source, diagnostics);
    return attempt.m;
}

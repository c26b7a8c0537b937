/* Runs the parser and the verifier on one source and, without --llvm, finds the release that reads
 * it. The parser's guess of the release nearly always holds, and then the text is read once. */
#include "tools/load.h"

#include "lexer/locate.h"
#include "verify/verify.h"

/* The source as one release sees it. */
typedef struct {
    Module *m;
    Diagnostics findings;
    uint32_t errors;
} Reading;

static Reading read_as(const Source *source, LoadOptions options, unsigned settled) {
    Reading reading = {0};
    options.parse.dialect.settled = (uint8_t)settled;
    reading.m = parse_module(source, &options.parse, &reading.findings);
    if (options.stage == STAGE_VERIFY && !reading.m->dialect.is_mixed)
        verify_module(reading.m, &options.opted, options.parse.threads, &reading.findings);
    reading.errors = diagnostics_count(&reading.findings, SEVERITY_ERROR);
    return reading;
}

static void reading_free(Reading *reading) {
    module_free(reading->m);
    diagnostics_free(&reading->findings);
}

static Reading keep_first(Reading kept, Reading dropped) {
    reading_free(&dropped);
    return kept;
}

static bool has_finding(const Reading *reading, Rule rule) {
    for (uint32_t i = 0; i < reading->findings.list.count; i++)
        if (reading->findings.list.items[i].rule == rule)
            return true;
    return false;
}

static const Diagnostic *first_error(const Reading *reading) {
    const Diagnostic *first = NULL;
    for (uint32_t i = 0; i < reading->findings.list.count; i++) {
        const Diagnostic *finding = &reading->findings.list.items[i];
        if (finding->severity == SEVERITY_ERROR && (!first || finding->at.loc < first->at.loc))
            first = finding;
    }
    return first;
}

/* Chooses between two readings of a file that the default release refuses. Where the alternate one
 * left no evidence of its own, the default release's first error stands in for it. */
static Reading choose_reading(Reading usual, Reading alternate) {
    bool has_evidence = has_finding(&alternate, RULE_NEEDS_LLVM_23);
    if (alternate.errors && (!has_evidence || usual.errors < alternate.errors))
        return keep_first(usual, alternate);
    if (!has_evidence) {
        diagnostics_sort(&usual.findings);
        const Diagnostic *error = first_error(&usual);
        diagnostics_add_at(&alternate.findings, error->at, RULE_NEEDS_LLVM_23,
                           "this needs LLVM %d; for LLVM %d, %s", RELEASE_ALTERNATE,
                           RELEASE_DEFAULT, error->message);
    }
    return keep_first(alternate, usual);
}

/* Whether it has an error that the other release would find too. */
static bool is_beyond_any_release(const Reading *reading) {
    return reading->m->dialect.is_unreadable || has_finding(reading, RULE_DOMINANCE) ||
           has_finding(reading, RULE_LIMIT);
}

static Reading read_in_open_dialect(const Source *source, const LoadOptions *options) {
    Reading guess = read_as(source, *options, RELEASE_ANY);
    if (is_beyond_any_release(&guess) && !guess.m->dialect.is_mixed)
        return guess;
    if (dialect_release(guess.m->dialect) == RELEASE_DEFAULT) {
        if (!guess.errors)
            return guess;
        return choose_reading(guess, read_as(source, *options, RELEASE_ALTERNATE));
    }
    if (guess.m->dialect.is_mixed) {
        reading_free(&guess);
        guess = read_as(source, *options, RELEASE_ALTERNATE);
    }
    bool is_proven = has_finding(&guess, RULE_NEEDS_LLVM_23) || options->stage == STAGE_PARSE;
    if (!guess.errors && is_proven)
        return guess;
    Reading usual = read_as(source, *options, RELEASE_DEFAULT);
    return usual.errors ? choose_reading(usual, guess) : keep_first(usual, guess);
}

/* Of sorted findings, keeps the first that asks for the alternate release. */
static void warn_once(Diagnostics *findings) {
    uint32_t kept = 0;
    bool has_warned = false;
    for (uint32_t i = 0; i < findings->list.count; i++) {
        Diagnostic *finding = &findings->list.items[i];
        if (finding->rule == RULE_NEEDS_LLVM_23) {
            if (has_warned) {
                diagnostic_free(finding);
                continue;
            }
            has_warned = true;
            diagnostic_help(finding,
                            "pass --llvm=%d if that is the release you use; "
                            "'llvet print --to=%d' converts the file",
                            RELEASE_ALTERNATE, RELEASE_DEFAULT);
        }
        findings->list.items[kept++] = *finding;
    }
    findings->list.count = kept;
}

Module *load_module(const Source *source, const LoadOptions *options, Diagnostics *findings) {
    Dialect dialect = options->parse.dialect;
    Reading reading = dialect_is_settled(dialect) ? read_as(source, *options, dialect.settled)
                                                  : read_in_open_dialect(source, options);
    diagnostics_merge(findings, &reading.findings);
    findings_locate(source, findings);
    warn_once(findings);
    return reading.m;
}

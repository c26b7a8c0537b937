/* Loads a text, or each module that its RUN lines make of it, and sifts the diagnostics. */
#include "tools/check/checker.h"

#include "ir/target/target.h"
#include "lexer/locate.h"
#include "tools/check/baseline.h"
#include "tools/check/directives.h"
#include "tools/passes/recognize.h"
#include "tools/report/identity.h"
#include "verify/checks.h"

LoadOptions load_options_for(const Settings *settings, Stage stage, unsigned threads) {
    /* A baseline hides diagnostics, and so any of them may be among those shown. */
    uint32_t shown = settings->baseline ? 0 : settings->max_errors;
    return (LoadOptions){.parse = {.release = settings->release,
                                   .threads = threads,
                                   .is_fragment = settings->has[OPTION_FRAGMENT],
                                   .errors_shown = shown},
                         .stage = stage,
                         .opted = settings->opted};
}

static void excuse_debug_info(Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i].rule == RULE_DEBUG_INFO)
            diagnostics->list.items[i].severity = SEVERITY_WARNING;
}

/* A log of passes gets one diagnostic in place of thousands. A clean file pays only for a look at
 * its first line. */
Module *load_source(const Settings *settings, const Source *source, const LoadOptions *options,
                    LayoutInference inference, Diagnostics *diagnostics) {
    static const char padding[SOURCE_PADDING];
    static const Source nothing = {.name = "", .bytes = padding};
    bool is_log = recognize_long_log(source);
    Module *m = load_inferring_layout(is_log ? &nothing : source, options, inference, diagnostics);
    diagnostics_find_origins(m, diagnostics);
    if (settings->has[OPTION_ALLOW_BROKEN_DEBUG_INFO] || settings->has[OPTION_STRIP_DEBUG])
        excuse_debug_info(diagnostics);
    if (is_log || (!options->parse.is_fragment && diagnostics_count(diagnostics, SEVERITY_ERROR) &&
                   recognize_log(source))) {
        report_log(source, diagnostics);
        diagnostics_locate(source, diagnostics);
    } else if (options->parse.is_fragment && diagnostics->list.count &&
               diagnostics->list.items->rule == RULE_SYNTAX &&
               text_contains(source_whole(source), "\n; Loop:")) {
        diagnostic_help(diagnostics->list.items,
                        "this is the dump of a loop, which lacks the rest of its function; "
                        "-print-module-scope makes LLVM print all of it");
    }
    return m;
}

/* A text that fails is read again with the data layout that its tool would take from the target. */
Module *load_lit_reading(const Settings *settings, const Reading *reading,
                         const LoadOptions *options, LayoutInference inference,
                         Diagnostics *diagnostics) {
    const Source *source = &reading->variant->source;
    Module *m = load_source(settings, source, options, inference, diagnostics);
    if (!reading->infers_layout || !diagnostics_count(diagnostics, SEVERITY_ERROR))
        return m;
    unsigned release = m->release;
    Triple triple = reading->triple.size ? triple_parse(reading->triple, release) : m->target;
    Buffer layout = target_data_layout(&triple, release);
    if (layout.size || reading->replaces_layout) {
        LoadOptions again = *options;
        again.parse.default_layout = buffer_text(&layout);
        again.parse.ignores_own_layout = reading->replaces_layout;
        module_free(m);
        diagnostics_free(diagnostics);
        *diagnostics = (Diagnostics){0};
        m = load_source(settings, source, &again, LAYOUT_AS_WRITTEN, diagnostics);
    }
    buffer_free(&layout);
    return m;
}

typedef struct {
    const Settings *settings;
    const Source *source;
    KnownIntrinsics known; /* gathered when they are first needed */
} Selection;

static bool is_unwanted(void *context, const Diagnostic *diagnostic) {
    Selection *selection = context;
    const Settings *settings = selection->settings;
    if (diagnostic->severity == SEVERITY_ERROR)
        return false;
    if (!settings_show_warning(settings, diagnostic->rule))
        return true;
    if (diagnostic->rule != RULE_UNKNOWN_INTRINSIC || !settings->has[OPTION_KNOWN_INTRINSICS])
        return false;
    Text rest = text_drop(source_whole(selection->source), diagnostic->at.loc);
    if (!selection->known.globs.count)
        selection->known = known_intrinsics_gather(settings);
    return known_intrinsics_cover(&selection->known, first_global_name(rest));
}

/* Keeps the release that the text needs, since the warning about it may be dropped. */
static void record_requirement(Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *warning = &diagnostics->list.items[i];
        unsigned release = rule_release(warning->rule);
        if (release != RELEASE_ANY)
            diagnostics_require(
                diagnostics, (Requirement){release, .at = warning->at, .what = warning->message});
    }
}

static void apply_filters(const Checker *checker, const Source *source, const Diagnostics *excused,
                          Diagnostics *diagnostics) {
    const Settings *settings = checker->settings;
    record_requirement(diagnostics);
    directives_apply(source, &settings->opted, excused, checker->threads, diagnostics);
    Selection selection = {settings, .source = source};
    diagnostics_drop(diagnostics, is_unwanted, &selection);
    known_intrinsics_free(&selection.known);
    if (settings->baseline)
        baseline_hide(settings->baseline, source, diagnostics);
}

void filter_diagnostics(const Settings *settings, const Source *source, Diagnostics *diagnostics) {
    apply_filters(&(Checker){.settings = settings, .threads = 1}, source, NULL, diagnostics);
}

/* `reading` is NULL for an ordinary module. */
static void examine(const Checker *checker, const Source *source, const Reading *reading,
                    Diagnostics *diagnostics) {
    LoadOptions options = load_options_for(checker->settings, STAGE_VERIFY, checker->threads);
    /* A plain check needs only the verdict. */
    LayoutInference inference = checker->inspect ? LAYOUT_AS_OPT : LAYOUT_AS_WRITTEN;
    if (has_ub_rule(&options.opted))
        inference = LAYOUT_AS_LLC;
    Module *m = reading
                    ? load_lit_reading(checker->settings, reading, &options, inference, diagnostics)
                    : load_source(checker->settings, source, &options, inference, diagnostics);
    if (reading && reading->strips_debug_info)
        excuse_debug_info(diagnostics);
    if (checker->inspect && !diagnostics_count(diagnostics, SEVERITY_ERROR)) {
        checker->inspect(m, diagnostics);
        diagnostics_locate(source, diagnostics);
        diagnostics_find_origins(m, diagnostics);
    }
    module_free(m);
}

/* What a test that may fail holds, it may hold on purpose. */
static void withdraw_fixes(Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        while (diagnostics->list.items[i].fixes.count)
            fix_free(&vector_pop(&diagnostics->list.items[i].fixes));
}

/* What is valid in each module that sed makes of a test may be right in one and wrong in another.
 */
static void doubt_warning_fixes(Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        Diagnostic *diagnostic = &diagnostics->list.items[i];
        for (uint32_t k = 0;
             diagnostic->severity == SEVERITY_WARNING && k < diagnostic->fixes.count; k++)
            diagnostic->fixes.items[k].is_guess = true;
    }
}

static void examine_readings(const Checker *checker, const LitTest *test,
                             Diagnostics *diagnostics) {
    Diagnostics excused = {0};
    bool is_rewritten = false;
    for (uint32_t i = 0; i < test->readings.count; i++) {
        const Reading *reading = &test->readings.items[i];
        Diagnostics found = {0};
        examine(checker, &reading->variant->source, reading, &found);
        variant_map_diagnostics(reading->variant, test->whole, &found);
        is_rewritten |= !variant_is_slice(reading->variant);
        if (reading->may_fail)
            withdraw_fixes(&found);
        bool is_excused = reading->may_fail && diagnostics_count(&found, SEVERITY_ERROR);
        diagnostics_merge(is_excused ? &excused : diagnostics, &found);
    }
    if (is_rewritten && test->readings.count > 1)
        doubt_warning_fixes(diagnostics);
    apply_filters(checker, &test->whole->source, &excused, diagnostics);
    diagnostics_free(&excused);
}

const char *check_source(const Checker *checker, const Source *source, Diagnostics *diagnostics) {
    LitTest test = checker->settings->has[OPTION_LIT] ? lit_read(source, checker->settings->release)
                                                      : (LitTest){0};
    const char *why_skipped = test.why_skipped;
    if (test.readings.count) {
        examine_readings(checker, &test, diagnostics);
    } else if (!why_skipped) {
        examine(checker, source, NULL, diagnostics);
        apply_filters(checker, source, NULL, diagnostics);
    }
    lit_free(&test);
    return why_skipped;
}

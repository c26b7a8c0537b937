/* Loads a text, or each module that its RUN lines make of it, and sifts the findings. */
#include "tools/check/review.h"

#include "lexer/locate.h"
#include "tools/check/baseline.h"
#include "tools/check/directives.h"
#include "tools/check/sieve.h"
#include "tools/lit/readings.h"
#include "tools/passes/recognize.h"
#include "tools/report/identity.h"

LoadOptions review_load_options(const Settings *settings, Stage stage, unsigned threads) {
    /* A baseline hides findings, and so any of them may be among those shown. */
    uint32_t shown = settings->baseline ? 0 : settings->max_errors;
    return (LoadOptions){
        .parse = {.dialect = settings->dialect, .threads = threads, .errors_shown = shown},
        .stage = stage,
        .opted = settings->opted};
}

static void excuse_debug_info(Diagnostics *findings) {
    for (uint32_t i = 0; i < findings->list.count; i++)
        if (findings->list.items[i].rule == RULE_DEBUG_INFO)
            findings->list.items[i].severity = SEVERITY_WARNING;
}

/* A log of passes gets one finding in place of thousands. A clean file pays only for a look at its
 * first line. */
Module *review_load(const Settings *settings, const Source *source, const LoadOptions *options,
                    Diagnostics *findings) {
    static const char padding[SOURCE_PADDING];
    static const Source nothing = {.name = "", .bytes = padding};
    bool is_log = recognize_long_log(source);
    Module *m = load_module(is_log ? &nothing : source, options, findings);
    if (settings->has[OPTION_ALLOW_BROKEN_DEBUG_INFO])
        excuse_debug_info(findings);
    if (is_log || (!options->parse.is_fragment && diagnostics_count(findings, SEVERITY_ERROR) &&
                   recognize_log(source))) {
        report_log(source, findings);
        findings_locate(source, findings);
    }
    return m;
}

typedef struct {
    const Settings *settings;
    const Source *source;
} Selection;

static bool is_unwanted(void *context, const Diagnostic *finding) {
    const Selection *selection = context;
    const Settings *settings = selection->settings;
    if (finding->severity == SEVERITY_ERROR)
        return false;
    if (!settings_show_warning(settings, finding->rule))
        return true;
    if (finding->rule != RULE_UNKNOWN_INTRINSIC || !settings->has[OPTION_KNOWN_INTRINSICS])
        return false;
    Text rest = text_drop(source_whole(selection->source), finding->at.loc);
    return settings_know_intrinsic(settings, first_global_name(rest));
}

static void settle(const Review *review, const Source *source, const Diagnostics *excused,
                   Diagnostics *findings) {
    const Settings *settings = review->settings;
    directives_apply(source, &settings->opted, excused, review->threads, findings);
    findings_drop(findings, is_unwanted, &(Selection){settings, source});
    if (settings->baseline)
        baseline_hide(settings->baseline, source, findings);
}

void review_settle(const Settings *settings, const Source *source, Diagnostics *findings) {
    settle(&(Review){.settings = settings, .threads = 1}, source, NULL, findings);
}

static void examine(const Review *review, const Source *source, bool strips_debug_info,
                    Diagnostics *findings) {
    LoadOptions options = review_load_options(review->settings, STAGE_VERIFY, review->threads);
    Module *m = review_load(review->settings, source, &options, findings);
    if (strips_debug_info)
        excuse_debug_info(findings);
    if (review->inspect && !diagnostics_count(findings, SEVERITY_ERROR)) {
        review->inspect(m, findings);
        findings_locate(source, findings);
    }
    module_free(m);
}

/* What a test that may fail holds, it may hold on purpose. */
static void withdraw_fixes(Diagnostics *findings) {
    for (uint32_t i = 0; i < findings->list.count; i++)
        while (findings->list.items[i].fixes.count)
            fix_free(&vector_pop(&findings->list.items[i].fixes));
}

static void examine_readings(const Review *review, const LitTest *test, Diagnostics *findings) {
    Diagnostics excused = {0};
    for (uint32_t i = 0; i < test->readings.count; i++) {
        const Reading *reading = &test->readings.items[i];
        Diagnostics found = {0};
        examine(review, &reading->variant->source, reading->strips_debug_info, &found);
        variant_map_findings(reading->variant, test->whole, &found);
        if (reading->may_fail)
            withdraw_fixes(&found);
        bool is_excused = reading->may_fail && diagnostics_count(&found, SEVERITY_ERROR);
        diagnostics_merge(is_excused ? &excused : findings, &found);
    }
    settle(review, &test->whole->source, &excused, findings);
    diagnostics_free(&excused);
}

const char *review_source(const Review *review, const Source *source, Diagnostics *findings) {
    LitTest test = review->settings->has[OPTION_LIT] ? lit_read(source) : (LitTest){0};
    const char *why_skipped = test.why_skipped;
    if (test.readings.count) {
        examine_readings(review, &test, findings);
    } else if (!why_skipped) {
        examine(review, source, false, findings);
        settle(review, source, NULL, findings);
    }
    lit_free(&test);
    return why_skipped;
}

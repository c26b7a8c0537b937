/* fmt: the tidy text goes to standard output, back into its file, or into a patch. */
#include "ir/system/system.h"
#include "tools/check/checker.h"
#include "tools/check/directives.h"
#include "tools/commands/commands.h"
#include "tools/fmt/layout.h"
#include "tools/report/formats.h"
#include "tools/report/terminal.h"

/* Returns false after showing the errors. Those that comments expect are none: the file is wrong on
 * purpose, and stays as it is. */
static bool errors_are_expected(Job *job) {
    directives_drop_expected(&job->source, &job->diagnostics);
    return job_report_errors(job);
}

static bool tidy_module(Job *job, Buffer *tidy) {
    /* Reading a dump may turn its banner into a comment, and that is a change to be shown. */
    Source original = source_from_text(job->source.name, source_whole(&job->source));
    job->takes_dump = true;
    job_parse(job, STAGE_PARSE, LAYOUT_AS_WRITTEN);
    bool parses = !diagnostics_count(&job->diagnostics, SEVERITY_ERROR);
    if (parses)
        layout_tidy(&job->source, tidy);
    else
        buffer_add_text(tidy, source_whole(&original));
    bool is_usable = parses || errors_are_expected(job);
    module_free(job->module);
    job->module = NULL;
    source_free(&job->source);
    job->source = original;
    return is_usable;
}

static bool reading_parses(Job *job, const LitTest *test, const Reading *reading) {
    const Settings *settings = job->input->settings;
    LoadOptions options = load_options_for(settings, STAGE_PARSE, job->threads);
    options.accepts_older = true;
    Diagnostics found = {0};
    module_free(load_lit_reading(settings, reading, &options, LAYOUT_AS_WRITTEN, &found));
    bool parses = !diagnostics_count(&found, SEVERITY_ERROR);
    if (!reading->may_fail) {
        variant_map_diagnostics(reading->variant, test->whole, &found);
        diagnostics_merge(&job->diagnostics, &found);
    }
    diagnostics_free(&found);
    return parses;
}

static bool tidy_test(Job *job, const LitTest *test, Buffer *tidy) {
    Text whole = source_whole(&job->source);
    Loc done = 0;
    for (uint32_t i = 0; i < test->readings.count; i++) {
        const Variant *variant = test->readings.items[i].variant;
        if (!reading_parses(job, test, &test->readings.items[i]) ||
            !lit_may_format(test, variant, done))
            continue;
        buffer_add_text(tidy, (Text){whole.bytes + done, variant->start - done});
        layout_tidy(&variant->source, tidy);
        done = variant->start + variant->source.size;
    }
    buffer_add_text(tidy, text_drop(whole, done));
    if (test->why_skipped || test->is_edited)
        job_skip(job, test->why_skipped ? test->why_skipped : "its RUN lines edit its text");
    return !job->diagnostics.list.count || errors_are_expected(job);
}

static void deliver(Job *job, const Source *tidy) {
    const bool *has = job->run->has;
    Buffer *out = &job->outcome.out;
    bool is_changed = !text_equal(source_whole(tidy), source_whole(&job->source)),
         only_tells = has[OPTION_CHECK] || has[OPTION_DIFF];
    if (is_changed && has[OPTION_DIFF]) {
        patch_add(out, &job->source, tidy, NULL, system_is_terminal(STANDARD_OUTPUT));
    } else if (is_changed && has[OPTION_CHECK]) {
        add_readable(out, text_of(job->input->name), ESCAPE_UNPRINTABLE);
        buffer_add_char(out, '\n');
    }
    if (is_changed && only_tells)
        job->outcome.status = EXIT_DIAGNOSTICS;
    bool replaces = has[OPTION_WRITE] && !job->input->is_stdin;
    if (replaces && is_changed)
        job_replace(job, source_whole(tidy));
    else if (!replaces && !only_tells)
        buffer_add_text(out, source_whole(tidy));
}

static void format_file(Job *job) {
    if (!(job->run->has[OPTION_WRITE] ? job_read_to_replace(job) : job_read(job)))
        return;
    if (job->input->is_excluded) {
        buffer_add_text(&job->outcome.out, source_whole(&job->source));
        job_report_errors(job); /* a file may be too large to read */
        return;
    }
    const Settings *settings = job->input->settings;
    LitTest test =
        settings->has[OPTION_LIT] ? lit_read(&job->source, settings->release) : (LitTest){0};
    Buffer text = {0};
    bool is_test = test.readings.count || test.why_skipped;
    bool is_usable = is_test ? tidy_test(job, &test, &text) : tidy_module(job, &text);
    if (is_usable && text.size > SOURCE_SIZE_LIMIT) {
        diagnostics_add(&job->diagnostics, 0, RULE_LIMIT,
                        "the tidy text is larger than the limit of %u bytes", SOURCE_SIZE_LIMIT);
        is_usable = job_report_errors(job);
    }
    Source tidy = source_from_buffer(job->source.name, text);
    if (is_usable)
        deliver(job, &tidy);
    source_free(&tidy);
    lit_free(&test);
}

Status run_fmt(const Inputs *inputs) {
    return jobs_run(inputs, format_file, false);
}

/* Reads one file, and turns its diagnostics and troubles into an outcome. */
#include "tools/cli/job.h"

#include "lexer/locate.h"
#include "tools/check/checker.h"
#include "tools/cli/output.h"
#include "tools/passes/recognize.h"
#include "tools/report/formats.h"
#include "tools/report/terminal.h"

#include <errno.h>

/* Says it on standard error, and keeps it for a document. Frees the message. */
static void add_notice(Job *job, NoticeKind kind, char *message) {
    say_later(&job->outcome.err, "%s", message);
    notices_add(&job->outcome.totals.notices, kind, job->input->name, text_of(message));
    free(message);
}

void job_trouble(Job *job, const char *format, ...) {
    add_notice(job, NOTICE_TROUBLE, FORMATTED(format));
    job->outcome.status = EXIT_TROUBLE;
}

void job_skip(Job *job, const char *why) {
    job->outcome.totals.skipped = 1;
    if (job->run->has[OPTION_VERBOSE])
        say_later(&job->outcome.err, "%s is skipped: %s", job->input->name, why);
}

bool job_read(Job *job) {
    const char *name = job->input->name;
    int error = job->input->is_stdin ? source_read(&job->source, name, STANDARD_INPUT, job->threads)
                                     : source_read_file(&job->source, name, job->threads);
    if (error == EFBIG) {
        job->source = source_from_text(name, TEXT(""));
        diagnostics_add_at(&job->diagnostics, range_between(0, 0), RULE_LIMIT,
                           "the file is larger than the limit of %u bytes", SOURCE_SIZE_LIMIT);
    } else if (error) {
        job_trouble(job, "cannot read %s: %s", name, system_error(error));
    } else if (!job->input->is_excluded) {
        job_refuse_container(job);
    }
    return !error || error == EFBIG;
}

bool job_read_to_replace(Job *job) {
    FileStatus status;
    if (job->input->is_stdin || system_status(job->input->name, true, &status) ||
        status.kind == FILE_IS_REGULAR)
        return job_read(job);
    job_trouble(job, "cannot replace %s: it is not a regular file", job->input->name);
    return false;
}

void job_parse(Job *job, Stage stage, LayoutInference inference) {
    if (job->diagnostics.list.count || job->module)
        return;
    const Settings *settings = job->input->settings;
    LoadOptions options = load_options_for(settings, stage, job->threads);
    if (job->takes_dump || options.parse.is_fragment)
        options.parse.is_fragment |= recognize_dump(&job->source);
    options.accepts_older = !job->needs_default;
    if (job->source.bitcode_release && job->run->has[OPTION_TO]) /* which replaces --llvm */
        options.parse.release = RELEASE_ANY;
    options.prefers_typed = job->run->has[OPTION_TO] &&
                            release_has((unsigned)strtoul(job->run->argument[OPTION_TO], NULL, 10),
                                        FEATURE_TYPED_POINTERS);
    job->module = load_source(settings, &job->source, &options, inference, &job->diagnostics);
}

void job_prefer_release(Job *job, Stage stage, unsigned release) {
    const Settings *settings = job->input->settings;
    LoadOptions options = load_options_for(settings, stage, job->threads);
    options.parse.is_fragment = job->module->is_fragment;
    options.parse.release = release;
    options.parse.release_origin = RELEASE_CHOSEN;
    Diagnostics diagnostics = {0};
    Module *other = load_source(settings, &job->source, &options, LAYOUT_AS_OPT, &diagnostics);
    bool is_valid = !diagnostics_count(&diagnostics, SEVERITY_ERROR);
    module_free(is_valid ? job->module : other);
    if (is_valid)
        job->module = other;
    diagnostics_free(&diagnostics);
}

bool job_load(Job *job, Stage stage) {
    if (!job_read(job))
        return false;
    job_decode(job, stage, job->keeps_bitcode);
    /* Neither llvm-as nor llvm-dis infers a layout. */
    bool is_bitcode = job->source.bitcode_release || job->run->has[OPTION_BITCODE];
    job_parse(job, stage,
              job->run->has[OPTION_TO]               ? LAYOUT_AS_LLC
              : is_bitcode && job->shows_only_errors ? LAYOUT_AS_WRITTEN
                                                     : LAYOUT_AS_OPT);
    return true;
}

/* Only a write in place would keep hard links, and one that fails midway would destroy the text. */
bool job_replace(Job *job, Text text) {
    FileStatus status;
    bool has_links = !system_status(job->input->name, true, &status) && status.hard_links > 1;
    int error = replace_file(job->input->name, text);
    if (error)
        job_trouble(job, "cannot write %s: %s", job->input->name, system_error(error));
    else if (has_links)
        say_later(&job->outcome.err, "%s had other hard links, which keep the old text",
                  job->input->name);
    return !error;
}

void job_report_omission(Job *job, const char *format, ...) {
    add_notice(job, NOTICE_CUT, FORMATTED(format));
}

static void report_cut(Job *job, uint32_t hidden) {
    job_report_omission(job, "%s has %u more error%s; --max-errors=0 shows all", job->input->name,
                        hidden, plural(hidden));
}

/* GitHub shows only the first few annotations of a step, so there the warnings wait. */
static Buffer *destination(Outcome *outcome, int fd, Format format, bool is_error) {
    if (fd == STANDARD_ERROR)
        return &outcome->err;
    return format == FORMAT_GITHUB && !is_error ? &outcome->last : &outcome->out;
}

static void show(Job *job, int fd, bool with_warnings) {
    const Settings *settings = job->input->settings;
    Outcome *outcome = &job->outcome;
    if (!job->diagnostics.list.count)
        return;
    /* JSON and SARIF are documents, which standard error is no place for. */
    bool is_plain = fd == STANDARD_ERROR && format_is_document(job->run->format);
    Format format = is_plain ? FORMAT_FULL : job->run->format;
    bool only_counts = fd == STANDARD_OUTPUT && job->run->has[OPTION_STATISTICS];
    uint32_t most = settings->max_errors && !only_counts ? settings->max_errors : UINT32_MAX;
    Presenter presenter =
        presenter_start(&job->source, format, wants_color(job->run->color, fd), NULL);
    for (uint32_t i = 0; i < job->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = &job->diagnostics.list.items[i];
        bool is_error = diagnostic->severity == SEVERITY_ERROR;
        if (!is_error && !with_warnings)
            continue;
        outcome->errors += is_error;
        outcome->warnings += !is_error;
        if (settings_fail_on(settings, diagnostic))
            outcome->status = status_worst(outcome->status, EXIT_DIAGNOSTICS);
        presenter.out = destination(outcome, fd, format, is_error);
        if (only_counts)
            totals_count_rule(&outcome->totals, diagnostic);
        else if (!is_error || outcome->errors <= most)
            present(&presenter, diagnostic);
    }
    presenter_free(&presenter);
    if (outcome->errors > most)
        report_cut(job, outcome->errors - most);
}

void job_show_diagnostics(Job *job, int fd) {
    show(job, fd, true);
}

bool job_report_errors(Job *job) {
    bool has_no_text = job->keeps_bitcode && job->module && source_is_bitcode(&job->source);
    for (uint32_t i = 0; has_no_text && i < job->diagnostics.list.count; i++)
        diagnostic_detach(&job->diagnostics.list.items[i]);
    diagnostics_locate(&job->source, &job->diagnostics);
    show(job, STANDARD_ERROR, false);
    return !job->outcome.errors;
}

void job_free(Job *job) {
    module_free(job->module);
    diagnostics_free(&job->diagnostics);
    source_free(&job->source);
}

Status outcome_finish(Outcome *outcome) {
    write_stdout(buffer_text(&outcome->out));
    write_stdout(buffer_text(&outcome->last));
    write_stderr(buffer_text(&outcome->err));
    buffer_free(&outcome->out);
    buffer_free(&outcome->last);
    buffer_free(&outcome->err);
    totals_free(&outcome->totals);
    return outcome->status;
}

Status with_modules(const Inputs *inputs, Stage stage,
                    Status (*work)(const Inputs *inputs, Job *jobs)) {
    enum { MOST_AT_ONCE = 2 };
    Job jobs[MOST_AT_ONCE] = {0};
    Status status = inputs->status;
    const Settings *run = inputs_run_settings(inputs);
    for (uint32_t i = 0; i < inputs->files.count; i++) {
        jobs[i] = (Job){.input = &inputs->files.items[i],
                        .run = run,
                        .threads = run->jobs,
                        .needs_default = inputs->command == COMMAND_PRINT && !run->has[OPTION_TO]};
        jobs[i].shows_only_errors = inputs->command == COMMAND_PRINT;
        jobs[i].keeps_bitcode = jobs[i].needs_default && !run->has[OPTION_LOWER_PROVENANCE];
        if (job_load(&jobs[i], stage))
            job_report_errors(&jobs[i]);
        status = status_worst(status, jobs[i].outcome.status);
    }
    if (status == EXIT_CLEAN)
        status = work(inputs, jobs);
    for (uint32_t i = 0; i < inputs->files.count; i++) {
        outcome_finish(&jobs[i].outcome);
        job_free(&jobs[i]);
    }
    return status;
}

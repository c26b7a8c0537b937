#include "tools/cli/job.h"
#include "lexer/locate.h"
#include "tools/cli/directives.h"
#include "tools/cli/output.h"
#include "tools/report/formats.h"
#include "tools/report/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static int read_input(const Input *input, Source *source) {
    int fd = input->is_stdin ? STDIN_FILENO : open(input->name, O_RDONLY | O_CLOEXEC);
    int error = fd < 0 ? errno : source_read(source, input->name, fd);
    if (fd >= 0 && !input->is_stdin)
        close(fd);
    return error;
}

bool job_load(Job *job, Stage stage) {
    const Settings *settings = job->input->settings;
    int error = read_input(job->input, &job->source);
    if (error == EFBIG) {
        job->source = source_from_text(job->input->name, TEXT(""));
        diagnostics_add(&job->findings, 0, RULE_LIMIT,
                        "the file is larger than the limit of %u bytes", SOURCE_SIZE_LIMIT);
        return true;
    }
    if (error) {
        say_later(&job->outcome.err, "cannot read %s: %s", job->input->name, strerror(error));
        job->outcome.status = EXIT_TROUBLE;
        return false;
    }
    LoadOptions options = {.parse = {.dialect = settings->dialect, .threads = job->threads},
                           .stage = stage,
                           .opted = settings->opted};
    job->module = load_module(&job->source, &options, &job->findings);
    for (uint32_t i = 0;
         settings->has[OPTION_ALLOW_BROKEN_DEBUG_INFO] && i < job->findings.list.count; i++)
        if (job->findings.list.items[i].rule == RULE_DEBUG_INFO)
            job->findings.list.items[i].severity = SEVERITY_WARNING;
    return true;
}

static bool shows_warning(const Settings *settings, Rule rule) {
    return (!settings->has[OPTION_SELECT] || settings->selected.has[rule]) &&
           !settings->ignored.has[rule];
}

static void show(Job *job, bool with_warnings, Buffer *out, Format format, int fd) {
    const Settings *settings = job->input->settings;
    Outcome *outcome = &job->outcome;
    if (!job->findings.list.count)
        return;
    Presenter presenter =
        presenter_start(&job->source, format, wants_color(job->run->color, fd), out);
    uint32_t most = settings->max_errors ? settings->max_errors : UINT32_MAX;
    for (uint32_t i = 0; i < job->findings.list.count; i++) {
        const Diagnostic *finding = &job->findings.list.items[i];
        bool is_error = finding->severity == SEVERITY_ERROR;
        if (is_error
                ? ++outcome->errors <= most
                : with_warnings && shows_warning(settings, finding->rule) && ++outcome->warnings)
            present(&presenter, finding);
    }
    presenter_free(&presenter);
    if (outcome->errors > most)
        say_later(&outcome->err, "%s has %u more error%s; --max-errors=0 shows all",
                  job->input->name, outcome->errors - most, outcome->errors - most == 1 ? "" : "s");
    if (outcome->errors || (outcome->warnings && settings->has[OPTION_WERROR]))
        outcome->status = status_worst(outcome->status, EXIT_FINDINGS);
}

void job_report_findings(Job *job) {
    findings_settle(&job->source, &job->findings);
    show(job, true, &job->outcome.out, job->run->format, STDOUT_FILENO);
}

bool job_report_errors(Job *job) {
    /* JSON and SARIF are documents, which standard error is no place for. */
    Format format = format_is_document(job->run->format) ? FORMAT_FULL : job->run->format;
    findings_locate(&job->source, &job->findings);
    show(job, false, &job->outcome.err, format, STDERR_FILENO);
    return !job->outcome.errors;
}

void job_free(Job *job) {
    if (job->module)
        module_free(job->module);
    diagnostics_free(&job->findings);
    source_free(&job->source);
}

Status outcome_finish(Outcome *outcome) {
    write_stdout(buffer_text(&outcome->out));
    write_stderr(buffer_text(&outcome->err));
    buffer_free(&outcome->out);
    buffer_free(&outcome->err);
    return outcome->status;
}

Status with_modules(const Inputs *inputs, Stage stage, Status (*work)(Job *jobs, uint32_t count)) {
    Job jobs[2] = {0};
    Status status = inputs->status;
    const Settings *run = inputs->files.count ? inputs->files.items->settings : &inputs->settings;
    for (uint32_t i = 0; i < inputs->files.count; i++) {
        jobs[i] = (Job){.input = &inputs->files.items[i], .run = run, .threads = run->jobs};
        if (job_load(&jobs[i], stage))
            job_report_errors(&jobs[i]);
        status = status_worst(status, jobs[i].outcome.status);
    }
    if (status == EXIT_CLEAN)
        status = work(jobs, inputs->files.count);
    for (uint32_t i = 0; i < inputs->files.count; i++) {
        outcome_finish(&jobs[i].outcome);
        job_free(&jobs[i]);
    }
    return status;
}

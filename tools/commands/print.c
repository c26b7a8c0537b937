/* print: writes a module as it is, with provenance lowered, or converted for a release. */
#include "ir/print/print.h"
#include "tools/check/checker.h"
#include "tools/cli/output.h"
#include "tools/commands/commands.h"
#include "tools/convert.h"
#include "tools/parts.h"
#include "tools/report/terminal.h"

static bool to_stdout(void *unused, Text piece) {
    (void)unused;
    write_stdout(piece);
    return true;
}

/* Writes `text` or, if that is NULL, the module's print. */
static Status write_output(const Job *job, const Source *text) {
    const char *path = job->run->output;
    bool is_file = path && strcmp(path, "-") != 0;
    OutputFile file = is_file ? replacement_open(path) : (OutputFile){0};
    PrintSink *sink = is_file ? replacement_write : to_stdout;
    if (!file.error && text)
        sink(&file, source_whole(text));
    else if (!file.error)
        print_module(job->module, job->module->release, job->threads, sink, &file);
    int error = is_file ? replacement_close(&file) : 0;
    if (error)
        say("cannot write %s: %s", path, replacement_error(error));
    return error ? EXIT_TROUBLE : EXIT_CLEAN;
}

static void list_changes(Job *job, const Changes *changes) {
    Buffer *out = &job->outcome.err;
    LineIndex lines = line_index_build(&job->source);
    for (uint32_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        const StepInfo *info = &step_table[change->step];
        add_readable(out, text_of(job->source.name), ESCAPE_UNPRINTABLE);
        buffer_format(out, ":%u: note: %s ", line_index_position(&lines, change->first).line,
                      action_name(info->action));
        step_describe(out, change->step, change->subject);
        if (info->becomes)
            buffer_format(out, " -> %s", info->becomes);
        buffer_format(out, " (%u time%s)\n", change->count, plural(change->count));
    }
    vector_free(&lines);
}

static Status print_edited(Job *job) {
    const Settings *run = job->run;
    Changes changes = {0};
    ConvertOptions options = {.threads = job->threads,
                              .allows_broken_debug_info = run->has[OPTION_ALLOW_BROKEN_DEBUG_INFO],
                              .changes = run->has[OPTION_VERBOSE] ? &changes : NULL};
    if (run->has[OPTION_TO])
        options.release = (unsigned)strtoul(run->argument[OPTION_TO], NULL, 10);
    Source text;
    Status status = EXIT_DIAGNOSTICS;
    if (convert_to_text(job->module, &options, &text, &job->diagnostics)) {
        status = write_output(job, &text);
        source_free(&text);
    } else {
        diagnostics_find_origins(job->module, &job->diagnostics);
        job_report_errors(job);
    }
    if (status == EXIT_CLEAN && changes.count)
        list_changes(job, &changes);
    vector_free(&changes);
    return status;
}

static Status print_plain(Job *job) {
    if (print_is_within_limits(job->module, job->module->release, &job->diagnostics))
        return write_output(job, NULL);
    job_report_errors(job);
    return EXIT_DIAGNOSTICS;
}

static bool edits_module(const Inputs *inputs) {
    return inputs->settings.has[OPTION_TO] || inputs->settings.has[OPTION_LOWER_PROVENANCE];
}

static Status print_job(const Inputs *inputs, Job *job) {
    Status status = job_take_parts(job, edits_module(inputs));
    if (status != EXIT_CLEAN)
        return status;
    return edits_module(inputs) ? print_edited(job) : print_plain(job);
}

Status run_print(const Inputs *inputs) {
    /* Only a sound module can be edited, so --no-verify does not hold then. */
    bool verifies = edits_module(inputs) || !inputs->settings.has[OPTION_NO_VERIFY];
    return with_modules(inputs, verifies ? STAGE_VERIFY : STAGE_PARSE, print_job);
}

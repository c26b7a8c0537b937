/* print: writes a module as it is, with provenance lowered, or converted for a release. */
#include "ir/print/print.h"
#include "ir/bitcode/write.h"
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
static Status write_output(const Job *job, const Text *text) {
    const char *path = job->run->output;
    bool is_file = path && strcmp(path, "-") != 0;
    OutputFile file = is_file ? replacement_open(path) : (OutputFile){0};
    PrintSink *sink = is_file ? replacement_write : to_stdout;
    if (!file.error && text)
        sink(&file, *text);
    else if (!file.error)
        print_module(job->module, job->module->release, job->threads, sink, &file);
    int error = is_file ? replacement_close(&file) : 0;
    if (error)
        say("cannot write %s: %s", path, system_error(error));
    return error ? EXIT_TROUBLE : EXIT_CLEAN;
}

static void note_omission(Job *job, bool is_omitted, const char *what, const char *why) {
    if (is_omitted)
        say_later(&job->outcome.err, "%s: note: %s, %s", job->input->name, what, why);
}

/* `m` is the job's module, or the result of editing it. */
static Status write_bitcode(Job *job, Module *m) {
    Buffer bytes = {0};
    Status status = EXIT_DIAGNOSTICS;
    if (bitcode_write(m, &bytes, &job->diagnostics)) {
        status = write_output(job, &(Text){bytes.bytes, bytes.size});
        bool is_verbose = job->run->has[OPTION_VERBOSE];
        note_omission(job, is_verbose && m->summary.count, "dropped the ThinLTO summary",
                      "which 'opt -module-summary' computes again");
        note_omission(job, is_verbose && m->use_list_orders.count, "dropped the use-list orders",
                      "which do not change what the module means");
    } else {
        for (uint32_t i = 0; m != job->module && i < job->diagnostics.list.count; i++)
            diagnostic_detach(&job->diagnostics.list.items[i]);
        job_report_errors(job);
    }
    buffer_free(&bytes);
    return status;
}

/* The text is what the conversion has checked. */
static Status assemble(Job *job, const Source *text, unsigned release) {
    ParseOptions options = {.release = release, .threads = job->threads};
    Diagnostics found = {0};
    Module *m = parse_module(text, &options, &found);
    Status status = EXIT_TROUBLE;
    if (diagnostics_count(&found, SEVERITY_ERROR))
        say("cannot write bitcode: the converted text does not parse; run without --bitcode");
    else
        status = write_bitcode(job, m);
    module_free(m);
    diagnostics_free(&found);
    return status;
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
        status = run->has[OPTION_BITCODE] ? assemble(job, &text, job->module->release)
                                          : write_output(job, &(Text){text.bytes, text.size});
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
    if (job->run->has[OPTION_BITCODE])
        return write_bitcode(job, job->module);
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
    note_omission(job, job->bitcode.has_summary, "the ThinLTO summary is left out",
                  "since LLVM can compute it again");
    note_omission(job, job->bitcode.has_use_list_orders, "the use-list orders are left out",
                  "since LLVM can compute them again");
    return edits_module(inputs) ? print_edited(job) : print_plain(job);
}

/* Returns NULL if the options go together. */
static const char *find_conflict(const Settings *run) {
    if (!run->has[OPTION_BITCODE])
        return NULL;
    if (run->has[OPTION_FRAGMENT])
        return "--bitcode needs a whole module, so it does not go with --fragment";
    bool is_file = run->output && strcmp(run->output, "-") != 0;
    return !is_file && system_is_terminal(STANDARD_OUTPUT)
               ? "bitcode is not written to a terminal; name a file with -o"
               : NULL;
}

Status run_print(const Inputs *inputs) {
    const char *conflict = find_conflict(&inputs->settings);
    if (conflict) {
        say("%s", conflict);
        return EXIT_TROUBLE;
    }
    /* Only a sound module can be edited or encoded, so --no-verify does not hold then. */
    bool verifies = edits_module(inputs) || inputs->settings.has[OPTION_BITCODE] ||
                    !inputs->settings.has[OPTION_NO_VERIFY];
    return with_modules(inputs, verifies ? STAGE_VERIFY : STAGE_PARSE, print_job);
}

/* diff: the differences between two modules, or between the modules of two folders. */
#include "ir/compare/selection.h"
#include "tools/cli/output.h"
#include "tools/commands/commands.h"
#include "tools/passes/differences.h"
#include "tools/passes/report.h"
#include "tools/report/terminal.h"

#include <sys/stat.h>

typedef struct {
    const Settings *run;
    Report report;
    Status status;
    uint32_t errors;
    bool has_matched; /* --function has selected something */
} Differ;

static void diff_modules(Differ *differ, const Module *a, const Module *b) {
    const Settings *run = differ->run;
    Report *report = &differ->report;
    CompareOptions options = {run->has[OPTION_IGNORE_DEBUG_INFO], run->argument[OPTION_FUNCTION]};
    differ->has_matched |=
        glob_selects_any(options.functions, a) || glob_selects_any(options.functions, b);
    Differences differences = modules_compare_with(a, b, options);
    if (differences.list.count) {
        bool is_brief = run->has[OPTION_STAT] && report->format == FORMAT_FULL;
        if (run->has[OPTION_STAT])
            differences_summarize(&differences, a, b);
        DifferenceView view =
            view_start(a, b, is_brief ? FORMAT_SHORT : report->format, report->color, &report->out);
        for (uint32_t i = 0; i < differences.list.count; i++)
            view_add(&view, &differences.list.items[i]);
        view_free(&view);
        differ->status = status_worst(differ->status, EXIT_FINDINGS);
    }
    differences_free(&differences);
}

static void diff_files(Differ *differ, const Input *a, const Input *b) {
    const Settings *run = differ->run;
    Job jobs[] = {{.input = a}, {.input = b}};
    bool are_loaded = true;
    for (Job *job = jobs; job < jobs + COUNT_OF(jobs); job++) {
        job->run = run;
        job->threads = run->jobs;
        job->takes_dump = true;
        are_loaded &= job_load(job, run->has[OPTION_NO_VERIFY] ? STAGE_PARSE : STAGE_VERIFY) &&
                      job_report_errors(job);
        differ->errors += job->outcome.errors;
        differ->status = status_worst(differ->status, outcome_finish(&job->outcome));
    }
    if (are_loaded)
        diff_modules(differ, jobs[0].module, jobs[1].module);
    report_flush(&differ->report);
    job_free(&jobs[0]);
    job_free(&jobs[1]);
}

static void report_lone_file(Differ *differ, const Input *file, bool is_first) {
    static const char message[] = "this file is only in one folder";
    Report *report = &differ->report;
    if (report->format == FORMAT_JSON) {
        json_t *place = json_pack("{s:o, s:i, s:s}", "file", json_from_text(text_of(file->name)),
                                  "line", 1, "text", "");
        buffer_add(&report->out, ",\n");
        json_append(&report->out,
                    json_pack("{s:s, s:n, s:o?, s:o?}", "message", message, "function", "a",
                              is_first ? place : NULL, "b", is_first ? NULL : place),
                    0);
    } else if (report->format == FORMAT_SARIF || report->format == FORMAT_GITHUB) {
        Source source = source_from_text(file->name, TEXT(""));
        Diagnostics findings = {0};
        diagnostics_add_at(&findings, place_range(0, 0), RULE_DIFFERENCE, message);
        report_findings(report, &source, &findings);
        diagnostics_free(&findings);
        source_free(&source);
    } else {
        add_readable(&report->out, text_of(file->name), ESCAPE_UNPRINTABLE);
        buffer_format(&report->out, ": %s\n", message);
    }
    report_flush(report);
    differ->status = status_worst(differ->status, EXIT_FINDINGS);
}

typedef struct {
    Inputs inputs;
    size_t prefix; /* the length of the folder's name */
    uint32_t next;
} Folder;

static const char *relative_path(const Folder *folder, const Input *file) {
    const char *path = file->name + folder->prefix;
    return path + strspn(path, "/");
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Input *)a)->name, ((const Input *)b)->name);
}

static void folder_search(Folder *folder, const Inputs *operands, const char *path) {
    *folder = (Folder){.inputs = inputs_start(operands->command, operands->given),
                       .prefix = strlen(path)};
    inputs_add(&folder->inputs, path, true);
    if (folder->inputs.files.count)
        qsort(folder->inputs.files.items, folder->inputs.files.count, sizeof(Input), by_name);
}

static const Input *folder_peek(const Folder *folder) {
    return folder->next < folder->inputs.files.count ? &folder->inputs.files.items[folder->next]
                                                     : NULL;
}

static void diff_folders(Differ *differ, const Inputs *operands) {
    Folder left, right;
    folder_search(&left, operands, operands->files.items[0].name);
    folder_search(&right, operands, operands->files.items[1].name);
    differ->status = status_worst(left.inputs.status, right.inputs.status);
    if (!folder_peek(&left) && !folder_peek(&right) && !differ->status) {
        say("found no .ll file");
        differ->status = EXIT_TROUBLE;
    }
    while (folder_peek(&left) || folder_peek(&right)) {
        const Input *a = folder_peek(&left), *b = folder_peek(&right);
        int order = a && b ? strcmp(relative_path(&left, a), relative_path(&right, b)) : !a - !b;
        if (!order)
            diff_files(differ, a, b);
        else if (!differ->run->has[OPTION_FUNCTION])
            report_lone_file(differ, order < 0 ? a : b, order < 0);
        left.next += order <= 0;
        right.next += order >= 0;
    }
    inputs_free(&left.inputs);
    inputs_free(&right.inputs);
}

static bool is_folder(const Input *input) {
    struct stat status;
    return !input->is_stdin && stat(input->name, &status) == 0 && S_ISDIR(status.st_mode);
}

static void open_document(Format format) {
    if (format == FORMAT_JSON)
        write_stdout(TEXT("{\"version\": 1, \"differences\": ["));
    else if (format == FORMAT_SARIF)
        document_open(format);
}

static void close_document(Differ *differ) {
    Report *report = &differ->report;
    if (report->format == FORMAT_JSON) {
        buffer_format(&report->out, "\n], \"errors\": %u}\n", differ->errors);
        write_stdout(buffer_text(&report->out));
    } else if (report->format == FORMAT_SARIF) {
        document_finish(report->format, &(Totals){0});
    }
    buffer_free(&report->out);
}

Status run_diff(const Inputs *inputs) {
    if (inputs->status)
        return inputs->status;
    const Input *a = &inputs->files.items[0], *b = &inputs->files.items[1];
    if (is_folder(a) != is_folder(b)) {
        say("%s is a folder and %s is not; diff compares two files or two folders",
            (is_folder(a) ? a : b)->name, (is_folder(a) ? b : a)->name);
        return EXIT_TROUBLE;
    }
    Differ differ = {.run = a->settings, .report = report_start(a->settings)};
    open_document(differ.report.format);
    if (is_folder(a))
        diff_folders(&differ, inputs);
    else
        diff_files(&differ, a, b);
    close_document(&differ);
    if (differ.status == EXIT_CLEAN && !differ.has_matched) {
        say("no function matches '%s'", differ.run->argument[OPTION_FUNCTION]);
        return EXIT_TROUBLE;
    }
    return differ.status;
}

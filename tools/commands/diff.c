/* diff: the differences between two modules, or between the modules of two directories. */
#include "parser/resolve/pointers.h"
#include "tools/cli/output.h"
#include "tools/cli/paths.h"
#include "tools/commands/commands.h"
#include "tools/passes/differences.h"
#include "tools/report/terminal.h"

typedef struct {
    const Settings *run;
    ReportStream stream;
    Status status;
    uint32_t errors;
    bool has_matched; /* --function has selected something */
} Differ;

static void diff_modules(Differ *differ, const Module *a, const Module *b) {
    const Settings *run = differ->run;
    ReportStream *stream = &differ->stream;
    CompareOptions options = {run->has[OPTION_IGNORE_DEBUG_INFO], run->argument[OPTION_FUNCTION]};
    differ->has_matched |=
        glob_selects_any(options.functions, a) || glob_selects_any(options.functions, b);
    Differences differences = modules_compare_with(a, b, options);
    if (differences.list.count) {
        bool is_brief = run->has[OPTION_STAT] && stream->format == FORMAT_FULL;
        if (run->has[OPTION_STAT])
            differences_summarize(&differences, a, b);
        DifferenceView view =
            view_start(a, b, is_brief ? FORMAT_SHORT : stream->format, stream->color, &stream->out);
        for (uint32_t i = 0; i < differences.list.count; i++)
            view_add(&view, &differences.list.items[i]);
        view_free(&view);
        differ->status = status_worst(differ->status, EXIT_DIAGNOSTICS);
    }
    differences_free(&differences);
}

/* The default release reads `i8*` as `ptr`, which would hide a difference in pointee types. */
static void keep_pointee_types(Job *pair, Stage stage) {
    unsigned own[] = {pair[0].module->release, pair[1].module->release};
    if (pair->input->settings->release != RELEASE_ANY || !text_starts_typed(&pair[0].source) ||
        !text_starts_typed(&pair[1].source))
        return;
    for (int side = 0; side < 2; side++)
        if (!pair[side].module->has_typed_pointers)
            job_prefer_release(&pair[side], stage, feature_releases(FEATURE_TYPED_POINTERS).last);
    for (int side = 0; side < 2; side++)
        if (pair[side].module->release != own[side] && !pair[!side].module->has_typed_pointers)
            job_prefer_release(&pair[side], stage, own[side]);
}

/* If only an older release reads one file, the upgrades of the other would show as differences.
 * Bitcode names its release, so the same holds if that is newer than the default one. */
static void share_release(Job *pair, Stage stage) {
    keep_pointee_types(pair, stage);
    unsigned first = pair[0].module->release, second = pair[1].module->release;
    unsigned older = first < second ? first : second;
    if (first != second && older < RELEASE_DEFAULT)
        job_prefer_release(&pair[first < second], stage, older);
    else if (first != second && pair[first < second].source.bitcode_release)
        job_prefer_release(&pair[first > second], stage, MAX(first, second));
}

static void diff_files(Differ *differ, const Input *a, const Input *b) {
    const Settings *run = differ->run;
    Job jobs[] = {{.input = a}, {.input = b}};
    Stage stage = run->has[OPTION_NO_VERIFY] ? STAGE_PARSE : STAGE_VERIFY;
    bool are_loaded = true;
    for (Job *job = jobs; job < jobs + COUNT_OF(jobs); job++) {
        job->run = run;
        job->threads = run->jobs;
        job->takes_dump = true;
        are_loaded &= job_load(job, stage) && job_report_errors(job);
        differ->errors += job->outcome.errors;
        differ->status = status_worst(differ->status, outcome_finish(&job->outcome));
    }
    if (are_loaded) {
        share_release(jobs, stage);
        diff_modules(differ, jobs[0].module, jobs[1].module);
    }
    report_stream_flush(&differ->stream);
    job_free(&jobs[0]);
    job_free(&jobs[1]);
}

static void report_lone_file(Differ *differ, const Input *file, bool is_first) {
    static const char message[] = "this file is only in one directory";
    ReportStream *stream = &differ->stream;
    if (stream->format == FORMAT_JSON) {
        json_t *place = json_pack("{s:o, s:i, s:s}", "file", json_from_text(text_of(file->name)),
                                  "line", 1, "text", "");
        buffer_add(&stream->out, ",\n");
        json_append(&stream->out,
                    json_pack("{s:s, s:n, s:o?, s:o?}", "message", message, "function", "a",
                              is_first ? place : NULL, "b", is_first ? NULL : place),
                    0);
    } else if (stream->format == FORMAT_SARIF || stream->format == FORMAT_GITHUB) {
        Source source = source_from_text(file->name, TEXT(""));
        Diagnostics diagnostics = {0};
        diagnostics_add_at(&diagnostics, range_between(0, 0), RULE_DIFFERENCE, message);
        report_stream_add(stream, &source, &diagnostics);
        diagnostics_free(&diagnostics);
        source_free(&source);
    } else {
        add_readable(&stream->out, text_of(file->name), ESCAPE_UNPRINTABLE);
        buffer_format(&stream->out, ": %s\n", message);
    }
    report_stream_flush(stream);
    differ->status = status_worst(differ->status, EXIT_DIAGNOSTICS);
}

typedef struct {
    Inputs inputs;
    size_t prefix; /* the length of the directory's name */
    uint32_t next;
} DiffDirectory;

static const char *relative_path(const DiffDirectory *directory, const Input *file) {
    const char *path = file->name + directory->prefix;
    return path + strspn(path, "/");
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Input *)a)->name, ((const Input *)b)->name);
}

static void directory_search(DiffDirectory *directory, const Inputs *operands, const char *path) {
    *directory = (DiffDirectory){.inputs = inputs_start(operands->command, operands->given),
                                 .prefix = strlen(path)};
    inputs_add(&directory->inputs, path, true);
    vector_sort(&directory->inputs.files, by_name);
}

static const Input *directory_peek(const DiffDirectory *directory) {
    return directory->next < directory->inputs.files.count
               ? &directory->inputs.files.items[directory->next]
               : NULL;
}

static void diff_directories(Differ *differ, const Inputs *operands) {
    DiffDirectory left, right;
    directory_search(&left, operands, operands->files.items[0].name);
    directory_search(&right, operands, operands->files.items[1].name);
    left.inputs.links += right.inputs.links;
    inputs_report_links(&left.inputs);
    differ->status = status_worst(left.inputs.status, right.inputs.status);
    if (!directory_peek(&left) && !directory_peek(&right) && !differ->status) {
        say("found no .ll file");
        differ->status = EXIT_TROUBLE;
    }
    while (directory_peek(&left) || directory_peek(&right)) {
        const Input *a = directory_peek(&left), *b = directory_peek(&right);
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

static bool is_directory(const Input *input) {
    return !input->is_stdin && path_is_folder(input->name);
}

static void open_document(Format format) {
    if (format == FORMAT_JSON)
        write_stdout(TEXT("{\"version\": 1, \"differences\": ["));
    else if (format == FORMAT_SARIF)
        document_open(format);
}

static void close_document(Differ *differ) {
    ReportStream *stream = &differ->stream;
    if (stream->format == FORMAT_JSON) {
        buffer_format(&stream->out, "\n], \"errors\": %u}\n", differ->errors);
        write_stdout(buffer_text(&stream->out));
    } else if (stream->format == FORMAT_SARIF) {
        document_finish(stream->format, &(Totals){0});
    }
    buffer_free(&stream->out);
}

Status run_diff(const Inputs *inputs) {
    if (inputs->status)
        return inputs->status;
    const Input *a = &inputs->files.items[0], *b = &inputs->files.items[1];
    if (is_directory(a) != is_directory(b)) {
        say("%s is a directory and %s is not; diff compares two files or two directories",
            (is_directory(a) ? a : b)->name, (is_directory(a) ? b : a)->name);
        return EXIT_TROUBLE;
    }
    Differ differ = {.run = a->settings, .stream = report_stream_start(a->settings)};
    open_document(differ.stream.format);
    if (is_directory(a))
        diff_directories(&differ, inputs);
    else
        diff_files(&differ, a, b);
    close_document(&differ);
    if (differ.status == EXIT_CLEAN && !differ.has_matched) {
        say("no function matches '%s'", differ.run->argument[OPTION_FUNCTION]);
        return EXIT_TROUBLE;
    }
    return differ.status;
}

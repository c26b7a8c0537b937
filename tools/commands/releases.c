/* releases: lists the releases that read each file, and says why their neighbours do not. */
#include "ir/support/parallel.h"
#include "tools/check/checker.h"
#include "tools/cli/output.h"
#include "tools/commands/commands.h"
#include "tools/convert.h"
#include "tools/report/formats/json.h"
#include "tools/report/terminal.h"

typedef struct {
    Job *job;
    unsigned threads;                            /* for each release */
    ReleaseSet readers;                          /* those that find no error */
    Diagnostics diagnostics[RELEASE_NEWEST + 1]; /* the first error of each */
} Verdicts;

static Settings settings_for(const Job *job, unsigned release) {
    Settings settings = *job->input->settings;
    settings.release = release;
    return settings;
}

static Module *load_as(const Job *job, unsigned threads, const Settings *settings,
                       bool prefers_typed, Diagnostics *diagnostics) {
    LoadOptions options = load_options_for(settings, STAGE_VERIFY, threads);
    options.accepts_older = true;
    options.prefers_typed = prefers_typed;
    return load_source(settings, &job->source, &options, LAYOUT_AS_LLC, diagnostics);
}

static const Diagnostic *first_error(const Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i].severity == SEVERITY_ERROR)
            return &diagnostics->list.items[i];
    return NULL;
}

static bool is_other_than(void *kept, const Diagnostic *diagnostic) {
    return diagnostic != kept;
}

static void check_as(void *verdicts, unsigned worker, uint32_t task) {
    Verdicts *s = verdicts;
    Diagnostics *diagnostics = &s->diagnostics[RELEASE_OLDEST + task];
    Settings settings = settings_for(s->job, RELEASE_OLDEST + task);
    (void)worker;
    module_free(load_as(s->job, s->threads, &settings, false, diagnostics));
    filter_diagnostics(&settings, &s->job->source, diagnostics);
    diagnostics_drop(diagnostics, is_other_than, (void *)first_error(diagnostics));
}

/* Whole releases are the cheaper work to share, unless their modules would fill the memory. */
static void check_as_each(Verdicts *s) {
    enum { MOST_BYTES_AT_ONCE = 64 << 20 };
    unsigned threads = s->job->threads;
    bool is_small = (uint64_t)s->job->source.size * threads <= MOST_BYTES_AT_ONCE;
    s->threads = is_small ? 1 : threads;
    parallel_run(is_small ? threads : 1, RELEASE_NEWEST + 1 - RELEASE_OLDEST, check_as, s);
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        s->readers |= (ReleaseSet)!first_error(&s->diagnostics[release]) << release;
}

/* Whether `print --to=TO` succeeds. */
static bool converts(const Job *job, unsigned to) {
    Settings settings = settings_for(job, RELEASE_ANY);
    Diagnostics diagnostics = {0};
    Module *m = load_as(job, job->threads, &settings, release_has(to, FEATURE_TYPED_POINTERS),
                        &diagnostics);
    ConvertOptions options = {.release = to, .threads = job->threads};
    Source text;
    bool succeeds = !first_error(&diagnostics) && convert_to_text(m, &options, &text, &diagnostics);
    if (succeeds)
        source_free(&text);
    module_free(m);
    diagnostics_free(&diagnostics);
    return succeeds;
}

static void explain_refusal(Buffer *out, const Verdicts *s, unsigned release) {
    const Diagnostic *error = first_error(&s->diagnostics[release]);
    buffer_format(out, "LLVM %u does not read %s%s", release, error->construct ? "" : "this: ",
                  error->construct ? error->construct : error->message);
    if (converts(s->job, release))
        buffer_format(out, "; `llvet print --to=%u` can rewrite it", release);
}

static bool deserves_note(const Verdicts *s, unsigned release) {
    ReleaseSet neighbours = (s->readers << 1 | s->readers >> 1) & ~s->readers;
    return s->readers ? release_set_has(neighbours, release) : release == RELEASE_DEFAULT;
}

static void add_name(Buffer *out, const Job *job) {
    add_readable(out, text_of(job->input->name), ESCAPE_UNPRINTABLE);
}

/* As text, or else into the list `json`. */
static void add_notes(const Verdicts *s, json_t *json) {
    Buffer *out = &s->job->outcome.out;
    LineIndex lines = line_index_build(&s->job->source);
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++) {
        if (!deserves_note(s, release))
            continue;
        Position at = line_index_position(&lines, first_error(&s->diagnostics[release])->at.loc);
        Buffer message = {0};
        explain_refusal(&message, s, release);
        if (json) {
            json_array_append_new(json,
                                  json_pack("{si sI sI so}", "release", (int)release, "line",
                                            (json_int_t)at.line, "column", (json_int_t)at.column,
                                            "message", json_from_text(buffer_text(&message))));
        } else {
            add_name(out, s->job);
            buffer_format(out, ":%u:%u: note: ", at.line, at.column);
            add_readable(out, buffer_text(&message), ESCAPE_UNPRINTABLE);
            buffer_add_char(out, '\n');
        }
        buffer_free(&message);
    }
    vector_free(&lines);
}

static void report_as_text(const Verdicts *s) {
    Buffer *out = &s->job->outcome.out;
    add_name(out, s->job);
    buffer_add(out, ": ");
    release_set_describe(out, s->readers);
    buffer_add_char(out, '\n');
    add_notes(s, NULL);
}

/* Each entry starts with a comma, which the first of all loses. */
static void report_as_json(const Verdicts *s) {
    json_t *releases = json_array(), *notes = json_array();
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        if (release_set_has(s->readers, release))
            json_array_append_new(releases, json_integer(release));
    add_notes(s, notes);
    buffer_add(&s->job->outcome.last, ",\n  ");
    json_append(&s->job->outcome.last,
                json_pack("{so so so}", "file", json_from_text(text_of(s->job->input->name)),
                          "releases", releases, "notes", notes),
                0);
}

static void list_releases(Job *job) {
    if (!job_read(job))
        return;
    job_decode(job, STAGE_VERIFY, false);
    if (!job_report_errors(job))
        return;
    Verdicts s = {.job = job};
    check_as_each(&s);
    if (job->run->format == FORMAT_JSON)
        report_as_json(&s);
    else
        report_as_text(&s);
    if (!s.readers)
        job->outcome.status = EXIT_DIAGNOSTICS;
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        diagnostics_free(&s.diagnostics[release]);
}

Status run_releases(const Inputs *inputs) {
    Format given = inputs->settings.format;
    if (given == FORMAT_SARIF || given == FORMAT_GITHUB) {
        say("releases writes --format=full, short or json");
        return EXIT_TROUBLE;
    }
    Buffer entries = {0};
    Status status = pool_run(inputs, (Batch){.work = list_releases, .gathered = &entries});
    if (inputs_run_settings(inputs)->format == FORMAT_JSON) {
        write_stdout(TEXT("{\"version\": 1, \"files\": ["));
        write_stdout(text_drop(buffer_text(&entries), entries.size > 0));
        write_stdout(TEXT("\n]}\n"));
    }
    buffer_free(&entries);
    return status;
}

/* releases: checks each file as each release, and says why those next to its readers are none. */
#include "tools/check/review.h"
#include "tools/cli/output.h"
#include "tools/cli/pool.h"
#include "tools/commands/commands.h"
#include "tools/convert.h"
#include "tools/report/formats/json.h"
#include "tools/report/terminal.h"

typedef struct {
    Job *job;
    /* By release, with room for one on either side. A release that reads the file has no error. */
    bool reads[RELEASE_NEWEST + 2];
    Diagnostics findings[RELEASE_NEWEST + 1];
    uint32_t reader_count;
} Survey;

static Settings settings_for(const Job *job, unsigned release) {
    Settings settings = *job->input->settings;
    settings.dialect = (Dialect){.release = (uint8_t)release};
    return settings;
}

static Module *load_as(const Job *job, const Settings *settings, Diagnostics *findings) {
    LoadOptions options = review_load_options(settings, STAGE_VERIFY, job->threads);
    return review_load(settings, &job->source, &options, findings);
}

static const Diagnostic *first_error(const Diagnostics *findings) {
    for (uint32_t i = 0; i < findings->list.count; i++)
        if (findings->list.items[i].severity == SEVERITY_ERROR)
            return &findings->list.items[i];
    return NULL;
}

static void check_as(Survey *s, unsigned release) {
    Settings settings = settings_for(s->job, release);
    module_free(load_as(s->job, &settings, &s->findings[release]));
    review_settle(&settings, &s->job->source, &s->findings[release]);
    s->reads[release] = !first_error(&s->findings[release]);
    s->reader_count += s->reads[release];
}

/* Whether `print --llvm=FROM --to=TO` succeeds. */
static bool converts(const Job *job, unsigned from, unsigned to) {
    Settings settings = settings_for(job, from);
    Diagnostics findings = {0};
    Module *m = load_as(job, &settings, &findings);
    ConvertOptions options = {.release = to, .threads = job->threads};
    Source text;
    bool succeeds = !first_error(&findings) && convert_to_text(m, &options, &text, &findings);
    if (succeeds)
        source_free(&text);
    module_free(m);
    diagnostics_free(&findings);
    return succeeds;
}

/* A message about releases starts with the construct. */
static void add_reason(Buffer *out, const Diagnostic *error) {
    static const char *const verdicts[] = {" needs LLVM ", " was last read by LLVM ",
                                           " is an extension "};
    for (size_t i = 0; error->rule == RULE_LLVM_VERSION && i < COUNT_OF(verdicts); i++) {
        const char *end = strstr(error->message, verdicts[i]);
        if (end) {
            buffer_add_text(out, (Text){error->message, (size_t)(end - error->message)});
            return;
        }
    }
    buffer_format(out, "this: %s", error->message);
}

static void explain_refusal(Buffer *out, const Survey *s, unsigned release) {
    unsigned neighbour = s->reads[release - 1] ? release - 1 : release + 1;
    bool is_read_by_default = s->reads[RELEASE_DEFAULT] || s->reads[RELEASE_ALTERNATE];
    unsigned from = is_read_by_default || !s->reader_count ? RELEASE_ANY : neighbour;
    buffer_format(out, "LLVM %u does not read ", release);
    add_reason(out, first_error(&s->findings[release]));
    if (!converts(s->job, from, release))
        return;
    buffer_add(out, "; `llvet print ");
    if (from != RELEASE_ANY)
        buffer_format(out, "--llvm=%u ", from);
    buffer_format(out, "--to=%u` can rewrite it", release);
}

static bool deserves_note(const Survey *s, unsigned release) {
    if (!s->reader_count)
        return release == RELEASE_DEFAULT;
    return !s->reads[release] && (s->reads[release - 1] || s->reads[release + 1]);
}

/* As in "LLVM 16, 18 to 20 and 23". */
static void add_readers(Buffer *out, const Survey *s) {
    uint32_t left = s->reader_count;
    buffer_add(out, left ? "LLVM " : "no release of LLVM");
    for (unsigned first = RELEASE_OLDEST; first <= RELEASE_NEWEST; first++) {
        if (!s->reads[first] || s->reads[first - 1])
            continue;
        unsigned last = first;
        while (s->reads[last + 1])
            last++;
        bool is_first_run = left == s->reader_count;
        left -= last - first + 1;
        if (!is_first_run)
            buffer_add(out, left ? ", " : " and ");
        buffer_add_unsigned(out, first);
        if (last > first)
            buffer_format(out, " to %u", last);
    }
}

static void add_name(Buffer *out, const Job *job) {
    add_readable(out, text_of(job->input->name), ESCAPE_UNPRINTABLE);
}

/* As text, or else into the list `json`. */
static void add_notes(const Survey *s, json_t *json) {
    Buffer *out = &s->job->outcome.out;
    LineIndex lines = line_index_build(&s->job->source);
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++) {
        if (!deserves_note(s, release))
            continue;
        Position at = line_index_position(&lines, first_error(&s->findings[release])->at.loc);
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

static void report_as_text(const Survey *s) {
    Buffer *out = &s->job->outcome.out;
    add_name(out, s->job);
    buffer_add(out, ": ");
    add_readers(out, s);
    buffer_add_char(out, '\n');
    add_notes(s, NULL);
}

/* Each entry starts with a comma, which the first of all loses. */
static void report_as_json(const Survey *s) {
    json_t *releases = json_array(), *notes = json_array();
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        if (s->reads[release])
            json_array_append_new(releases, json_integer(release));
    add_notes(s, notes);
    buffer_add(&s->job->outcome.last, ",\n  ");
    json_append(&s->job->outcome.last,
                json_pack("{so so so}", "file", json_from_text(text_of(s->job->input->name)),
                          "releases", releases, "notes", notes),
                0);
}

static void survey_file(Job *job) {
    if (!job_read(job) || !job_report_errors(job))
        return;
    Survey s = {.job = job};
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        check_as(&s, release);
    if (job->run->format == FORMAT_JSON)
        report_as_json(&s);
    else
        report_as_text(&s);
    if (!s.reader_count)
        job->outcome.status = EXIT_FINDINGS;
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        diagnostics_free(&s.findings[release]);
}

Status run_releases(const Inputs *inputs) {
    Format given = inputs->settings.format;
    if (given == FORMAT_SARIF || given == FORMAT_GITHUB) {
        say("releases writes --format=full, short or json");
        return EXIT_TROUBLE;
    }
    Buffer entries = {0};
    Status status = pool_run(inputs, (Batch){.work = survey_file, .gathered = &entries});
    if (inputs_run_settings(inputs)->format == FORMAT_JSON) {
        write_stdout(TEXT("{\"version\": 1, \"files\": ["));
        write_stdout(text_drop(buffer_text(&entries), entries.size > 0));
        write_stdout(TEXT("\n]}\n"));
    }
    buffer_free(&entries);
    return status;
}

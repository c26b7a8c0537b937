/* fmt: the tidy text goes to standard output, back into its file, or into a patch. */
#include "tools/cli/output.h"
#include "tools/commands/commands.h"
#include "tools/fmt/layout.h"
#include "tools/report/terminal.h"

#include <unistd.h>

typedef VECTOR(Text) Lines;

/* Each with its end. */
static Lines split_lines(Text text) {
    Lines lines = {0};
    while (text.size) {
        const char *end = memchr(text.bytes, '\n', text.size);
        vector_push(&lines, (Text){text.bytes, end ? (size_t)(end - text.bytes) + 1 : text.size});
        text = text_drop(text, vector_last(&lines).size);
    }
    return lines;
}

static void add_lines(Buffer *out, char mark, const Lines *lines, uint32_t from, uint32_t to) {
    for (uint32_t i = from; i < to && i < lines->count; i++) {
        Text line = lines->items[i];
        bool has_end = text_ends_with(line, "\n");
        line.size -= has_end;
        buffer_add_char(out, mark);
        if (isatty(STDOUT_FILENO))
            add_readable(out, line, ESCAPE_UNPRINTABLE);
        else
            buffer_add_text(out, line);
        buffer_add(out, has_end ? "\n" : "\n\\ No newline at end of file\n");
    }
}

static bool line_is_changed(const Lines *old, const Lines *tidy, uint32_t i) {
    return i >= tidy->count || !text_equal(old->items[i], tidy->items[i]);
}

static void add_hunk(Buffer *out, const Lines *old, const Lines *tidy, uint32_t from, uint32_t to) {
    buffer_format(out, "@@ -%u,%u +%u,%u @@\n", from + 1, to - from, from + 1,
                  (to < tidy->count ? to : tidy->count) - from);
    for (uint32_t end = from; from < to; from = end) {
        bool is_changed = line_is_changed(old, tidy, from);
        while (end < to && line_is_changed(old, tidy, end) == is_changed)
            end++;
        add_lines(out, is_changed ? '-' : ' ', old, from, end);
        add_lines(out, '+', tidy, from, is_changed ? end : from);
    }
}

/* A unified diff. No line moves, so no search is needed. */
static void add_patch(Buffer *out, const Source *source, Text text) {
    enum { CONTEXT = 3 };
    Lines old = split_lines((Text){source->bytes, source->size}), tidy = split_lines(text);
    for (int side = 0; side < 2; side++) {
        buffer_add(out, side ? "+++ " : "--- ");
        add_readable(out, text_of(source->name), ESCAPE_UNPRINTABLE);
        buffer_add_char(out, '\n');
    }
    for (uint32_t i = 0; i < old.count; i++) {
        if (!line_is_changed(&old, &tidy, i))
            continue;
        uint32_t first = i, last = i;
        for (; i < old.count && i <= last + 2 * CONTEXT; i++)
            last = line_is_changed(&old, &tidy, i) ? i : last;
        i = last;
        add_hunk(out, &old, &tidy, first > CONTEXT ? first - CONTEXT : 0,
                 last + CONTEXT < old.count ? last + CONTEXT + 1 : old.count);
    }
    vector_free(&old);
    vector_free(&tidy);
}

static void replace_file(Job *job, Text text) {
    Replacement file = replacement_open(job->input->name);
    replacement_write(&file, text);
    int error = replacement_close(&file);
    if (error) {
        say_later(&job->outcome.err, "cannot write %s: %s", job->input->name, strerror(error));
        job->outcome.status = EXIT_TROUBLE;
    }
}

static void format_file(Job *job) {
    const bool *has = job->run->has;
    if (!job_load(job, STAGE_PARSE) || !job_report_errors(job))
        return;
    Buffer tidy = {0}, *out = &job->outcome.out;
    layout_tidy(&job->source, &tidy);
    bool is_changed = !text_equal(buffer_text(&tidy), (Text){job->source.bytes, job->source.size}),
         only_tells = has[OPTION_CHECK] || has[OPTION_DIFF];
    if (is_changed && has[OPTION_DIFF]) {
        add_patch(out, &job->source, buffer_text(&tidy));
    } else if (is_changed && has[OPTION_CHECK]) {
        add_readable(out, text_of(job->input->name), ESCAPE_UNPRINTABLE);
        buffer_add_char(out, '\n');
    }
    if (is_changed && only_tells)
        job->outcome.status = EXIT_FINDINGS;
    if (has[OPTION_WRITE] && !job->input->is_stdin) {
        if (is_changed)
            replace_file(job, buffer_text(&tidy));
    } else if (!only_tells) {
        buffer_add_text(out, buffer_text(&tidy));
    }
    buffer_free(&tidy);
}

Status run_fmt(const Inputs *inputs) {
    return jobs_run(inputs, format_file, false);
}

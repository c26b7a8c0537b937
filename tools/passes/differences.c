/* Shows each difference with its line in both files. */
#include "tools/passes/differences.h"

#include "ir/print/describe.h"
#include "ir/support/utf8.h"
#include "tools/cli/output.h"
#include "tools/report/terminal.h"
#include "tools/report/totals.h"

ReportStream report_stream_start(const Settings *settings) {
    return (ReportStream){.format = settings->format,
                          .color = wants_color(settings->color, STANDARD_OUTPUT)};
}

void report_stream_flush(ReportStream *stream) {
    if (!stream->out.size)
        return;
    /* Each entry of a document starts with a comma, which the first must not have. */
    bool drops_comma = format_is_document(stream->format) && !stream->has_entries;
    write_stdout(text_drop(buffer_text(&stream->out), drops_comma));
    stream->has_entries = true;
    stream->out.size = 0;
}

void report_stream_add(ReportStream *stream, const Source *source, const Diagnostics *diagnostics) {
    if (!diagnostics->list.count)
        return;
    Presenter presenter = presenter_start(source, stream->format, stream->color, &stream->out);
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        present(&presenter, &diagnostics->list.items[i]);
    presenter_free(&presenter);
}

DifferenceView view_start(const Module *a, const Module *b, Format format, bool color,
                          Buffer *out) {
    return (DifferenceView){.modules = {a, b},
                            .sides = {presenter_start(a->source, format, color, out),
                                      presenter_start(b->source, format, color, out)}};
}

void view_free(DifferenceView *view) {
    presenter_free(&view->sides[0]);
    presenter_free(&view->sides[1]);
    map_free(&view->long_lines);
    vector_free(&view->trimmed);
    map_free(&view->prefixes);
    map_free(&view->given_whole);
}

/* Many differences may lie on one line, so what is found about a longer one is kept. */
enum { LONG_LINE = 1024 };

static uint32_t offset_of(const DifferenceView *view, int side, Text text) {
    return (uint32_t)(text.bytes - view->sides[side].source->bytes);
}

static Text line_at(DifferenceView *view, int side, Loc loc) {
    Text line = loc == NOWHERE ? TEXT("") : presenter_line(&view->sides[side], loc);
    if (line.size <= LONG_LINE)
        return text_trim(line);
    uint32_t *place = map_at(&view->long_lines, pair_key(offset_of(view, side, line), side != 0));
    if (!*place) {
        vector_push(&view->trimmed, text_trim(line));
        *place = view->trimmed.count;
    }
    return view->trimmed.items[*place - 1];
}

/* How many bytes a line of the first side and one of the second start with alike. */
static size_t common_prefix(DifferenceView *view, Text a, Text b) {
    size_t same = 0, most = MIN(a.size, b.size);
    uint32_t *known =
        most > LONG_LINE
            ? map_at(&view->prefixes, pair_key(offset_of(view, 0, a), offset_of(view, 1, b)))
            : NULL;
    if (known)
        same = *known;
    while (same < most && a.bytes[same] == b.bytes[same])
        same++;
    if (known)
        *known = (uint32_t)same;
    return same;
}

static bool lines_are_equal(DifferenceView *view, const Loc *locs) {
    Text a = line_at(view, 0, locs[0]), b = line_at(view, 1, locs[1]);
    return a.size == b.size && common_prefix(view, a, b) == a.size;
}

/* Two equal lines would show nothing, so those that they refer to are shown in their place. */
static const Loc *locations_to_show(DifferenceView *view, const Difference *difference) {
    bool causes_differ =
        lines_are_equal(view, difference->locs) && !lines_are_equal(view, difference->causes);
    return causes_differ ? difference->causes : difference->locs;
}

enum { MOST_BYTES = 240, LEAD = 60 };

/* Long lines are clipped, at the front too if they differ only further on. */
static size_t excerpt_start(DifferenceView *view, Text a, Text b) {
    size_t same = common_prefix(view, a, b);
    bool is_visible = same < MOST_BYTES - LEAD || MAX(a.size, b.size) <= MOST_BYTES;
    return is_visible || same == MAX(a.size, b.size) ? 0 : same - LEAD;
}

static void add_excerpt(const DifferenceView *view, int side, Text line, size_t start) {
    static const char *const styles[] = {STYLE_RED, STYLE_GREEN}, *const marks[] = {"  - ", "  + "};
    const Presenter *presenter = &view->sides[side];
    line = text_drop(line, start);
    buffer_format(presenter->out, "%s%s%s", presenter->color ? styles[side] : "", marks[side],
                  start ? "..." : "");
    add_readable(presenter->out, (Text){line.bytes, MIN(line.size, MOST_BYTES)},
                 ESCAPE_UNPRINTABLE);
    buffer_format(presenter->out, "%s%s\n", line.size > MOST_BYTES ? "..." : "",
                  presenter->color ? STYLE_PLAIN : "");
}

static void add_text(DifferenceView *view, const Difference *difference) {
    Buffer *out = view->sides->out;
    const char *separator = "";
    for (int side = 0; side < 2; side++) {
        if (difference->locs[side] == NOWHERE)
            continue;
        buffer_add(out, separator);
        add_readable(out, text_of(view->sides[side].source->name), ESCAPE_UNPRINTABLE);
        buffer_format(out, ":%u",
                      presenter_line_number(&view->sides[side], difference->locs[side]));
        separator = " ";
    }
    buffer_add(out, ": ");
    add_readable(out, text_of(difference->message), ESCAPE_UNPRINTABLE);
    buffer_add_char(out, '\n');
    if (view->sides->format == FORMAT_SHORT)
        return;
    const Loc *locs = locations_to_show(view, difference);
    Text lines[] = {line_at(view, 0, locs[0]), line_at(view, 1, locs[1])};
    for (int side = 0; side < 2; side++)
        if (locs[side] != NOWHERE)
            add_excerpt(view, side, lines[side], excerpt_start(view, lines[0], lines[1]));
}

/* A long line or name is given whole only the first time. */
static json_t *json_once_whole(DifferenceView *view, Text text) {
    if (text.size <= LONG_LINE || !(*map_at(&view->given_whole, (uintptr_t)text.bytes))++)
        return json_from_text(text);
    char *start = string_clip(text, utf8_character_start(text, LONG_LINE));
    json_t *string = json_from_text(text_of(start));
    free(start);
    return string;
}

static json_t *json_side(DifferenceView *view, int side, Loc loc) {
    if (loc == NOWHERE)
        return json_null();
    const Presenter *presenter = &view->sides[side];
    return json_pack("{s:o, s:I, s:o}", "file", json_from_text(text_of(presenter->source->name)),
                     "line", (json_int_t)presenter_line_number(presenter, loc), "text",
                     json_once_whole(view, line_at(view, side, loc)));
}

static json_t *json_function(DifferenceView *view, const Difference *difference) {
    const Module *m = view->modules[difference->subject_is_in_second];
    const Global *function = value_function(m, difference->subject);
    if (function && name_string(function->name).id)
        return json_once_whole(view, name_text(m, function->name));
    return function ? json_name(m, function->name) : json_null();
}

static void add_json(DifferenceView *view, const Difference *difference) {
    const Loc *locs = locations_to_show(view, difference);
    buffer_add(view->sides->out, ",\n");
    json_append(view->sides->out,
                json_pack("{s:o, s:o, s:o, s:o}", "message",
                          json_from_text(text_of(difference->message)), "function",
                          json_function(view, difference), "a", json_side(view, 0, locs[0]), "b",
                          json_side(view, 1, locs[1])),
                0);
}

/* A diagnostic has one file: the second if it can be, since that is the one under review. */
static void add_diagnostic(DifferenceView *view, const Difference *difference) {
    const Loc *locs = locations_to_show(view, difference);
    int side = locs[1] != NOWHERE;
    Text line = line_at(view, side, locs[side]);
    Loc start = (Loc)(line.bytes - view->sides[side].source->bytes);
    Diagnostics diagnostics = {0};
    Diagnostic *diagnostic =
        diagnostics_add_at(&diagnostics, range_between(start, start + (Loc)line.size),
                           RULE_DIFFERENCE, "%s", difference->message);
    if (locs[!side] == NOWHERE)
        diagnostic_help(diagnostic, "it is not in %s", view->sides[!side].source->name);
    else
        diagnostic_help(diagnostic, "%s:%u has: %s", view->sides[0].source->name,
                        presenter_line_number(&view->sides[0], locs[0]),
                        diagnostics_fragment(&diagnostics, line_at(view, 0, locs[0])));
    present(&view->sides[side], diagnostic);
    diagnostics_free(&diagnostics);
}

void view_add(DifferenceView *view, const Difference *difference) {
    Format format = view->sides->format;
    if (format == FORMAT_JSON)
        add_json(view, difference);
    else if (format == FORMAT_SARIF || format == FORMAT_GITHUB)
        add_diagnostic(view, difference);
    else
        add_text(view, difference);
}

typedef struct {
    Difference first;
    uint32_t changed, removed, added;
} DifferenceCount;

static const char *describe_tally(Diagnostics *words, const Module *m,
                                  const DifferenceCount *tally) {
    const Global *global = value_global(m, tally->first.subject);
    uint32_t total = tally->changed + tally->removed + tally->added;
    return diagnostics_format(words, "%s has %u difference%s: %u changed, %u removed, %u added",
                              global ? describe_name(words, m, '@', global->name)
                                     : "the rest of the module",
                              total, plural(total), tally->changed, tally->removed, tally->added);
}

void differences_summarize(Differences *differences, const Module *a, const Module *b) {
    VECTOR(DifferenceCount) tallies = {0};
    Map tally_by_subject = {0}; /* its index plus one */
    for (uint32_t i = 0; i < differences->list.count; i++) {
        const Difference *difference = &differences->list.items[i];
        uint32_t *slot = map_at(&tally_by_subject, (uint64_t)difference->subject.id << 1 |
                                                       difference->subject_is_in_second);
        if (!*slot) {
            vector_push(&tallies, (DifferenceCount){.first = *difference});
            *slot = tallies.count;
        }
        DifferenceCount *tally = &tallies.items[*slot - 1];
        tally->added += difference->locs[0] == NOWHERE;
        tally->removed += difference->locs[1] == NOWHERE;
        tally->changed += difference->locs[0] != NOWHERE && difference->locs[1] != NOWHERE;
    }
    differences->list.count = tallies.count;
    for (uint32_t i = 0; i < tallies.count; i++) {
        Difference *summary = &differences->list.items[i];
        *summary = tallies.items[i].first;
        summary->message = describe_tally(&differences->words,
                                          summary->subject_is_in_second ? b : a, &tallies.items[i]);
    }
    vector_free(&tallies);
    map_free(&tally_by_subject);
}

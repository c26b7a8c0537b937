/* Formats as `llvet fmt` does, with one edit for each line that changes.
 *
 * The formatter needs text that parses. So a line with a syntax error is left as it is, with the
 * rest of its entity, and the stretches between are formatted one by one. */
#include "tools/server/features/features.h"

#include "tools/fmt/layout.h"
#include "tools/lit/readings.h"

#include <sys/param.h>

static Loc line_start(const Source *source, Loc loc) {
    const char *end_before = memrchr(source->bytes, '\n', loc);
    return end_before ? (Loc)(end_before - source->bytes) + 1 : 0;
}

/* Whether the lexer finds nothing but tokens, blanks and comments. */
static bool lexes_cleanly(const Source *source) {
    Lexer lexer = lexer_start(source, 0);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token.kind == TOKEN_INVALID)
            return false;
    for (size_t i = 0; i < FAULT_COUNT; i++)
        if (lexer.skipped[i])
            return false;
    return true;
}

static bool has_same_tokens(const Source *a, const Source *b) {
    Lexemes in_a = lexemes_start(a, 0), in_b = lexemes_start(b, 0);
    for (; in_a.current.token.kind == in_b.current.token.kind;
         lexemes_advance(&in_a), lexemes_advance(&in_b)) {
        Token token = in_a.current.token;
        if (token.kind == TOKEN_END)
            return true;
        bool is_same = token.form & FORM_NUMBERED
                           ? token.number == in_b.current.token.number
                           : text_equal(range_text(a, lexeme_range(in_a.current)),
                                        range_text(b, lexeme_range(in_b.current)));
        if (!is_same)
            return false;
    }
    return false;
}

/* A line with its end. */
static Text take_line(Text *rest) {
    const char *end = memchr(rest->bytes, '\n', rest->size);
    Text line = {rest->bytes, end ? (size_t)(end - rest->bytes) + 1 : rest->size};
    *rest = text_drop(*rest, line.size);
    return line;
}

static void add_line_edits(Request *request, Range stretch, Text tidy, json_t *edits) {
    for (Text rest = range_text(request->source, stretch); rest.size;) {
        Loc start = (Loc)(rest.bytes - request->source->bytes);
        Text old = take_line(&rest), new = take_line(&tidy);
        if (text_equal(old, new) || start + old.size <= request->range.start ||
            start >= request->range.end)
            continue;
        size_t kept = text_ends_with(old, "\n") + text_ends_with(old, "\r\n");
        if (kept && text_ends_with(new, old.bytes[old.size - kept] == '\r' ? "\r\n" : "\n")) {
            old.size -= kept;
            new.size -= kept;
        }
        json_array_append_new(
            edits, json_text_edit(request->document, (Range){start, start + (Loc)old.size}, new));
    }
}

static void format_stretch(Request *request, Range stretch, json_t *edits) {
    if (stretch.start >= stretch.end)
        return;
    Source part = source_from_text("", range_text(request->source, stretch));
    if (lexes_cleanly(&part)) {
        Buffer text = {0};
        layout_tidy(&part, &text);
        Source tidy = source_from_buffer("", text);
        if (text.size <= SOURCE_SIZE_LIMIT && has_same_tokens(&part, &tidy))
            add_line_edits(request, stretch, source_whole(&tidy), edits);
        source_free(&tidy);
    }
    source_free(&part);
}

/* The start of the first line after `loc` that an entity starts, or the end of the text. */
static Loc resumption(const Outline *outline, const Source *source, Loc loc) {
    const Entity *end = outline->items + outline->count;
    for (const Entity *next = outline_at(outline, loc) + 1; next < end; next++) {
        Loc after = MAX(next[-1].end, loc);
        const char *line_end =
            after < next->start ? memrchr(source->bytes + after, '\n', next->start - after) : NULL;
        if (line_end)
            return (Loc)(line_end - source->bytes) + 1;
    }
    return source->size;
}

/* As for `fmt --lit`: the patterns of a test that edits its text may count on the spacing. */
static bool must_stay(Request *request) {
    if (!request->document->settings.has[OPTION_LIT])
        return false;
    LitTest test = lit_read(request->source);
    bool stays = test.why_skipped || test.is_edited;
    lit_free(&test);
    return stays;
}

json_t *answer_formatting(Request *request) {
    const Source *source = request->source;
    const Outline *outline = document_outline(request->document);
    json_t *edits = json_array();
    Diagnostics findings = {0};
    module_free(document_load(request->document, source, &findings));
    Loc start = must_stay(request) ? source->size : 0;
    for (uint32_t i = 0; i < findings.list.count; i++) {
        const Diagnostic *finding = &findings.list.items[i];
        bool is_unreadable = finding->rule == RULE_SYNTAX || finding->rule == RULE_ENCODING;
        if (!is_unreadable || finding->at.loc < start || start == source->size)
            continue;
        format_stretch(request, (Range){start, line_start(source, finding->at.loc)}, edits);
        start = resumption(outline, source, finding->at.loc);
    }
    format_stretch(request, (Range){start, source->size}, edits);
    diagnostics_free(&findings);
    return edits;
}

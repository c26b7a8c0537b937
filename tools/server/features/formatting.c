/* Formats as `llvet fmt` does, with one edit for each line that changes. The formatter needs text
 * that parses, so the text from a syntax error to the end of its entity is left unchanged. */
#include "tools/server/features/features.h"

#include "tools/check/checker.h"
#include "tools/check/directives.h"
#include "tools/fmt/layout.h"
#include "tools/passes/recognize.h"

static Loc line_start(const Source *source, Loc loc) {
    const char *end_before = system_memrchr(source->bytes, '\n', loc);
    return end_before ? (Loc)(end_before - source->bytes) + 1 : 0;
}

/* Returns whether the lexer finds only tokens, blanks and comments. */
static bool lexes_cleanly(const Source *source) {
    Lexer lexer = lexer_start(source, 0);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        if (token.kind == TOKEN_INVALID)
            return false;
    for (size_t i = 0; i < LEX_ERROR_COUNT; i++)
        if (lexer.skipped[i])
            return false;
    return true;
}

static bool has_same_tokens(const Source *a, const Source *b) {
    TokenCursor in_a = cursor_start_tolerant(a, 0), in_b = cursor_start_tolerant(b, 0);
    for (; in_a.current.token.kind == in_b.current.token.kind;
         cursor_advance(&in_a), cursor_advance(&in_b)) {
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

/* Removes and returns the first line, including its line ending. */
static Text take_line(Text *rest) {
    const char *end = memchr(rest->bytes, '\n', rest->size);
    Text line = {rest->bytes, end ? (size_t)(end - rest->bytes) + 1 : rest->size};
    *rest = text_drop(*rest, line.size);
    return line;
}

static void add_line_edits(Request *request, Range range, Text tidy, json_t *edits) {
    for (Text rest = range_text(request->source, range); rest.size;) {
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

static void format_range(Request *request, Range range, json_t *edits) {
    if (range.start >= range.end)
        return;
    Source part = source_from_text("", range_text(request->source, range));
    if (lexes_cleanly(&part)) {
        Buffer text = {0};
        layout_tidy(&part, &text);
        Source tidy = source_from_buffer("", text);
        if (text.size <= SOURCE_SIZE_LIMIT && has_same_tokens(&part, &tidy))
            add_line_edits(request, range, source_whole(&tidy), edits);
        source_free(&tidy);
    }
    source_free(&part);
}

/* Returns the start of the first line after `loc` that begins an entity, or the end of the text. */
static Loc next_entity_line(const Outline *outline, const Source *source, Loc loc) {
    const Entity *end = outline->items + outline->count;
    for (const Entity *next = outline_at(outline, loc) + 1; next < end; next++) {
        Loc after = MAX(next[-1].end, loc);
        const char *line_end =
            after < next->start ? system_memrchr(source->bytes + after, '\n', next->start - after)
                                : NULL;
        if (line_end)
            return (Loc)(line_end - source->bytes) + 1;
    }
    return source->size;
}

static void format_around_errors(Request *request, const Diagnostics *diagnostics, json_t *edits) {
    const Source *source = request->source;
    const Outline *outline = document_outline(request->document);
    Loc start = 0;
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *diagnostic = &diagnostics->list.items[i];
        bool is_unreadable = diagnostic->rule == RULE_SYNTAX || diagnostic->rule == RULE_ENCODING;
        if (!is_unreadable || diagnostic->at.loc < start || start == source->size)
            continue;
        format_range(request, (Range){start, line_start(source, diagnostic->at.loc)}, edits);
        start = next_entity_line(outline, source, diagnostic->at.loc);
    }
    format_range(request, (Range){start, source->size}, edits);
}

/* Formats `part`, which starts at `start` in the document. Returns its parse diagnostics. */
static Diagnostics format_module(Request *request, const Source *part, Loc start, bool is_dump,
                                 json_t *edits) {
    const Settings *settings = &request->document->settings;
    LoadOptions options = load_options_for(settings, STAGE_PARSE, settings->jobs);
    options.parse.is_fragment = is_dump;
    Diagnostics diagnostics = {0};
    module_free(load_source(settings, part, &options, LAYOUT_AS_WRITTEN, &diagnostics));
    if (!diagnostics_count(&diagnostics, SEVERITY_ERROR)) {
        Buffer tidy = {0};
        layout_tidy(part, &tidy);
        Loc end = is_dump ? request->source->size : start + part->size;
        add_line_edits(request, (Range){start, end}, buffer_text(&tidy), edits);
        buffer_free(&tidy);
    }
    return diagnostics;
}

static void format_lit_test(Request *request, const LitTest *test, json_t *edits) {
    Loc done = 0;
    for (uint32_t i = 0; i < test->readings.count; i++) {
        const Variant *variant = test->readings.items[i].variant;
        if (!lit_may_format(test, variant, done))
            continue;
        Diagnostics diagnostics =
            format_module(request, &variant->source, variant->start, false, edits);
        if (!diagnostics_count(&diagnostics, SEVERITY_ERROR))
            done = variant->start + variant->source.size;
        diagnostics_free(&diagnostics);
    }
}

/* A file whose comments expect all of its errors is wrong on purpose, and stays as it is. */
static void format_file(Request *request, json_t *edits) {
    Source copy = source_from_text(request->source->name, source_whole(request->source));
    bool is_dump = recognize_dump(&copy);
    Diagnostics diagnostics = format_module(request, &copy, 0, is_dump, edits);
    source_free(&copy);
    directives_drop_expected(request->source, &diagnostics);
    if (diagnostics_count(&diagnostics, SEVERITY_ERROR)) {
        diagnostics_free(&diagnostics);
        diagnostics = (Diagnostics){0};
        module_free(document_load(request->document, request->source, &diagnostics));
        format_around_errors(request, &diagnostics, edits);
    }
    diagnostics_free(&diagnostics);
}

json_t *handle_formatting(Request *request) {
    json_t *edits = json_array();
    document_diagnostics(request->document); /* This reads the settings. */
    bool is_lit = request->document->settings.has[OPTION_LIT];
    LitTest test =
        is_lit ? lit_read(request->source, request->document->settings.release) : (LitTest){0};
    if (test.readings.count || test.why_skipped)
        format_lit_test(request, &test, edits);
    else
        format_file(request, edits);
    lit_free(&test);
    return edits;
}

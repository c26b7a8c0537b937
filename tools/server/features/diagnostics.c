/* Converts diagnostics to the protocol's form, and their fixes to code actions. */
#include "tools/server/features/features.h"

#define QUICK_FIX "quickfix"

enum { DIAGNOSTIC_ERROR = 1, DIAGNOSTIC_WARNING = 2 };

static json_t *json_diagnostic(const ClientCapabilities *client, Document *document,
                               const Diagnostic *diagnostic) {
    Buffer message = {0};
    buffer_add(&message, diagnostic->message);
    json_t *notes =
        diagnostic->notes.count && client->takes_related_information ? json_array() : NULL;
    for (uint32_t i = 0; i < diagnostic->notes.count; i++) {
        const Note *note = &diagnostic->notes.items[i];
        if (notes)
            json_array_append_new(notes,
                                  json_pack("{soso}", "location",
                                            json_location(document, range_as_json(note->at)),
                                            "message", json_from_text(text_of(note->message))));
        else
            buffer_format(&message, "\nline %u: %s",
                          text_buffer_line_of(&document->buffer, note->at.loc) + 1, note->message);
    }
    if (diagnostic->help)
        buffer_format(&message, "\nhelp: %s", diagnostic->help);
    json_t *result = json_pack(
        "{sosisssssoso*}", "range", json_range(document, range_as_json(diagnostic->at)), "severity",
        diagnostic->severity == SEVERITY_ERROR ? DIAGNOSTIC_ERROR : DIAGNOSTIC_WARNING, "code",
        rule_name(diagnostic->rule), "source", "llvet", "message",
        json_from_text(buffer_text(&message)), "relatedInformation", notes);
    buffer_free(&message);
    return result;
}

json_t *list_diagnostics(const ClientCapabilities *client, Document *document) {
    if (document->is_out_of_sync) {
        document_source(document);
        return json_pack("[{sosissss}]", "range", json_range(document, (Range){0, 0}), "severity",
                         DIAGNOSTIC_WARNING, "source", "llvet", "message", OUT_OF_SYNC_MESSAGE);
    }
    const Diagnostics *diagnostics = document_diagnostics(document);
    json_t *list = json_array();
    uint32_t errors = 0, most = document->settings.max_errors;
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *diagnostic = &diagnostics->list.items[i];
        bool is_over_limit = diagnostic->severity == SEVERITY_ERROR && most && ++errors > most;
        if (!is_over_limit)
            json_array_append_new(list, json_diagnostic(client, document, diagnostic));
    }
    return list;
}

static json_t *json_action(Request *request, const Diagnostic *diagnostic, Text title,
                           json_t *edits, bool is_preferred) {
    const ClientCapabilities *client = request->client;
    return json_pack("{soss*s[o]so*so}", "title", json_from_text(title), "kind",
                     client->takes_quick_fix_kind ? QUICK_FIX : NULL, "diagnostics",
                     json_diagnostic(client, request->document, diagnostic), "isPreferred",
                     client->takes_is_preferred ? json_boolean(is_preferred) : NULL, "edit",
                     json_workspace_edit(request, edits));
}

static json_t *fix_action(Request *request, const Diagnostic *diagnostic, const Fix *fix) {
    json_t *edits = json_array();
    for (uint32_t i = 0; i < fix->edits.count; i++) {
        const TextEdit *edit = &fix->edits.items[i];
        json_array_append_new(edits, json_text_edit(request->document, range_as_json(edit->at),
                                                    text_of(edit->text ? edit->text : "")));
    }
    return json_action(request, diagnostic, text_of(fix->title), edits, !fix->is_guess);
}

/* Returns whether a comment can start at `loc`. It cannot inside a string that spans lines. The
 * cursor starts zeroed, and only moves forward, as the places do. */
static bool lies_between_tokens(Request *request, TokenCursor *at, Loc loc) {
    const Entity *entity = outline_at(document_outline(request->document), loc);
    if (!at->lexer.source || at->current.token.loc < entity->start)
        *at = cursor_start_tolerant(request->source, entity->start);
    while (at->current.token.kind != TOKEN_END && at->current.end <= loc)
        cursor_advance(at);
    return at->current.token.loc >= loc;
}

static json_t *comment_action(Request *request, const Diagnostic *diagnostic, Loc at,
                              const char *where, Text comment) {
    Buffer title = {0};
    buffer_format(&title, "ignore this warning (%s) %s", rule_name(diagnostic->rule), where);
    json_t *edits = json_pack("[o]", json_text_edit(request->document, (Range){at, at}, comment));
    json_t *action = json_action(request, diagnostic, buffer_text(&title), edits, false);
    buffer_free(&title);
    return action;
}

/* Both comments go at the end of a line, so that no line number changes. */
static void add_ignoring_actions(Request *request, const Diagnostic *diagnostic,
                                 TokenCursor *cursor, json_t *actions) {
    static const struct {
        const char *verb, *where;
    } ways[] = {{"ignore", "on this line"}, {"ignore-file", "in the whole file"}};
    const TextBuffer *buffer = &request->document->buffer;
    Loc end = text_buffer_line(buffer, text_buffer_line_of(buffer, diagnostic->at.loc)).end;
    if (!lies_between_tokens(request, cursor, end))
        return;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Buffer comment = {0};
        buffer_format(&comment, " ; llvet: %s[%s]", ways[i].verb, rule_name(diagnostic->rule));
        json_array_append_new(actions, comment_action(request, diagnostic, end, ways[i].where,
                                                      buffer_text(&comment)));
        buffer_free(&comment);
    }
}

/* The range is widened to whole lines, so that the cursor need not be on the mistake. */
json_t *handle_code_action(Request *request) {
    json_t *actions = json_array();
    const json_t *only = json_at(request->params, "context.only");
    if (!request->client->takes_code_actions ||
        (json_array_size(only) && !json_array_has(only, QUICK_FIX) && !json_array_has(only, "")))
        return actions;
    const Diagnostics *diagnostics = document_diagnostics(request->document);
    const TextBuffer *buffer = &request->document->buffer;
    TokenCursor cursor = {0};
    Range asked = request->range;
    Loc last = asked.end > asked.start ? asked.end - 1 : asked.end;
    Range lines = {text_buffer_line(buffer, text_buffer_line_of(buffer, asked.start)).start,
                   text_buffer_line(buffer, text_buffer_line_of(buffer, last)).end};
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *diagnostic = &diagnostics->list.items[i];
        if (diagnostic->at.end < lines.start || diagnostic->at.loc > lines.end)
            continue;
        for (uint32_t k = 0; k < diagnostic->fixes.count; k++)
            json_array_append_new(actions,
                                  fix_action(request, diagnostic, &diagnostic->fixes.items[k]));
        if (diagnostic->severity == SEVERITY_WARNING)
            add_ignoring_actions(request, diagnostic, &cursor, actions);
    }
    return actions;
}

/* Findings as diagnostics, and their fixes as code actions. */
#include "tools/server/features/features.h"

#include "tools/server/text/lexemes.h"

#define QUICK_FIX "quickfix"

enum { DIAGNOSTIC_ERROR = 1, DIAGNOSTIC_WARNING = 2 };

static json_t *json_diagnostic(Document *document, const Diagnostic *finding) {
    Buffer message = {0};
    buffer_add(&message, finding->message);
    if (finding->help)
        buffer_format(&message, "\nhelp: %s", finding->help);
    json_t *notes = finding->notes.count ? json_array() : NULL;
    for (uint32_t i = 0; i < finding->notes.count; i++) {
        const Note *note = &finding->notes.items[i];
        json_array_append_new(notes, json_pack("{soso}", "location",
                                               json_location(document, place_as_range(note->at)),
                                               "message", json_from_text(text_of(note->message))));
    }
    json_t *diagnostic = json_pack(
        "{sosisssssoso*}", "range", json_range(document, place_as_range(finding->at)), "severity",
        finding->severity == SEVERITY_ERROR ? DIAGNOSTIC_ERROR : DIAGNOSTIC_WARNING, "code",
        rule_name(finding->rule), "source", "llvet", "message",
        json_from_text(buffer_text(&message)), "relatedInformation", notes);
    buffer_free(&message);
    return diagnostic;
}

json_t *list_diagnostics(Document *document) {
    const Diagnostics *findings = document_findings(document);
    json_t *diagnostics = json_array();
    uint32_t errors = 0, most = document->settings.max_errors;
    for (uint32_t i = 0; i < findings->list.count; i++) {
        const Diagnostic *finding = &findings->list.items[i];
        bool is_cut = finding->severity == SEVERITY_ERROR && most && ++errors > most;
        if (!is_cut)
            json_array_append_new(diagnostics, json_diagnostic(document, finding));
    }
    return diagnostics;
}

static json_t *json_action(Request *request, const Diagnostic *finding, Text title, json_t *edits,
                           bool is_preferred) {
    return json_pack("{sosss[o]sbso}", "title", json_from_text(title), "kind", QUICK_FIX,
                     "diagnostics", json_diagnostic(request->document, finding), "isPreferred",
                     is_preferred, "edit", json_workspace_edit(request, edits));
}

static json_t *fix_action(Request *request, const Diagnostic *finding, const Fix *fix) {
    json_t *edits = json_array();
    for (uint32_t i = 0; i < fix->edits.count; i++) {
        const TextEdit *edit = &fix->edits.items[i];
        json_array_append_new(edits, json_text_edit(request->document, place_as_range(edit->at),
                                                    text_of(edit->text ? edit->text : "")));
    }
    return json_action(request, finding, text_of(fix->title), edits, !fix->is_guess);
}

/* Whether a comment can start at `loc`, which is not so within a string that spans lines. */
static bool lies_between_tokens(Request *request, Loc loc) {
    const Entity *entity = outline_at(document_outline(request->document), loc);
    Lexemes at = lexemes_start(request->source, entity->start);
    while (at.current.token.kind != TOKEN_END && at.current.end <= loc)
        lexemes_advance(&at);
    return at.current.token.loc >= loc;
}

static json_t *comment_action(Request *request, const Diagnostic *finding, Loc at,
                              const char *where, Text comment) {
    Buffer title = {0};
    buffer_format(&title, "ignore this warning (%s) %s", rule_name(finding->rule), where);
    json_t *edits = json_pack("[o]", json_text_edit(request->document, (Range){at, at}, comment));
    json_t *action = json_action(request, finding, buffer_text(&title), edits, false);
    buffer_free(&title);
    return action;
}

/* Both comments go at the end of a line, where they move no other line. */
static void add_ignoring_actions(Request *request, const Diagnostic *finding, json_t *actions) {
    static const struct {
        const char *verb, *where;
    } ways[] = {{"ignore", "on this line"}, {"ignore-file", "in the whole file"}};
    const Sheet *sheet = &request->document->sheet;
    Loc end = sheet_line(sheet, sheet_line_of(sheet, finding->at.loc)).end;
    if (!lies_between_tokens(request, end))
        return;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Buffer comment = {0};
        buffer_format(&comment, " ; llvet: %s[%s]", ways[i].verb, rule_name(finding->rule));
        json_array_append_new(
            actions, comment_action(request, finding, end, ways[i].where, buffer_text(&comment)));
        buffer_free(&comment);
    }
}

static bool wants_quick_fixes(const json_t *only) {
    for (size_t i = 0; i < json_array_size(only); i++)
        if (json_is_word(json_array_get(only, i), QUICK_FIX))
            return true;
    return !json_array_size(only);
}

/* It answers for whole lines, so that the cursor need not stand on the mistake. */
json_t *answer_code_action(Request *request) {
    json_t *actions = json_array();
    if (!wants_quick_fixes(json_at(request->params, "context.only")))
        return actions;
    const Diagnostics *findings = document_findings(request->document);
    const Sheet *sheet = &request->document->sheet;
    Range asked = request->range;
    Loc last = asked.end > asked.start ? asked.end - 1 : asked.end;
    Range lines = {sheet_line(sheet, sheet_line_of(sheet, asked.start)).start,
                   sheet_line(sheet, sheet_line_of(sheet, last)).end};
    for (uint32_t i = 0; i < findings->list.count; i++) {
        const Diagnostic *finding = &findings->list.items[i];
        if (finding->at.end < lines.start || finding->at.loc > lines.end)
            continue;
        for (uint32_t k = 0; k < finding->fixes.count; k++)
            json_array_append_new(actions, fix_action(request, finding, &finding->fixes.items[k]));
        if (finding->severity == SEVERITY_WARNING)
            add_ignoring_actions(request, finding, actions);
    }
    return actions;
}

/* Writes the document of --format=json. Its fields are a promise: add, but never change. */
#include "tools/report/formats/json.h"

#include "ir/compare/compare.h"
#include "tools/report/terminal.h"

json_t *json_from_text(Text text) {
    Buffer valid = {0};
    add_readable(&valid, text, ESCAPE_INVALID);
    json_t *string = json_stringn(buffer_string(&valid), valid.size);
    buffer_free(&valid);
    return string;
}

json_t *json_name(const Module *m, Name name) {
    Buffer text = {0};
    name_spell(&text, m, name);
    json_t *string = json_from_text(buffer_text(&text));
    buffer_free(&text);
    return string;
}

void json_append(Buffer *out, json_t *value, size_t flags) {
    char *text = json_dumps(value, flags | JSON_ENSURE_ASCII);
    if (!text)
        memory_exhausted();
    buffer_add(out, text);
    free(text);
    json_decref(value);
}

static json_t *string_or_null(const char *string) {
    return string ? json_from_text(text_of(string)) : json_null();
}

static json_t *json_note(const Presenter *presenter, const Note *note) {
    Position at = presenter_position(presenter, note->at.loc);
    return json_pack("{sIsIso}", "line", (json_int_t)at.line, "column", (json_int_t)at.column,
                     "message", string_or_null(note->message));
}

static json_t *json_edit(const Presenter *presenter, const TextEdit *edit) {
    Position start = presenter_position(presenter, edit->at.loc),
             end = presenter_position(presenter, edit->at.end);
    return json_pack("{sIsIsIsIso}", "line", (json_int_t)start.line, "column",
                     (json_int_t)start.column, "end_line", (json_int_t)end.line, "end_column",
                     (json_int_t)end.column, "text", string_or_null(edit->text));
}

static json_t *json_fix(const Presenter *presenter, const Fix *fix) {
    json_t *edits = json_array();
    for (uint32_t i = 0; i < fix->edits.count; i++)
        json_array_append_new(edits, json_edit(presenter, &fix->edits.items[i]));
    return json_pack("{sosbso}", "title", string_or_null(fix->title), "guess", fix->is_guess,
                     "edits", edits);
}

static json_t *json_source(const ProgramOrigin *origin) {
    if (!origin->file)
        return json_null();
    return json_pack("{sosIsI}", "file", string_or_null(origin->file), "line",
                     (json_int_t)origin->line, "column", (json_int_t)origin->column);
}

json_t *diagnostic_to_json(const Presenter *presenter, const Diagnostic *diagnostic) {
    Position at = presenter_position(presenter, diagnostic->at.loc);
    json_int_t end_column = (json_int_t)at.column + presenter_extent(presenter, diagnostic->at);
    json_t *notes = json_array(), *fixes = json_array();
    for (uint32_t i = 0; i < diagnostic->notes.count; i++)
        json_array_append_new(notes, json_note(presenter, &diagnostic->notes.items[i]));
    for (uint32_t i = 0; i < diagnostic->fixes.count; i++)
        json_array_append_new(fixes, json_fix(presenter, &diagnostic->fixes.items[i]));
    return json_pack("{sosIsIsIsssssosososososo}", "file", string_or_null(presenter->source->name),
                     "line", (json_int_t)at.line, "column", (json_int_t)at.column, "end_column",
                     end_column, "severity", severity_name(diagnostic->severity), "rule",
                     rule_name(diagnostic->rule), "message", string_or_null(diagnostic->message),
                     "help", string_or_null(diagnostic->help), "notes", notes, "fixes", fixes,
                     "function", string_or_null(diagnostic->origin.function), "source",
                     json_source(&diagnostic->origin));
}

void json_add_opening(Buffer *out) {
    buffer_add(out, "{\"version\": 1, \"findings\": [");
}

static json_t *json_statistics(const Totals *total) {
    Rule rules[RULE_COUNT];
    uint32_t count = totals_rank_rules(total, rules);
    json_t *rows = json_array();
    for (uint32_t i = 0; i < count; i++) {
        RuleCount found = total->by_rule[rules[i]];
        json_array_append_new(rows, json_pack("{sssIsssI}", "rule", rule_name(rules[i]), "count",
                                              (json_int_t)found.errors + found.warnings, "severity",
                                              found.errors ? "error" : "warning", "fixable",
                                              (json_int_t)found.fixable));
    }
    return rows;
}

static json_t *json_notices(const Notices *notices) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < notices->count; i++)
        json_array_append_new(list,
                              json_pack("{soso}", "file", string_or_null(notices->items[i].file),
                                        "message", string_or_null(notices->items[i].message)));
    return list;
}

void json_add_closing(Buffer *out, const Totals *total) {
    buffer_format(out, "\n], \"files\": %u, \"errors\": %u, \"warnings\": %u, \"skipped\": %u",
                  total->files, total->errors, total->warnings, total->skipped);
    buffer_format(out, ", \"fixed\": %u, \"notices\": ", total->fixed);
    json_append(out, json_notices(&total->notices), 0);
    if (total->has_statistics) {
        buffer_add(out, ",\n\"statistics\": ");
        json_append(out, json_statistics(total), 0);
    }
    buffer_add(out, "}\n");
}

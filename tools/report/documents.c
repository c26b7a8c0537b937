/* The formats that are one JSON document: json and sarif. docs/formats.md describes them. */
#include "tools/cli/output.h"
#include "tools/report/explanations.h"
#include "tools/report/formats.h"
#include "tools/report/terminal.h"

#include <ctype.h>

json_t *json_from_text(Text text) {
    Buffer valid = {0};
    add_readable(&valid, text, ESCAPE_INVALID);
    json_t *string = json_stringn(buffer_string(&valid), valid.size);
    buffer_free(&valid);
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

static json_t *json_entry(const Presenter *presenter, const Diagnostic *finding) {
    Position position = line_index_position(&presenter->lines, finding->at.loc);
    json_t *notes = json_array();
    for (uint32_t i = 0; i < finding->notes.count; i++) {
        Position at = line_index_position(&presenter->lines, finding->notes.items[i].at.loc);
        json_array_append_new(notes,
                              json_pack("{sIsIso}", "line", (json_int_t)at.line, "column",
                                        (json_int_t)at.column, "message",
                                        json_from_text(text_of(finding->notes.items[i].message))));
    }
    return json_pack(
        "{sosIsIsIsssssososo}", "file", json_from_text(text_of(presenter->source->name)), "line",
        (json_int_t)position.line, "column", (json_int_t)position.column, "end_column",
        (json_int_t)position.column + presenter_extent(presenter, finding->at), "severity",
        severity_name(finding->severity), "rule", rule_name(finding->rule), "message",
        json_from_text(text_of(finding->message)), "help",
        finding->help ? json_from_text(text_of(finding->help)) : json_null(), "notes", notes);
}

static json_t *uri_of(const char *path) {
    Buffer uri = {0};
    buffer_add(&uri, *path == '/' ? "file://" : "");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        buffer_format(&uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    json_t *string = json_string(buffer_string(&uri));
    buffer_free(&uri);
    return string;
}

/* SARIF counts columns in characters. On a line too long for that to be quick, it gets none. */
static json_t *sarif_location(const Presenter *presenter, Place place) {
    Loc loc = place.loc;
    enum { MOST_COUNTED = 1 << 16 };
    Position position = line_index_position(&presenter->lines, loc);
    json_t *region = json_pack("{sI}", "startLine", (json_int_t)position.line);
    if (position.column < MOST_COUNTED) {
        const char *at = presenter->source->bytes + loc;
        size_t start =
            1 + count_characters((Text){at - (position.column - 1), position.column - 1});
        size_t end = start + count_characters((Text){at, presenter_extent(presenter, place)});
        json_object_set_new(region, "startColumn", json_integer((json_int_t)start));
        json_object_set_new(region, "endColumn", json_integer((json_int_t)end));
    }
    return json_pack("{s{s{so}so}}", "physicalLocation", "artifactLocation", "uri",
                     uri_of(presenter->source->name), "region", region);
}

static json_t *sarif_message(const char *message, const char *help) {
    Buffer text = {0};
    buffer_format(&text, "%s%s%s", message, help ? "\nhelp: " : "", help ? help : "");
    json_t *object = json_pack("{so}", "text", json_from_text(buffer_text(&text)));
    buffer_free(&text);
    return object;
}

static json_t *sarif_entry(const Presenter *presenter, const Diagnostic *finding) {
    json_t *related = json_array();
    for (uint32_t i = 0; i < finding->notes.count; i++) {
        json_t *location = sarif_location(presenter, finding->notes.items[i].at);
        json_object_set_new(location, "id", json_integer(i));
        json_object_set_new(location, "message",
                            sarif_message(finding->notes.items[i].message, NULL));
        json_array_append_new(related, location);
    }
    return json_pack("{sssisssos[o]so}", "ruleId", rule_name(finding->rule), "ruleIndex",
                     finding->rule, "level", severity_name(finding->severity), "message",
                     sarif_message(finding->message, finding->help), "locations",
                     sarif_location(presenter, finding->at), "relatedLocations", related);
}

void document_add(Presenter *presenter, const Diagnostic *finding) {
    buffer_add(presenter->out, ",\n");
    json_append(presenter->out,
                (presenter->format == FORMAT_JSON ? json_entry : sarif_entry)(presenter, finding),
                0);
}

void document_open(Format format) {
    if (format == FORMAT_JSON) {
        write_stdout(TEXT("{\"version\": 1, \"findings\": ["));
        return;
    }
    json_t *rules = json_array();
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        json_array_append_new(rules,
                              json_pack("{sss{ss}s{ss}}", "id", rule_name(rule), "shortDescription",
                                        "text", rule_summary(rule), "defaultConfiguration", "level",
                                        severity_name(rule_severity(rule))));
    Buffer text = {0};
    buffer_add(&text, "{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", "
                      "\"version\": \"2.1.0\", \"runs\": [{\"tool\": ");
    json_append(&text,
                json_pack("{s{ssssso}}", "driver", "name", "llvet", "version", LLVET_VERSION,
                          "rules", rules),
                0);
    buffer_add(&text, ",\n\"columnKind\": \"unicodeCodePoints\", \"results\": [");
    write_stdout(buffer_text(&text));
    buffer_free(&text);
}

void document_close(Format format, uint32_t files, uint32_t errors, uint32_t warnings) {
    Buffer text = {0};
    if (format == FORMAT_JSON)
        buffer_format(&text, "\n], \"files\": %u, \"errors\": %u, \"warnings\": %u}\n", files,
                      errors, warnings);
    else
        buffer_add(&text, "\n]}]}\n");
    write_stdout(buffer_text(&text));
    buffer_free(&text);
}

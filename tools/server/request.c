/* Converts between offsets in a document and the protocol's JSON. */
#include "tools/server/request.h"

json_t *request_fail(Request *request, ErrorCode error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    request->error = error;
    buffer_format_list(&request->reason, format, arguments);
    va_end(arguments);
    return NULL;
}

static bool read_count(const json_t *value, uint32_t *count) {
    json_int_t number = json_integer_value(value);
    *count = (uint32_t)MIN(number, UINT32_MAX);
    return json_is_integer(value) && number >= 0;
}

static bool read_line_and_character(const json_t *value, TextPosition *position) {
    return read_count(json_object_get(value, "line"), &position->line) &&
           read_count(json_object_get(value, "character"), &position->column);
}

bool read_position(const json_t *value, const TextBuffer *buffer, TextPosition *position) {
    return read_line_and_character(value, position) &&
           position->line < text_buffer_line_count(buffer);
}

/* Some clients give the end of the text as the start of the line after the last. */
bool read_range(const json_t *range, const TextBuffer *buffer, TextPosition *start,
                TextPosition *end) {
    if (!read_line_and_character(json_object_get(range, "start"), start) ||
        !read_line_and_character(json_object_get(range, "end"), end))
        return false;
    uint32_t lines = text_buffer_line_count(buffer);
    bool starts_within = start->line < lines || (start->line == lines && !start->column);
    return starts_within &&
           (start->line == end->line ? start->column <= end->column : start->line < end->line);
}

bool read_text(const json_t *string, Text *text) {
    *text = (Text){json_string_value(string), json_string_length(string)};
    return text->bytes;
}

static json_t *json_position(Document *document, Loc loc) {
    TextPosition position = text_buffer_position(&document->buffer, loc);
    return json_pack("{sIsI}", "line", (json_int_t)position.line, "character",
                     (json_int_t)position.column);
}

json_t *json_range(Document *document, Range range) {
    json_t *start = json_position(document, range.start);
    return json_pack("{soso}", "start", start, "end", json_position(document, range.end));
}

json_t *json_location(Document *document, Range range) {
    return json_pack("{ssso}", "uri", document->uri, "range", json_range(document, range));
}

json_t *json_text_edit(Document *document, Range range, Text text) {
    return json_pack("{soso}", "range", json_range(document, range), "newText",
                     json_stringn_nocheck(text_address(text), text.size));
}

json_t *json_workspace_edit(const Request *request, json_t *edits) {
    const Document *document = request->document;
    if (!request->client->takes_versioned_edits)
        return json_pack("{s{so}}", "changes", document->uri, edits);
    return json_pack("{s[{s{sssI}so}]}", "documentChanges", "textDocument", "uri", document->uri,
                     "version", (json_int_t)document->version, "edits", edits);
}

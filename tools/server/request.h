/* What a handler gets with a request, and the protocol's JSON for positions and edits. */
#ifndef TOOLS_SERVER_REQUEST_H
#define TOOLS_SERVER_REQUEST_H

#include "tools/report/formats/json.h"
#include "tools/server/connection.h"
#include "tools/server/document.h"

#define OUT_OF_SYNC_MESSAGE                                                                        \
    "llvet has lost track of this document's text; save the document or open it again"

typedef struct {
    bool counts_bytes, nests_symbols, takes_versioned_edits, watches_files, prepares_rename;
    bool takes_related_information, takes_code_actions, takes_quick_fix_kind, takes_is_preferred;
    const char *markup_kind;                 /* for hovers, or NULL */
    uint32_t symbol_kinds, completion_kinds; /* bit N is set if it knows kind N */
} ClientCapabilities;

typedef struct {
    const ClientCapabilities *client;
    const json_t *params;
    Document *document;
    const Source *source;
    Range range; /* the request's position or range, or else the whole text */
    ErrorCode error;
    Buffer reason;
    Buffer result; /* JSON text, for a result that is too large to build as a tree */
} Request;

/* Makes the request fail. Returns NULL. */
json_t *request_fail(Request *request, ErrorCode error, const char *format, ...) PRINTF_LIKE(3);

/* Each returns false if the value is malformed, or starts outside the text. */
bool read_position(const json_t *value, const TextBuffer *buffer, TextPosition *position);
bool read_range(const json_t *range, const TextBuffer *buffer, TextPosition *start,
                TextPosition *end);
/* Returns false if the value is not a string. */
bool read_text(const json_t *string, Text *text);

json_t *json_range(Document *document, Range range);
json_t *json_location(Document *document, Range range);
json_t *json_text_edit(Document *document, Range range, Text text);
/* Takes ownership of `edits`, an array of text edits. */
json_t *json_workspace_edit(const Request *request, json_t *edits);

static inline Range range_as_json(SourceRange place) {
    return (Range){place.loc, place.end};
}

#endif

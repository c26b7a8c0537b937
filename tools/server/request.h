/* What a feature is given to answer a request, and the protocol's forms for places and edits. */
#ifndef TOOLS_SERVER_REQUEST_H
#define TOOLS_SERVER_REQUEST_H

#include "tools/report/formats/json.h"
#include "tools/server/document.h"
#include "tools/server/protocol/inbox.h"

/* What the client said that it understands. */
typedef struct {
    bool counts_bytes, reads_markdown, nests_symbols, takes_versioned_edits;
} Client;

typedef struct {
    const Client *client;
    const json_t *params;
    Document *document;
    const Source *source;
    Range range; /* what the request is about: a position, a range or the whole text */
    ErrorCode error;
    Buffer reason;
    Buffer result; /* as JSON text, from a feature whose result is too large for a tree */
} Request;

/* Makes the request fail. Returns NULL. */
json_t *request_fail(Request *request, ErrorCode error, const char *format, ...) PRINTF_LIKE(3);

/* Each returns false if the value is malformed, or starts outside the text. */
bool read_position(const json_t *position, const Sheet *sheet, Point *point);
bool read_range(const json_t *range, const Sheet *sheet, Point *start, Point *end);
/* Returns false if it is no string. */
bool read_text(const json_t *string, Text *text);

json_t *json_range(Document *document, Range range);
json_t *json_location(Document *document, Range range);
json_t *json_text_edit(Document *document, Range range, Text text);
/* Takes over an array of text edits. */
json_t *json_workspace_edit(const Request *request, json_t *edits);

static inline Range place_as_range(Place place) {
    return (Range){place.loc, place.end};
}

#endif

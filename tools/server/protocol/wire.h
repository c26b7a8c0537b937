/* The base protocol: JSON messages behind a Content-Length header, on standard input and output. */
#ifndef TOOLS_SERVER_PROTOCOL_WIRE_H
#define TOOLS_SERVER_PROTOCOL_WIRE_H

#include "ir/support/text.h"

#include <jansson.h>

enum { MESSAGE_SIZE_LIMIT = 256 << 20 };

typedef enum {
    ERROR_NONE,
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_METHOD_NOT_FOUND = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_CANCELLED = -32800,
    ERROR_REQUEST_FAILED = -32803,
} ErrorCode;

/* A zeroed wire is ready for use. */
typedef struct {
    Buffer input;
    size_t taken;      /* the bytes of `input` that are dealt with */
    uint64_t skipping; /* what is still to come of a message over the limit */
    bool is_lost;      /* a bad header has been reported, and no good one has followed */
    bool has_ended;    /* the input has, or the output has failed */
} Wire;

/* The next message, or NULL if none has arrived whole. If `waits`, NULL means the end of the input.
 * What is no JSON message is answered with an error here, and passed over. */
json_t *wire_receive(Wire *wire, bool waits);
void wire_free(Wire *wire);

/* `result` is JSON text. */
void wire_respond(Wire *wire, json_t *id, Text result);
/* `id` may be NULL. */
void wire_refuse(Wire *wire, json_t *id, ErrorCode code, const char *reason);
/* Releases `params`. */
void wire_notify(Wire *wire, const char *method, json_t *params);
/* Shows the user an error that answers no request. */
void wire_complain(Wire *wire, Text message);

/* Appends any JSON value, and releases it. */
void add_json(Buffer *out, json_t *value);

#endif

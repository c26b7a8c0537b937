/* The base protocol: JSON-RPC messages with a Content-Length header, on standard input and output.
 * Messages are read ahead into a queue, so that the server can skip a cancelled request, and need
 * not publish diagnostics for a text that has already changed again. */
#ifndef TOOLS_SERVER_CONNECTION_H
#define TOOLS_SERVER_CONNECTION_H

#include "ir/support/text.h"
#include "ir/support/vector.h"

#include <jansson.h>

/* A message that cannot be read gets an error response, and this notification takes its place. */
#define LOST_MESSAGE "$/llvet/lostMessage"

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

/* A zeroed connection is ready for use. */
typedef struct {
    Buffer input;
    size_t consumed;   /* the bytes of `input` that have been handled */
    uint64_t skipping; /* the remaining bytes of a message that is too large */
    bool in_garbage;   /* a bad header was reported, and no good one has followed */
    bool has_dropped;  /* a LOST_MESSAGE is due */
    bool has_ended;    /* the input has ended, or the output has failed */
    VECTOR(json_t *) queue;
} Connection;

/* Waits for the next message. Returns NULL at the end of the input. */
json_t *connection_receive(Connection *connection);
bool connection_is_idle(Connection *connection);
/* These tell whether a queued message cancels the request, or changes the document. */
bool connection_has_cancellation(Connection *connection, const json_t *id);
bool connection_has_change(Connection *connection, const char *uri);
void connection_free(Connection *connection);

/* `result` is JSON text. The `id` of an error may be NULL. */
void send_result(Connection *connection, json_t *id, Text result);
void send_error(Connection *connection, json_t *id, ErrorCode code, const char *reason);
/* These release `params`. The server does not wait for the response to its request. */
void send_request(Connection *connection, const char *id, const char *method, json_t *params);
void send_notification(Connection *connection, const char *method, json_t *params);
void send_show_message(Connection *connection, Text message);

/* Follows a path of keys such as "params.id", or returns NULL. All three accept a NULL value. */
json_t *json_at(const json_t *value, const char *path);
bool json_string_is(const json_t *value, const char *word);
bool json_array_has(const json_t *array, const char *word);

#endif

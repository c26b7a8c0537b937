/* Splits standard input into messages, recovers after a malformed one, and frames the output. */
#include "tools/server/connection.h"

#include "ir/system/system.h"
#include "tools/report/formats/json.h"
#include "tools/server/surrogates.h"

#include <strings.h>

#define MESSAGE_SIZE_LIMIT (256 << 20)
#define HEADER_END "\r\n\r\n"
#define LENGTH_FIELD "Content-Length:"

enum { HEADER_SIZE_LIMIT = 4096, READ_STEP = 64 * 1024, MAX_QUEUED = 1024 };

/* Sends the members of `head`, which it releases, and then `key` with the JSON text `value`. */
static void send_message(Connection *connection, json_t *head, const char *key, Text value) {
    Buffer body = {0}, message = {0};
    json_object_set_new(head, "jsonrpc", json_string("2.0"));
    append_json(&body, head);
    body.size -= strlen("}");
    buffer_format(&body, ",\"%s\":", key);
    buffer_format(&message, LENGTH_FIELD " %zu" HEADER_END, body.size + value.size + strlen("}"));
    buffer_add_text(&message, buffer_text(&body));
    buffer_add_text(&message, value);
    buffer_add(&message, "}");
    if (system_write(STANDARD_OUTPUT, buffer_text(&message)))
        connection->has_ended = true;
    buffer_free(&body);
    buffer_free(&message);
}

static void send_value(Connection *connection, json_t *head, const char *key, json_t *value) {
    Buffer text = {0};
    append_json(&text, value);
    send_message(connection, head, key, buffer_text(&text));
    buffer_free(&text);
}

void send_result(Connection *connection, json_t *id, Text result) {
    send_message(connection, json_pack("{sO}", "id", id), "result", result);
}

void send_error(Connection *connection, json_t *id, ErrorCode code, const char *reason) {
    send_value(connection, json_pack("{sO?}", "id", id), "error",
               json_pack("{siso}", "code", code, "message", json_from_text(text_of(reason))));
}

void send_request(Connection *connection, const char *id, const char *method, json_t *params) {
    send_value(connection, json_pack("{ssss}", "id", id, "method", method), "params", params);
}

void send_notification(Connection *connection, const char *method, json_t *params) {
    send_value(connection, json_pack("{ss}", "method", method), "params", params);
}

void send_show_message(Connection *connection, Text message) {
    enum { MESSAGE_TYPE_ERROR = 1 };
    send_notification(
        connection, "window/showMessage",
        json_pack("{siso}", "type", MESSAGE_TYPE_ERROR, "message", json_from_text(message)));
}

static Text unread(const Connection *connection) {
    return text_drop(buffer_text(&connection->input), connection->consumed);
}

static bool read_more(Connection *connection, bool waits) {
    if (connection->consumed) {
        Buffer rest = {0};
        buffer_add_text(&rest, unread(connection));
        buffer_free(&connection->input);
        connection->input = rest;
        connection->consumed = 0;
    }
    if (connection->has_ended || (!waits && !system_can_read(STANDARD_INPUT)))
        return false;
    ptrdiff_t got =
        system_read(STANDARD_INPUT, buffer_reserve(&connection->input, READ_STEP), READ_STEP);
    connection->input.size += (size_t)MAX(got, 0);
    connection->has_ended = got <= 0;
    return got > 0;
}

static bool starts_with_field(Text text, const char *field) {
    return text.size >= strlen(field) && strncasecmp(text.bytes, field, strlen(field)) == 0;
}

/* The field may start anywhere, because the body of a bad message may come right before it. */
static bool find_length(Text header, uint64_t *length) {
    for (; header.size; header = text_drop(header, 1)) {
        if (starts_with_field(header, LENGTH_FIELD)) {
            Text rest = text_drop(header, strlen(LENGTH_FIELD));
            return text_to_number(text_trim(text_split(&rest, '\n')), UINT64_MAX, length);
        }
    }
    return false;
}

static void skip_garbage(Connection *connection, size_t dropped) {
    if (!connection->in_garbage)
        send_error(connection, NULL, ERROR_PARSE, "expected a header with a Content-Length");
    connection->in_garbage = connection->has_dropped = true;
    connection->consumed += dropped;
}

static void skip_large_message(Connection *connection, uint64_t length) {
    Buffer reason = {0};
    buffer_format(&reason, "this message is larger than the limit of %d bytes", MESSAGE_SIZE_LIMIT);
    send_error(connection, NULL, ERROR_INVALID_REQUEST, buffer_string(&reason));
    buffer_free(&reason);
    connection->skipping = length;
    connection->has_dropped = true;
}

/* Returns false if it needs more input. Otherwise it has made progress, and may set `message`. */
static bool parse_input(Connection *connection, json_t **message) {
    Text rest = unread(connection);
    if (connection->skipping) {
        size_t skipped = MIN(connection->skipping, rest.size);
        connection->consumed += skipped;
        connection->skipping -= skipped;
        return skipped;
    }
    const char *end = system_memmem(rest.bytes, MIN(rest.size, HEADER_SIZE_LIMIT), HEADER_END,
                                    strlen(HEADER_END));
    if (!end) {
        if (rest.size >= HEADER_SIZE_LIMIT)
            skip_garbage(connection, HEADER_SIZE_LIMIT / 2);
        return rest.size >= HEADER_SIZE_LIMIT;
    }
    Text header = {rest.bytes, (size_t)(end - rest.bytes) + strlen(HEADER_END)};
    uint64_t length;
    if (!find_length(header, &length)) {
        skip_garbage(connection, header.size);
        return true;
    }
    if (length <= MESSAGE_SIZE_LIMIT && rest.size - header.size < length)
        return false;
    if (!connection->in_garbage && memchr(header.bytes, '{', header.size)) {
        skip_garbage(connection, 0); /* A body without a header came first. */
        return true;
    }
    connection->in_garbage = false;
    connection->consumed += header.size;
    if (length > MESSAGE_SIZE_LIMIT) {
        skip_large_message(connection, length);
        return true;
    }
    json_error_t error;
    *message = parse_json((Text){rest.bytes + header.size, length}, &error);
    if (!*message)
        send_error(connection, NULL, ERROR_PARSE, error.text);
    connection->has_dropped = !*message;
    connection->consumed += length;
    return true;
}

/* Returns NULL if no whole message has arrived or, if `waits`, at the end of the input. */
static json_t *read_message(Connection *connection, bool waits) {
    json_t *message = NULL;
    while (!message && !connection->has_dropped &&
           (parse_input(connection, &message) || read_more(connection, waits)))
        continue;
    if (connection->has_dropped)
        message = json_pack("{ssss}", "jsonrpc", "2.0", "method", LOST_MESSAGE);
    connection->has_dropped = false;
    return message;
}

json_t *json_at(const json_t *value, const char *path) {
    json_t *found = NULL;
    for (Text rest = text_of(path); rest.bytes; value = found) {
        Text key = text_split(&rest, '.');
        found = json_object_getn(value, key.bytes, key.size);
    }
    return found;
}

bool json_string_is(const json_t *value, const char *word) {
    return json_is_string(value) &&
           text_is((Text){json_string_value(value), json_string_length(value)}, word);
}

bool json_array_has(const json_t *array, const char *word) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_string_is(json_array_get(array, i), word))
            return true;
    return false;
}

static void read_ahead(Connection *connection) {
    while (connection->queue.count < MAX_QUEUED) {
        json_t *message = read_message(connection, false);
        if (!message)
            return;
        vector_push(&connection->queue, message);
    }
}

json_t *connection_receive(Connection *connection) {
    if (!connection->queue.count)
        return read_message(connection, true);
    json_t **waiting = connection->queue.items, *first = waiting[0];
    memmove(waiting, waiting + 1, --connection->queue.count * sizeof(json_t *));
    return first;
}

bool connection_is_idle(Connection *connection) {
    read_ahead(connection);
    return !connection->queue.count;
}

static bool queue_contains(Connection *connection, const char *method, const char *path,
                           const json_t *value) {
    read_ahead(connection);
    for (uint32_t i = 0; i < connection->queue.count; i++) {
        const json_t *message = connection->queue.items[i];
        if (json_string_is(json_object_get(message, "method"), method) &&
            json_equal(json_at(message, path), value))
            return true;
    }
    return false;
}

bool connection_has_cancellation(Connection *connection, const json_t *id) {
    return queue_contains(connection, "$/cancelRequest", "params.id", id);
}

bool connection_has_change(Connection *connection, const char *uri) {
    json_t *value = json_string(uri);
    bool changes =
        queue_contains(connection, "textDocument/didChange", "params.textDocument.uri", value);
    json_decref(value);
    return changes;
}

void connection_free(Connection *connection) {
    while (connection->queue.count)
        json_decref(vector_pop(&connection->queue));
    vector_free(&connection->queue);
    buffer_free(&connection->input);
}

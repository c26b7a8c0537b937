/* Cuts standard input into messages, finding its way back after a bad one, and frames the output.
 */
#include "tools/server/protocol/wire.h"

#include "tools/report/formats/json.h"

#include <errno.h>
#include <poll.h>
#include <strings.h>
#include <sys/param.h>
#include <unistd.h>

#define HEADER_END "\r\n\r\n"
#define FIELD_START "Content-"
#define LENGTH_FIELD FIELD_START "Length:"

enum { HEADER_SIZE_LIMIT = 4096, READ_STEP = 64 * 1024, WAIT_FOR_EVER = -1 };

static bool is_ready(int fd, short event, int milliseconds) {
    return poll(&(struct pollfd){.fd = fd, .events = event}, 1, milliseconds) > 0;
}

static void write_all(Wire *wire, Text text) {
    while (text.size) {
        ssize_t written = write(STDOUT_FILENO, text.bytes, text.size);
        if (written >= 0) {
            text = text_drop(text, (size_t)written);
        } else if (errno == EAGAIN) {
            is_ready(STDOUT_FILENO, POLLOUT, WAIT_FOR_EVER);
        } else if (errno != EINTR) {
            wire->has_ended = true;
            return;
        }
    }
}

static int add_piece(const char *bytes, size_t size, void *out) {
    buffer_add_text(out, (Text){bytes, size});
    return 0;
}

void add_json(Buffer *out, json_t *value) {
    json_dump_callback(value, add_piece, out, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
}

/* Sends the members of `head`, which it releases, and then `key` with the JSON text `value`. */
static void send_message(Wire *wire, json_t *head, const char *key, Text value) {
    Buffer body = {0}, message = {0};
    json_object_set_new(head, "jsonrpc", json_string("2.0"));
    add_json(&body, head);
    body.size -= strlen("}");
    buffer_format(&body, ",\"%s\":", key);
    buffer_format(&message, LENGTH_FIELD " %zu" HEADER_END, body.size + value.size + strlen("}"));
    buffer_add_text(&message, buffer_text(&body));
    buffer_add_text(&message, value);
    buffer_add(&message, "}");
    write_all(wire, buffer_text(&message));
    buffer_free(&body);
    buffer_free(&message);
}

static void send_value(Wire *wire, json_t *head, const char *key, json_t *value) {
    Buffer text = {0};
    add_json(&text, value);
    send_message(wire, head, key, buffer_text(&text));
    buffer_free(&text);
}

void wire_respond(Wire *wire, json_t *id, Text result) {
    send_message(wire, json_pack("{sO}", "id", id), "result", result);
}

void wire_refuse(Wire *wire, json_t *id, ErrorCode code, const char *reason) {
    send_value(wire, json_pack("{sO?}", "id", id), "error",
               json_pack("{siso}", "code", code, "message", json_from_text(text_of(reason))));
}

void wire_notify(Wire *wire, const char *method, json_t *params) {
    send_value(wire, json_pack("{ss}", "method", method), "params", params);
}

void wire_complain(Wire *wire, Text message) {
    enum { MESSAGE_TYPE_ERROR = 1 };
    wire_notify(
        wire, "window/showMessage",
        json_pack("{siso}", "type", MESSAGE_TYPE_ERROR, "message", json_from_text(message)));
}

static Text unread(const Wire *wire) {
    return text_drop(buffer_text(&wire->input), wire->taken);
}

static bool read_more(Wire *wire, bool waits) {
    if (wire->taken) {
        Buffer rest = {0};
        buffer_add_text(&rest, unread(wire));
        buffer_free(&wire->input);
        wire->input = rest;
        wire->taken = 0;
    }
    while (!wire->has_ended) {
        if (!is_ready(STDIN_FILENO, POLLIN, waits ? WAIT_FOR_EVER : 0) && !waits)
            return false;
        ssize_t got = read(STDIN_FILENO, buffer_reserve(&wire->input, READ_STEP), READ_STEP);
        if (got > 0) {
            wire->input.size += (size_t)got;
            return true;
        }
        wire->has_ended = got == 0 || (errno != EINTR && errno != EAGAIN);
    }
    return false;
}

static bool starts_with_field(Text text, const char *field) {
    return text.size >= strlen(field) && strncasecmp(text.bytes, field, strlen(field)) == 0;
}

/* The field is sought anywhere, since the body of a bad message may stand right before it. */
static bool find_length(Text header, uint64_t *length) {
    for (; header.size; header = text_drop(header, 1)) {
        if (starts_with_field(header, LENGTH_FIELD)) {
            Text rest = text_drop(header, strlen(LENGTH_FIELD));
            return text_to_number(text_trim(text_split(&rest, '\n')), UINT64_MAX, length);
        }
    }
    return false;
}

static void lose_track(Wire *wire, size_t dropped) {
    if (!wire->is_lost)
        wire_refuse(wire, NULL, ERROR_PARSE, "expected a header with a Content-Length");
    wire->is_lost = true;
    wire->taken += dropped;
}

static void refuse_as_too_large(Wire *wire, uint64_t length) {
    Buffer reason = {0};
    buffer_format(&reason, "this message is larger than the limit of %d bytes", MESSAGE_SIZE_LIMIT);
    wire_refuse(wire, NULL, ERROR_INVALID_REQUEST, buffer_string(&reason));
    buffer_free(&reason);
    wire->skipping = length;
}

/* Returns false if it needs more input. Otherwise it has moved on, perhaps over a message. */
static bool take_step(Wire *wire, json_t **message) {
    Text rest = unread(wire);
    if (wire->skipping) {
        size_t skipped = MIN(wire->skipping, rest.size);
        wire->taken += skipped;
        wire->skipping -= skipped;
        return skipped;
    }
    const char *end =
        memmem(rest.bytes, MIN(rest.size, HEADER_SIZE_LIMIT), HEADER_END, strlen(HEADER_END));
    if (!end) {
        if (rest.size >= HEADER_SIZE_LIMIT)
            lose_track(wire, HEADER_SIZE_LIMIT / 2);
        return rest.size >= HEADER_SIZE_LIMIT;
    }
    Text header = {rest.bytes, (size_t)(end - rest.bytes) + strlen(HEADER_END)};
    uint64_t length;
    if (!find_length(header, &length)) {
        lose_track(wire, header.size);
        return true;
    }
    if (length <= MESSAGE_SIZE_LIMIT && rest.size - header.size < length)
        return false;
    if (memchr(header.bytes, '{', header.size)) /* a body without a header came first */
        lose_track(wire, 0);
    wire->is_lost = false;
    wire->taken += header.size;
    if (length > MESSAGE_SIZE_LIMIT) {
        refuse_as_too_large(wire, length);
        return true;
    }
    json_error_t error;
    *message =
        json_loadb(rest.bytes + header.size, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    if (!*message)
        wire_refuse(wire, NULL, ERROR_PARSE, error.text);
    wire->taken += length;
    return true;
}

json_t *wire_receive(Wire *wire, bool waits) {
    json_t *message = NULL;
    while (!message && (take_step(wire, &message) || read_more(wire, waits)))
        continue;
    return message;
}

void wire_free(Wire *wire) {
    buffer_free(&wire->input);
}

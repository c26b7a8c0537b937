/* Converts between surrogates, WTF-8 and the escapes of JSON. */
#include "tools/server/surrogates.h"

#include "ir/numbers/hex.h"
#include "tools/report/terminal.h"

#include <ctype.h>

#define ESCAPED_NUL "\\u0000"

enum { HIGH_SURROGATES = 0xD800, LOW_SURROGATES = 0xDC00, SURROGATE_BITS = 10 };
enum { REPLACEMENT_CHARACTER = 0xFFFD, UNIT_DIGITS = 4, ESCAPE_SIZE = sizeof ESCAPED_NUL - 1 };

static bool is_high(int32_t code) {
    return code >= HIGH_SURROGATES && code < LOW_SURROGATES;
}

static bool is_low(int32_t code) {
    return is_high(code - (1 << SURROGATE_BITS));
}

/* A surrogate is decoded as the valid character whose first byte is greater by one. */
CodePoint wtf8_decode(Text text) {
    enum { FIRST_BYTE_WEIGHT = 0x1000 };
    if (text.size < SURROGATE_SIZE || *text.bytes != '\xED')
        return utf8_decode(text);
    char shifted[] = {'\xEE', text.bytes[1], text.bytes[2]};
    CodePoint next = utf8_decode((Text){shifted, sizeof shifted});
    next.code -= next.code == UTF8_INVALID ? 0 : FIRST_BYTE_WEIGHT;
    return next;
}

void wtf8_append(Buffer *out, Text text) {
    int32_t low = wtf8_decode(text).code, high = UTF8_INVALID;
    if (out->size >= SURROGATE_SIZE)
        high = wtf8_decode(text_drop(buffer_text(out), out->size - SURROGATE_SIZE)).code;
    if (is_high(high) && is_low(low)) {
        out->size -= SURROGATE_SIZE;
        utf8_append(out, FIRST_SUPPLEMENTARY + ((high - HIGH_SURROGATES) << SURROGATE_BITS) + low -
                             LOW_SURROGATES);
        text = text_drop(text, SURROGATE_SIZE);
    }
    buffer_add_text(out, text);
}

void append_surrogate(Buffer *out, int32_t code, bool is_second) {
    div_t halves = div(code - FIRST_SUPPLEMENTARY, 1 << SURROGATE_BITS);
    Buffer half = {0};
    utf8_append(&half, is_second ? LOW_SURROGATES + halves.rem : HIGH_SURROGATES + halves.quot);
    wtf8_append(out, buffer_text(&half));
    buffer_free(&half);
}

/* Returns the value of the four hex digits at `offset`, or -1 if there are none. */
static int32_t unit_at(Text text, size_t offset) {
    int32_t unit = 0;
    for (size_t i = offset; i < offset + UNIT_DIGITS; i++) {
        if (i >= text.size || !isxdigit((unsigned char)text.bytes[i]))
            return -1;
        unit = unit << HEX_DIGIT_BITS | (int32_t)hex_digit_value(text.bytes[i]);
    }
    return unit;
}

static int32_t escaped_unit(Text json) {
    return text_starts_with(json, "\\u") ? unit_at(json, strlen("\\u")) : -1;
}

/* Moves one byte of JSON text to `out`, or two if they are an escaped backslash. */
static void copy_byte(Buffer *out, Text *json) {
    size_t size = text_starts_with(*json, "\\\\") ? 2 : 1;
    buffer_add_text(out, (Text){json->bytes, size});
    *json = text_drop(*json, size);
}

typedef void SurrogateScan(Buffer *out, Text string, const char *key);

/* Replaces every string in `value`, which is the member `key` of an object. */
static void convert_strings(json_t *value, const char *key, SurrogateScan *convert) {
    if (json_is_string(value)) {
        Buffer out = {0};
        convert(&out, (Text){json_string_value(value), json_string_length(value)}, key);
        json_string_setn_nocheck(value, buffer_string(&out), out.size);
        buffer_free(&out);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        convert_strings(json_array_get(value, i), key, convert);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        convert_strings(json_object_iter_value(at), json_object_iter_key(at), convert);
}

static void restore_surrogates(Buffer *out, Text string, const char *key) {
    buffer_add_text(out, text_split(&string, '\0'));
    while (string.bytes) {
        int32_t unit = unit_at(string, 0);
        utf8_append(out, unit && strcmp(key, "text") != 0 ? REPLACEMENT_CHARACTER : unit);
        string = text_drop(string, UNIT_DIGITS);
        buffer_add_text(out, text_split(&string, '\0'));
    }
}

json_t *parse_json(Text text, json_error_t *error) {
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_t *value = json_loadb(text.bytes, text.size, flags, error);
    if (value)
        return value;
    Buffer hidden = {0};
    while (text.size) {
        int32_t unit = escaped_unit(text);
        if (is_high(unit) && is_low(escaped_unit(text_drop(text, ESCAPE_SIZE)))) {
            buffer_add_text(&hidden, (Text){text.bytes, (size_t)2 * ESCAPE_SIZE});
            text = text_drop(text, (size_t)2 * ESCAPE_SIZE);
        } else if (!unit || is_high(unit) || is_low(unit)) {
            buffer_format(&hidden, ESCAPED_NUL "%04X", (unsigned)unit);
            text = text_drop(text, ESCAPE_SIZE);
        } else {
            copy_byte(&hidden, &text);
        }
    }
    value = json_loadb(buffer_string(&hidden), hidden.size, flags, error);
    convert_strings(value, "", restore_surrogates);
    buffer_free(&hidden);
    return value;
}

static void hide_surrogates(Buffer *out, Text string, const char *key) {
    (void)key;
    for (CodePoint next; string.size; string = text_drop(string, next.size)) {
        next = wtf8_decode(string);
        if (!next.code || is_high(next.code) || is_low(next.code)) {
            buffer_add_char(out, '\0');
            buffer_format(out, "%04X", (unsigned)next.code);
        } else {
            add_readable(out, (Text){string.bytes, next.size}, ESCAPE_INVALID);
        }
    }
}

static int append_piece(const char *bytes, size_t size, void *out) {
    buffer_add_text(out, (Text){bytes, size});
    return 0;
}

void append_json(Buffer *out, json_t *value) {
    const size_t flags = JSON_COMPACT | JSON_ENCODE_ANY, start = out->size;
    if (json_dump_callback(value, append_piece, out, flags) != 0) {
        Buffer hidden = {0};
        convert_strings(value, "", hide_surrogates);
        json_dump_callback(value, append_piece, &hidden, flags);
        out->size = start;
        for (Text rest = buffer_text(&hidden); rest.size;) {
            if (text_consume(&rest, ESCAPED_NUL))
                buffer_add(out, "\\u");
            else
                copy_byte(out, &rest);
        }
        buffer_free(&hidden);
    }
    json_decref(value);
}

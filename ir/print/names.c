/* Strings and names, with LLVM's escapes. */
#include "ir/numbers/hex.h"
#include "ir/print/printer.h"
#include "ir/support/simd.h"

#include <ctype.h>

static void print_hex_escape(Printer *p, unsigned char byte) {
    put_char(p, '\\');
    put_char(p, hex_digit_of(byte >> HEX_DIGIT_BITS));
    put_char(p, hex_digit_of(byte));
}

static inline bool needs_escape(unsigned char byte) {
    return byte < ' ' || byte > '~' || byte == '"' || byte == '\\';
}

static inline SimdBytes unescaped_lanes(SimdBytes bytes) {
    return lanes_between(bytes, ' ', '~') & ~((bytes == '"') | (bytes == '\\'));
}

static inline SimdBytes unquoted_lanes(SimdBytes bytes) {
    return word_lanes(bytes) | lanes_between(bytes, '-', '.');
}

/* In vectors, of which the last overlaps the one before it. */
ALWAYS_INLINE bool all_bytes_are(Text text, SimdBytes (*in_class)(SimdBytes)) {
    if (text.size < SIMD_WIDTH) {
        char padded[SIMD_WIDTH] = {0};
        if (text.size)
            memcpy(padded, text_address(text), text.size);
        return first_unset(in_class(simd_load(padded))) == text.size;
    }
    SimdBytes lanes = in_class(simd_load(text.bytes + text.size - SIMD_WIDTH));
    for (size_t at = 0; at + SIMD_WIDTH < text.size; at += SIMD_WIDTH)
        lanes &= in_class(simd_load(text.bytes + at));
    return first_unset(lanes) == SIMD_WIDTH;
}

static bool is_plain_identifier(Text name) {
    return name.size && (unsigned)(*name.bytes - '0') > '9' - '0' &&
           all_bytes_are(name, unquoted_lanes);
}

/* A message shows only the start of a text, and many messages may name one huge symbol. */
static Text part_to_print(const Printer *p, Text text) {
    enum { MOST_IN_MESSAGE = 2048 };
    return (Text){text.bytes, p->limit ? MIN(text.size, MOST_IN_MESSAGE) : text.size};
}

void print_escaped(Printer *p, Text text) {
    text = part_to_print(p, text);
    if (all_bytes_are(text, unescaped_lanes)) {
        buffer_add_text(&p->out, text);
        return;
    }
    for (size_t i = 0; i < text.size && !printer_is_full(p); i++) {
        if (text.bytes[i] == '\\' && printer_has(p, FEATURE_PRINTED_DOUBLE_BACKSLASH))
            put(p, "\\\\");
        else if (needs_escape((unsigned char)text.bytes[i]))
            print_hex_escape(p, (unsigned char)text.bytes[i]);
        else
            put_char(p, text.bytes[i]);
    }
}

void print_quoted(Printer *p, Text text) {
    put_char(p, '"');
    print_escaped(p, text);
    put_char(p, '"');
}

void print_identifier(Printer *p, Text name) {
    name = part_to_print(p, name);
    if (is_plain_identifier(name))
        buffer_add_text(&p->out, name);
    else
        print_quoted(p, name);
}

void print_metadata_name(Printer *p, Text name) {
    put_char(p, '!');
    if (is_plain_identifier(name)) {
        buffer_add_text(&p->out, name);
        return;
    }
    for (size_t i = 0; i < name.size; i++) {
        unsigned char byte = (unsigned char)name.bytes[i];
        if (isalpha(byte) || (i && isdigit(byte)) || (byte && strchr("-._$", byte)))
            put_char(p, (char)byte);
        else
            print_hex_escape(p, byte);
    }
}

void print_bare_name(Printer *p, Value value) {
    Name name = value_name(p->m, value);
    if (name_string(name).id)
        print_identifier(p, name_text(p->m, name));
    else
        put_number(p, p->numbering ? p->numbering->values[value_kind(value)][value_index(value)]
                                   : name.id & ~NAME_NUMBERED);
}

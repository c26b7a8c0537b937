/* Strings and names, with LLVM's escapes. */
#include "ir/numbers/hex.h"
#include "ir/print/printer.h"

#include <ctype.h>

static void print_hex_escape(Printer *p, unsigned char byte) {
    put_char(p, '\\');
    put_char(p, hex_digit_of(byte >> HEX_DIGIT_BITS));
    put_char(p, hex_digit_of(byte));
}

/* These have no branch, and block_has no early exit, so that the compiler can vectorise them. */
static inline bool needs_escape(unsigned char byte) {
    return (byte < ' ') | (byte > '~') | (byte == '"') | (byte == '\\');
}

static inline bool needs_quotes(unsigned char byte) {
    enum { LOWER_CASE_BIT = 'a' - 'A' };
    unsigned char letter = (unsigned char)((byte | LOWER_CASE_BIT) - 'a'),
                  digit = (unsigned char)(byte - '0');
    return (letter > 'z' - 'a') & (digit > '9' - '0') & (byte != '-') & (byte != '.') &
           (byte != '_');
}

typedef bool ByteTest(unsigned char byte);

static inline bool block_has(const char *bytes, size_t count, ByteTest *test) {
    unsigned char any = 0;
    for (size_t i = 0; i < count; i++)
        any |= test((unsigned char)bytes[i]);
    return any;
}

/* In blocks of one vector each, of which the last overlaps the one before it. */
static inline __attribute__((always_inline)) bool text_has(Text text, ByteTest *test) {
    enum { BLOCK = 16 };
    if (text.size < BLOCK)
        return block_has(text.bytes, text.size, test);
    for (size_t at = 0; at + BLOCK < text.size; at += BLOCK)
        if (block_has(text.bytes + at, BLOCK, test))
            return true;
    return block_has(text.bytes + text.size - BLOCK, BLOCK, test);
}

/* A message shows only the start of a text, and many messages may name one huge symbol. */
static Text part_to_print(const Printer *p, Text text) {
    enum { MOST_IN_MESSAGE = 2048 };
    return (Text){text.bytes, p->limit ? MIN(text.size, MOST_IN_MESSAGE) : text.size};
}

void print_escaped(Printer *p, Text text) {
    text = part_to_print(p, text);
    if (!text_has(text, needs_escape)) {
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
    if (!name.size || isdigit((unsigned char)*name.bytes) || text_has(name, needs_quotes))
        print_quoted(p, name);
    else
        buffer_add_text(&p->out, name);
}

void print_metadata_name(Printer *p, Text name) {
    put_char(p, '!');
    for (size_t i = 0; i < name.size; i++) {
        unsigned char byte = (unsigned char)name.bytes[i];
        if ((!needs_quotes(byte) || byte == '$') && (i || !isdigit(byte)))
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

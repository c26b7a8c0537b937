/* Strings and names, with LLVM's escapes. */
#include "ir/numbers/hex.h"
#include "ir/print/printer.h"

#include <ctype.h>

static void print_hex_escape(Printer *p, unsigned char byte) {
    put_char(p, '\\');
    put_char(p, hex_digit_of(byte >> HEX_DIGIT_BITS));
    put_char(p, hex_digit_of(byte));
}

static bool needs_escape(unsigned char byte) {
    return byte < ' ' || byte > '~' || byte == '"' || byte == '\\';
}

/* Without an early exit, the compiler vectorises this loop and the one in print_identifier. */
static bool any_needs_escape(Text text) {
    unsigned char any = 0;
    for (size_t i = 0; i < text.size; i++)
        any |= needs_escape((unsigned char)text.bytes[i]);
    return any;
}

void print_escaped(Printer *p, Text text) {
    if (!any_needs_escape(text)) {
        buffer_add_text(&p->out, text);
        return;
    }
    for (size_t i = 0; i < text.size && !printer_is_full(p); i++) {
        if (text.bytes[i] == '\\')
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

static bool is_name_byte(unsigned char c) {
    static const bool table[256] = {['a' ... 'z'] = true, ['A' ... 'Z'] = true,
                                    ['0' ... '9'] = true, ['-'] = true,
                                    ['.'] = true,         ['_'] = true};
    return table[c];
}

void print_identifier(Printer *p, Text name) {
    unsigned char odd = !name.size || isdigit((unsigned char)*name.bytes);
    for (size_t i = 0; i < name.size; i++)
        odd |= !is_name_byte((unsigned char)name.bytes[i]);
    if (odd)
        print_quoted(p, name);
    else
        buffer_add_text(&p->out, name);
}

void print_metadata_name(Printer *p, Text name) {
    put_char(p, '!');
    for (size_t i = 0; i < name.size; i++) {
        unsigned char byte = (unsigned char)name.bytes[i];
        if ((is_name_byte(byte) || byte == '$') && (i || !isdigit(byte)))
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

/* Escapes bytes that a terminal would obey, and writes the program's own messages. */
#include "tools/report/terminal.h"

#include "ir/support/utf8.h"
#include "tools/cli/output.h"

/* The marks that change the direction of writing could disguise the rest of the line. */
static bool is_invisible_mark(int32_t code) {
    enum {
        LEFT_TO_RIGHT_EMBEDDING = 0x202A,
        RIGHT_TO_LEFT_OVERRIDE = 0x202E,
        LEFT_TO_RIGHT_ISOLATE = 0x2066,
        POP_DIRECTIONAL_ISOLATE = 0x2069,
        BYTE_ORDER_MARK = 0xFEFF,
    };
    return (code >= LEFT_TO_RIGHT_EMBEDDING && code <= RIGHT_TO_LEFT_OVERRIDE) ||
           (code >= LEFT_TO_RIGHT_ISOLATE && code <= POP_DIRECTIONAL_ISOLATE) ||
           code == BYTE_ORDER_MARK;
}

static bool is_printable(int32_t code) {
    utf8proc_category_t category = utf8proc_category(code); /* unassigned for UTF8_INVALID */
    return category != UTF8PROC_CATEGORY_CN && category != UTF8PROC_CATEGORY_CC &&
           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP &&
           !is_invisible_mark(code);
}

size_t add_readable(Buffer *out, Text text, Escaping escaping) {
    size_t width = 0;
    while (text.size) {
        size_t plain = 0;
        while (plain < text.size && text.bytes[plain] >= ' ' && text.bytes[plain] <= '~')
            plain++;
        buffer_add_text(out, (Text){text.bytes, plain});
        width += plain;
        text = text_drop(text, plain);
        if (!text.size)
            break;
        CodePoint next = utf8_decode(text);
        if (escaping == ESCAPE_INVALID ? next.code != UTF8_INVALID : is_printable(next.code)) {
            buffer_add_text(out, (Text){text.bytes, next.size});
            width += (size_t)utf8proc_charwidth(next.code);
        } else if (next.code == '\t') {
            buffer_add_char(out, ' ');
            width++;
        } else {
            for (size_t i = 0; i < next.size; i++, width += strlen("\\xNN"))
                buffer_format(out, "\\x%02X", (unsigned char)text.bytes[i]);
        }
        text = text_drop(text, next.size);
    }
    return width;
}

size_t count_characters(Text text) {
    size_t count = 0;
    for (; text.size; count++)
        text = text_drop(text, utf8_decode(text).size);
    return count;
}

size_t take_columns(Text *text, size_t most) {
    size_t width = 0;
    while (text->size) {
        CodePoint next = utf8_decode(*text);
        size_t columns = (size_t)utf8proc_charwidth(next.code);
        if (columns > most - width)
            break;
        width += columns;
        *text = text_drop(*text, next.size);
    }
    return width;
}

/* Frees `message`. */
static void add_line(Buffer *out, char *message) {
    buffer_add(out, "llvet: ");
    add_readable(out, text_of(message), ESCAPE_UNPRINTABLE);
    buffer_add_char(out, '\n');
    free(message);
}

void say(const char *format, ...) {
    Buffer line = {0};
    add_line(&line, FORMATTED(format));
    write_stderr(buffer_text(&line));
    buffer_free(&line);
}

void say_later(Buffer *out, const char *format, ...) {
    add_line(out, FORMATTED(format));
}

bool wants_color(ColorChoice choice, int fd) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if (choice != COLOR_AUTO)
        return choice == COLOR_ALWAYS;
    return system_is_terminal(fd) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

void add_demangled(Buffer *out, Text symbol) {
    Buffer name = {0};
    demangle(&name, symbol);
    add_readable(out, buffer_text(&name), ESCAPE_UNPRINTABLE);
    buffer_free(&name);
}

void add_demangled_remark(Buffer *out, Text symbol) {
    Buffer name = {0};
    if (demangle(&name, symbol)) {
        buffer_add(out, " (");
        add_readable(out, buffer_text(&name), ESCAPE_UNPRINTABLE);
        buffer_add_char(out, ')');
    }
    buffer_free(&name);
}

Text abridge(Buffer *out, Text name) {
    enum { LONGEST_WHOLE = 8192, KEPT = 256 };
    if (name.size > LONGEST_WHOLE) {
        buffer_add_text(out, (Text){name.bytes, utf8_character_start(name, KEPT)});
        buffer_add(out, "...");
        name = text_drop(name, utf8_character_start(name, name.size - KEPT));
    }
    buffer_add_text(out, name);
    return buffer_text(out);
}

/* Escapes bytes that a terminal would obey, and writes the program's own messages. */
#include "tools/report/terminal.h"

#include "tools/cli/output.h"

#include <ctype.h>
#include <locale.h>
#include <pthread.h>
#include <unistd.h>
#include <wchar.h>

static locale_t utf_8;

static void load_locale(void) {
    utf_8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

typedef struct {
    size_t size; /* 0 if the first byte starts no character */
    int width;   /* -1 if it is not printable */
} Character;

enum { LAST_CODE_POINT = 0x10FFFF };

/* The marks that change the direction of writing could disguise the rest of the line. */
static bool is_invisible_mark(wchar_t wide) {
    enum {
        LEFT_TO_RIGHT_EMBEDDING = 0x202A,
        RIGHT_TO_LEFT_OVERRIDE = 0x202E,
        LEFT_TO_RIGHT_ISOLATE = 0x2066,
        POP_DIRECTIONAL_ISOLATE = 0x2069,
        BYTE_ORDER_MARK = 0xFEFF,
    };
    return (wide >= LEFT_TO_RIGHT_EMBEDDING && wide <= RIGHT_TO_LEFT_OVERRIDE) ||
           (wide >= LEFT_TO_RIGHT_ISOLATE && wide <= POP_DIRECTIONAL_ISOLATE) ||
           wide == BYTE_ORDER_MARK;
}

static Character first_character(Text text) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    unsigned char byte = (unsigned char)*text.bytes;
    if (isascii(byte))
        return (Character){1, isprint(byte) ? 1 : -1};
    pthread_once(&once, load_locale);
    locale_t before = uselocale(utf_8);
    wchar_t wide = 0;
    size_t size = mbrtowc(&wide, text.bytes, text.size, &(mbstate_t){0});
    bool is_valid = size <= text.size && wide <= LAST_CODE_POINT;
    Character character = {is_valid ? size : 0,
                           is_valid && !is_invisible_mark(wide) ? wcwidth(wide) : -1};
    uselocale(before);
    return character;
}

size_t add_readable(Buffer *out, Text text, Escaping escaping) {
    size_t width = 0;
    while (text.size) {
        Character character = first_character(text);
        size_t size = character.size ? character.size : 1;
        if (escaping == ESCAPE_INVALID ? character.size : character.width >= 0) {
            buffer_add_text(out, (Text){text.bytes, size});
            width += character.width > 0 ? (size_t)character.width : 0;
        } else if (*text.bytes == '\t') {
            buffer_add_char(out, ' ');
            width++;
        } else {
            for (size_t i = 0; i < size; i++, width += strlen("\\xNN"))
                buffer_format(out, "\\x%02X", (unsigned char)text.bytes[i]);
        }
        text = text_drop(text, size);
    }
    return width;
}

size_t count_characters(Text text) {
    size_t count = 0;
    for (; text.size; count++) {
        size_t size = first_character(text).size;
        text = text_drop(text, size ? size : 1);
    }
    return count;
}

static void add_line(Buffer *out, const char *format, va_list arguments) {
    Buffer raw = {0};
    buffer_format_list(&raw, format, arguments);
    buffer_add(out, "llvet: ");
    add_readable(out, buffer_text(&raw), ESCAPE_UNPRINTABLE);
    buffer_add_char(out, '\n');
    buffer_free(&raw);
}

void say(const char *format, ...) {
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    add_line(&line, format, arguments);
    va_end(arguments);
    write_stderr(buffer_text(&line));
    buffer_free(&line);
}

void say_later(Buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(out, format, arguments);
    va_end(arguments);
}

bool wants_color(ColorChoice choice, int fd) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if (choice != COLOR_AUTO)
        return choice == COLOR_ALWAYS;
    return isatty(fd) && !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0);
}

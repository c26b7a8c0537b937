/* Text for people: whatever bytes a file or its name holds are shown as text, never obeyed. */
#ifndef TOOLS_REPORT_TERMINAL_H
#define TOOLS_REPORT_TERMINAL_H

#include "tools/cli/settings.h"

typedef enum {
    ESCAPE_UNPRINTABLE, /* for a terminal or a log */
    ESCAPE_INVALID,     /* for JSON, which has its own escapes for control characters */
} Escaping;

/* Appends `text` with each such byte as \xNN, and returns its width in columns. A tab is a space.
 */
size_t add_readable(Buffer *out, Text text, Escaping escaping);
size_t count_characters(Text text);
/* Removes the longest prefix that fits in `most` columns, and returns its width. */
size_t take_columns(Text *text, size_t most);

static inline size_t display_width(Text text) {
    return take_columns(&text, SIZE_MAX);
}

/* A line on standard error, after `llvet: `. */
void say(const char *format, ...) PRINTF_LIKE(1);
/* The same into a buffer, to be written in its turn. */
void say_later(Buffer *out, const char *format, ...) PRINTF_LIKE(2);

bool wants_color(ColorChoice choice, int fd);

#define STYLE_BOLD "\033[1m"
#define STYLE_RED "\033[1;31m"
#define STYLE_GREEN "\033[1;32m"
#define STYLE_YELLOW "\033[1;33m"
#define STYLE_BLUE "\033[1;34m"
#define STYLE_CYAN "\033[1;36m"
#define STYLE_PLAIN "\033[0m"

/* Appends a symbol's demangled name as readable text, or else the symbol. */
void add_demangled(Buffer *out, Text symbol);
/* Appends the demangled name in parentheses, after a space, if the symbol has one. */
void add_demangled_remark(Buffer *out, Text symbol);

/* For a name that is shown once for each of many items: appends it whole, or only its two ends if
 * it has more than 8,192 bytes. Returns the buffer's text. */
Text abridge(Buffer *out, Text name);

#endif

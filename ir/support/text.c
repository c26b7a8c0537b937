/* Splits and trims slices of bytes, and appends numbers and formatted text to a buffer. */
#include "ir/support/text.h"

#include "ir/support/memory.h"

#include <stdio.h>
#include <stdlib.h>

Text text_split(Text *rest, char separator) {
    const char *end = rest->size ? memchr(rest->bytes, separator, rest->size) : NULL;
    Text part = {rest->bytes ? rest->bytes : "", end ? (size_t)(end - rest->bytes) : rest->size};
    *rest = end ? text_drop(*rest, part.size + 1) : (Text){0};
    return part;
}

Text text_trim(Text text) {
    while (text_consume(&text, " ") || text_consume(&text, "\t") || text_consume(&text, "\r"))
        continue;
    while (text_ends_with(text, " ") || text_ends_with(text, "\t") || text_ends_with(text, "\r"))
        text.size--;
    return text;
}

bool text_is_among(Text text, const char *choices) {
    for (Text rest = text_of(choices); rest.bytes;)
        if (text_equal(text_split(&rest, ' '), text))
            return true;
    return false;
}

bool text_take_number(Text *text, uint64_t most, uint64_t *number) {
    size_t digits = 0;
    bool overflows = false;
    *number = 0;
    for (; digits < text->size && text->bytes[digits] >= '0' && text->bytes[digits] <= '9';
         digits++)
        overflows |= __builtin_mul_overflow(*number, 10, number) ||
                     __builtin_add_overflow(*number, text->bytes[digits] - '0', number);
    *text = text_drop(*text, digits);
    return digits && !overflows && *number <= most;
}

void buffer_grow(Buffer *buffer, size_t extra) {
    buffer->capacity = 2 * buffer->capacity + extra + 64;
    buffer->bytes = memory_resize(buffer->bytes, buffer->capacity, 1);
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

#define TEN(s) s "0", s "1", s "2", s "3", s "4", s "5", s "6", s "7", s "8", s "9"
#define HUNDRED(s)                                                                                 \
    TEN(s "0"), TEN(s "1"), TEN(s "2"), TEN(s "3"), TEN(s "4"), TEN(s "5"), TEN(s "6"),            \
        TEN(s "7"), TEN(s "8"), TEN(s "9")

enum { GROUP_DIGITS = 3, GROUP_COUNT = 1000 };

/* Appends the last `digits` of a group. It copies a whole word, which is faster than fewer bytes.
 */
static inline void add_group(Buffer *buffer, uint64_t group, size_t digits) {
    enum { WORD = 4 };
    static const char groups[GROUP_COUNT][GROUP_DIGITS + WORD] = {
        HUNDRED("0"), HUNDRED("1"), HUNDRED("2"), HUNDRED("3"), HUNDRED("4"),
        HUNDRED("5"), HUNDRED("6"), HUNDRED("7"), HUNDRED("8"), HUNDRED("9")};
    memcpy(buffer_reserve(buffer, WORD), groups[group] + GROUP_DIGITS - digits, WORD);
    buffer->size += digits;
}

void buffer_add_unsigned(Buffer *buffer, uint64_t number) {
    if (number < GROUP_COUNT) {
        add_group(buffer, number, 1U + (number >= 10) + (number >= 100));
    } else {
        buffer_add_unsigned(buffer, number / GROUP_COUNT);
        add_group(buffer, number % GROUP_COUNT, GROUP_DIGITS);
    }
}

void buffer_add_signed(Buffer *buffer, int64_t number) {
    if (number < 0)
        buffer_add_char(buffer, '-');
    buffer_add_unsigned(buffer, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) {
    char *formatted = NULL;
    int size = vasprintf(&formatted, format, arguments);
    if (size < 0)
        memory_exhausted();
    buffer_add_text(buffer, (Text){formatted, (size_t)size});
    free(formatted);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(buffer, format, arguments);
    va_end(arguments);
}

char *buffer_string(Buffer *buffer) {
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->bytes;
}

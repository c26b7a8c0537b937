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

void buffer_add_unsigned(Buffer *buffer, uint64_t number) {
    size_t digits = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        digits++;
    char *at = buffer_reserve(buffer, digits) + digits;
    buffer->size += digits;
    do
        *--at = (char)('0' + number % 10);
    while (number /= 10);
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

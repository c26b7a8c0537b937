#include "ir/support/text.h"

#include "ir/support/memory.h"

#include <stdio.h>
#include <stdlib.h>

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

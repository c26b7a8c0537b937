/* Splits and trims slices of bytes, and appends numbers and formatted text to a buffer. */
#include "ir/support/text.h"

#include "ir/support/memory.h"

#include <limits.h>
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

enum { GROUP_DIGITS = 8, GROUP_COUNT = 100000000 };

/* The digits of a number below GROUP_COUNT, one in each byte and the first in the lowest. Each step
 * splits all parts at once: into fours, pairs and then digits. It divides by multiplying. */
static inline uint64_t spread_digits(uint32_t number) {
    uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007FU;
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = pairs * 103 >> 10 & 0x000F000F000F000FU;
    return tens | (pairs - 10 * tens) << 8;
}

#define ZEROS UINT64_C(0x3030303030303030)

NEVER_INLINE static void add_long_number(Buffer *buffer, uint64_t number) {
    uint64_t digits = spread_digits((uint32_t)(number % GROUP_COUNT)) + ZEROS;
    buffer_add_unsigned(buffer, number / GROUP_COUNT);
    buffer_add_text(buffer, (Text){(const char *)&digits, sizeof digits});
}

NEVER_INLINE static void grow_and_add_number(Buffer *buffer, uint64_t number) {
    buffer_grow(buffer, GROUP_DIGITS);
    buffer_add_unsigned(buffer, number);
}

/* Without a branch on the number of digits, which cannot be predicted. */
void buffer_add_unsigned(Buffer *buffer, uint64_t number) {
    if (number >= GROUP_COUNT) {
        add_long_number(buffer, number);
    } else if (buffer->capacity - buffer->size <= GROUP_DIGITS) {
        grow_and_add_number(buffer, number);
    } else {
        const uint64_t last_digit = UINT64_C(1) << 56;
        uint64_t digits = spread_digits((uint32_t)number);
        unsigned leading_zeros = (unsigned)__builtin_ctzll(digits | last_digit) / CHAR_BIT;
        digits = (digits + ZEROS) >> leading_zeros * CHAR_BIT;
        memcpy(buffer->bytes + buffer->size, &digits, sizeof digits);
        buffer->size += GROUP_DIGITS - leading_zeros;
    }
}

void buffer_add_signed(Buffer *buffer, int64_t number) {
    if (number < 0)
        buffer_add_char(buffer, '-');
    buffer_add_unsigned(buffer, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

void buffer_format_list(Buffer *buffer, const char *format, va_list arguments) {
    enum { USUAL = 512 };
    va_list again;
    va_copy(again, arguments);
    /* An argument may lie in the buffer, so the text is not made there. */
    char usual[USUAL];
    int size = vsnprintf(usual, sizeof usual, format, arguments);
    if (size < 0)
        memory_exhausted();
    char *formatted = size < USUAL ? usual : memory_allocate((size_t)size + 1, 1);
    if (formatted != usual)
        vsnprintf(formatted, (size_t)size + 1, format, again);
    va_end(again);
    buffer_add_text(buffer, (Text){formatted, (size_t)size});
    if (formatted != usual)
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

char *string_copy(Text text) {
    Buffer copy = {0};
    buffer_add_text(&copy, text);
    return buffer_string(&copy);
}

char *string_format(const char *format, ...) {
    return FORMATTED(format);
}

char *string_clip(Text text, size_t longest) {
    Buffer copy = {0};
    for (Text rest = {text.bytes, MIN(text.size, longest)}; rest.size;) {
        buffer_add_text(&copy, text_split(&rest, '\0'));
        buffer_add(&copy, rest.bytes ? "\\00" : "");
    }
    buffer_add(&copy, text.size > longest ? "..." : "");
    return buffer_string(&copy);
}

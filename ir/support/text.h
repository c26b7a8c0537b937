/* Slices of bytes, and a buffer to append them to. Neither is NUL-terminated. */
#ifndef IR_SUPPORT_TEXT_H
#define IR_SUPPORT_TEXT_H

#include "ir/support/memory.h"
#include "ir/system/search.h"

#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define PRINTF_LIKE(format_at) __attribute__((format(__printf__, format_at, (format_at) + 1)))

typedef struct {
    const char *bytes;
    size_t size;
} Text;

#define TEXT(literal) ((Text){"" literal, sizeof(literal) - 1})

static inline Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

/* The bytes of a text that is not empty. This tells the static analyser that it has an address. */
static inline const char *text_address(Text text) {
    if (!text.bytes)
        __builtin_unreachable();
    return text.bytes;
}

static inline bool text_equal(Text a, Text b) {
    return a.size == b.size &&
           (a.size == 0 || memcmp(text_address(a), text_address(b), a.size) == 0);
}

/* Orders texts by their bytes, and a prefix first. */
static inline int text_compare(Text a, Text b) {
    int order = memcmp(a.bytes, b.bytes, a.size < b.size ? a.size : b.size);
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

/* A search of a table of spellings rarely needs more than the first byte. */
static inline bool text_is(Text text, const char *string) {
    if (!__builtin_constant_p(*string) && text.size && *text_address(text) != *string)
        return false;
    return text_equal(text, text_of(string));
}

static inline bool text_starts_with(Text text, const char *prefix) {
    size_t size = strlen(prefix);
    return text.size >= size && memcmp(text.bytes, prefix, size) == 0;
}

/* All but the first `count` bytes. */
static inline Text text_drop(Text text, size_t count) {
    return (Text){text.bytes + count, text.size - count};
}

static inline bool text_ends_with(Text text, const char *suffix) {
    size_t size = strlen(suffix);
    return text.size >= size && memcmp(text.bytes + text.size - size, suffix, size) == 0;
}

/* Drops `prefix` from the front of `text` if it is there, and returns whether it did. */
static inline bool text_consume(Text *text, const char *prefix) {
    bool found = text_starts_with(*text, prefix);
    *text = text_drop(*text, found ? strlen(prefix) : 0);
    return found;
}

/* The same for one byte that is among `letters`. */
static inline bool text_consume_any(Text *text, const char *letters) {
    bool is_there = text->size && text->bytes[0] && strchr(letters, text->bytes[0]);
    *text = text_drop(*text, is_there);
    return is_there;
}

/* All of `text` before the first `part`, if it has one. */
static inline Text text_before(Text text, const char *part) {
    const char *found = system_memmem(text.bytes, text.size, part, strlen(part));
    return found ? (Text){text.bytes, (size_t)(found - text.bytes)} : text;
}

static inline bool text_contains(Text text, const char *part) {
    return system_memmem(text.bytes, text.size, part, strlen(part));
}

/* Without the spaces, tabs and carriage returns at both ends. */
Text text_trim(Text text);

/* Without its line ending. */
static inline Text text_chomp(Text line) {
    line.size -= text_ends_with(line, "\n");
    line.size -= text_ends_with(line, "\r");
    return line;
}

/* Whether `text` is one of the words of `choices`, which spaces separate. */
bool text_is_among(Text text, const char *choices);

/* Takes the part of `rest` before the next `separator`. After the last part, `rest->bytes` is NULL.
 */
Text text_split(Text *rest, char separator);

/* Takes the decimal digits at the front. False if there is none, or the number is above `most`. */
bool text_take_number(Text *text, uint64_t most, uint64_t *number);

/* The same, for a text that holds nothing else. */
static inline bool text_to_number(Text text, uint64_t most, uint64_t *number) {
    return text_take_number(&text, most, number) && !text.size;
}

/* A zeroed buffer is empty. */
typedef struct {
    char *bytes;
    size_t size, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t extra);
void buffer_free(Buffer *buffer);

/* Makes room for `extra` more bytes and returns where they go; the caller adds to `size`. */
static inline char *buffer_reserve(Buffer *buffer, size_t extra) {
    if (buffer->capacity - buffer->size <= extra)
        buffer_grow(buffer, extra);
    return buffer->bytes + buffer->size;
}

static inline void buffer_add_char(Buffer *buffer, char c) {
    *buffer_reserve(buffer, 1) = c;
    buffer->size++;
}

static inline void buffer_add_text(Buffer *buffer, Text text) {
    if (text.size)
        memcpy(buffer_reserve(buffer, text.size), text_address(text), text.size);
    buffer->size += text.size;
}

static inline void buffer_add(Buffer *buffer, const char *string) {
    buffer_add_text(buffer, text_of(string));
}

static inline void buffer_repeat(Buffer *buffer, char c, size_t count) {
    memset(buffer_reserve(buffer, count), c, count);
    buffer->size += count;
}

static inline Text buffer_text(const Buffer *buffer) {
    return (Text){buffer->bytes ? buffer->bytes : "", buffer->size};
}

void buffer_add_unsigned(Buffer *buffer, uint64_t number);
void buffer_add_signed(Buffer *buffer, int64_t number);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_format_list(Buffer *buffer, const char *format, va_list arguments);

/* The contents as a C string, valid until the next append. */
char *buffer_string(Buffer *buffer);

/* The caller frees the result of each of the next four. */
char *string_copy(Text text);
/* A copy in which NUL is spelt \00, and "..." replaces what follows `longest` bytes. */
char *string_clip(Text text, size_t longest);
char *string_format(const char *format, ...) PRINTF_LIKE(1);
/* In a function whose last parameters are `format, ...`: the string that they give. */
#define FORMATTED(format)                                                                          \
    __extension__({                                                                                \
        Buffer format##_result = {0};                                                              \
        va_list format##_arguments;                                                                \
        va_start(format##_arguments, format);                                                      \
        buffer_format_list(&format##_result, format, format##_arguments);                          \
        va_end(format##_arguments);                                                                \
        buffer_string(&format##_result);                                                           \
    })

static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* Appends the name that a C++, Rust or D programmer wrote, or else the symbol itself. Returns
 * whether it was mangled. */
bool demangle(Buffer *out, Text symbol);

#endif

/* UTF-8, through utf8proc. The program never sets or loads a locale, so libc's character classes,
 * patterns and number conversions are always those of the "C" locale. */
#ifndef IR_SUPPORT_UTF8_H
#define IR_SUPPORT_UTF8_H

#include "ir/support/text.h"

#include <utf8proc.h>

enum { UTF8_MAX_SIZE = 4, UTF8_INVALID = -1 };

typedef struct {
    int32_t code; /* UTF8_INVALID for a byte that starts no valid character */
    size_t size;
} CodePoint;

/* Decodes the first character. An empty text gives UTF8_INVALID too. */
static inline CodePoint utf8_decode(Text text) {
    int32_t code;
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)text.bytes, (utf8proc_ssize_t)text.size, &code);
    return size > 0 ? (CodePoint){code, (size_t)size} : (CodePoint){UTF8_INVALID, 1};
}

/* Returns the offset of the character that contains the byte at `offset`. */
static inline size_t utf8_character_start(Text text, size_t offset) {
    for (size_t back = 1; back < UTF8_MAX_SIZE && back <= offset; back++)
        if (utf8_decode(text_drop(text, offset - back)).size > back)
            return offset - back;
    return offset;
}

static inline void utf8_append(Buffer *out, int32_t code) {
    uint8_t *bytes = (uint8_t *)buffer_reserve(out, UTF8_MAX_SIZE);
    out->size += (size_t)utf8proc_encode_char(code, bytes);
}

#endif

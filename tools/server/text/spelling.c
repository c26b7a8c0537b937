/* Compares and hashes names, whatever their quotes and escapes. */
#include "tools/server/text/spelling.h"

#include "ir/numbers/hex.h"
#include "ir/support/hash.h"

#include <ctype.h>

Spelling spelling_of(const Source *source, Token token) {
    if (token.form & FORM_NUMBERED)
        return spelling_of_number((uint32_t)token.number);
    return (Spelling){.text = token_text(source, token)};
}

static bool has_escape(Spelling spelling) {
    return spelling.text.size && memchr(spelling.text.bytes, '\\', spelling.text.size);
}

/* Removes the first byte or escape from `text`, and returns its value. */
static char take_byte(Text *text) {
    enum { ESCAPE_SIZE = sizeof "\\00" - 1 };
    const char *at = text->bytes;
    if (text_consume(text, "\\\\"))
        return '\\';
    if (*at == '\\' && text->size >= ESCAPE_SIZE && isxdigit((unsigned char)at[1]) &&
        isxdigit((unsigned char)at[2])) {
        *text = text_drop(*text, ESCAPE_SIZE);
        return (char)(hex_digit_value(at[1]) << HEX_DIGIT_BITS | hex_digit_value(at[2]));
    }
    *text = text_drop(*text, 1);
    return *at;
}

bool spelling_equal(Spelling a, Spelling b) {
    if (a.is_number || b.is_number)
        return a.is_number == b.is_number && a.number == b.number;
    while (a.text.size && b.text.size)
        if (take_byte(&a.text) != take_byte(&b.text))
            return false;
    return a.text.size == b.text.size;
}

void spelling_add(Buffer *out, Spelling spelling) {
    if (spelling.is_number)
        buffer_add_unsigned(out, spelling.number);
    while (spelling.text.size)
        buffer_add_char(out, take_byte(&spelling.text));
}

uint32_t spelling_hash(Spelling spelling) {
    if (spelling.is_number)
        return spelling.number;
    if (!has_escape(spelling))
        return hash_bytes(spelling.text.bytes, spelling.text.size, 0);
    Buffer plain = {0};
    spelling_add(&plain, spelling);
    uint32_t hash = hash_bytes(plain.bytes, plain.size, 0);
    buffer_free(&plain);
    return hash;
}

/* Lone surrogates. An editor that holds UTF-16 can send one, or change one half of a pair. The
 * server stores such a surrogate as the three bytes that UTF-8 would give it, which is the encoding
 * known as WTF-8. Jansson rejects them, so they pass through it as a NUL and four hex digits. */
#ifndef TOOLS_SERVER_SURROGATES_H
#define TOOLS_SERVER_SURROGATES_H

#include "ir/support/utf8.h"

#include <jansson.h>

enum { SURROGATE_SIZE = 3, FIRST_SUPPLEMENTARY = 0x10000 };

/* Like utf8_decode, but it accepts surrogates. */
CodePoint wtf8_decode(Text text);
/* Appends `text`. A low surrogate at its start joins a high one at the end of `out`. */
void wtf8_append(Buffer *out, Text text);
/* Appends the first or the second surrogate of a supplementary character. */
void append_surrogate(Buffer *out, int32_t code, bool is_second);

/* Parses JSON. Lone surrogates are kept in members named "text", and become U+FFFD elsewhere. */
json_t *parse_json(Text text, json_error_t *error);
/* Appends a value whose strings are WTF-8, and releases it. */
void append_json(Buffer *out, json_t *value);

#endif

/* The token filter sits between the scanner and the grammar, and joins adjacent tokens into one.
 * This decides what one token of lookahead cannot, and saves parser steps. It looks at tokens, not
 * bytes, so spacing and comments make no difference.
 *
 *     %name =    LOCAL_DEFINITION, and so on      ! 0   ! "a"   ! {    as without the space
 *     , !name    ATTACHMENT                       !name (              NODE_OPEN and similar
 *     , align    COMMA_ALIGN                      [,] name:            FIELD, within a node
 *
 * Within a summary entry every keyword is a WORD. */
#ifndef LEXER_TOKEN_FILTER_H
#define LEXER_TOKEN_FILTER_H

#include "lexer/lexer.h"

/* How deep brackets may nest. Code that follows the nesting of the text may recurse; code that
 * follows references may not. */
enum { NESTING_LIMIT = 4096 };

enum { MOST_NOTED_HASHES = 512 };

typedef struct {
    /* The hashes of the first names and strings of the last batch, for prefetching. */
    uint32_t hashes[MOST_NOTED_HASHES], hash_count;
    bool has_foreign; /* a token of the last batch may have FORM_FOREIGN */
    bool in_summary;
    uint32_t depth;
    uint8_t brackets[NESTING_LIMIT + 2]; /* the kind of each open one, from 1 */
} TokenFilter;

/* Scans and filters tokens into the slots after `last`, and returns the slot of the last one. It
 * reads at least one, and stops at the slot `end`, after TOKEN_END, and where a summary entry
 * starts. The last token may yet be joined with the next. */
Token *lexer_scan_batch(Lexer *lexer, TokenFilter *filter, Token *last, const Token *end);

#endif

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

/* How many tokens past its capacity the filling of a batch may write. */
enum { BATCH_SLACK = 12 };

enum { MOST_NOTED_HASHES = 256 };

typedef struct TokenCache TokenCache;

typedef struct {
    Lexer lexer;
    TokenCache *cache; /* may be NULL */
    Token held;        /* read, but may yet be joined with the next */
    /* The hashes of the first names and strings of the last batch, for prefetching. */
    uint32_t hashes[MOST_NOTED_HASHES], hash_count;
    bool in_summary;
    uint32_t depth;
    uint8_t brackets[NESTING_LIMIT + BATCH_SLACK]; /* the kind of each open one, from 1 */
} TokenFilter;

#endif

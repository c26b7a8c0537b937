/* Where the joining of tokens stands: in the text, and within its brackets. */
#ifndef LEXER_JOIN_STATE_H
#define LEXER_JOIN_STATE_H

#include "lexer/lexer.h"

/* How deep brackets may nest. Code that follows the nesting of the text may recurse; code that
 * follows references may not. */
enum { NESTING_LIMIT = 4096 };

/* How many tokens past its capacity the filling of a batch may write. */
enum { BATCH_SLACK = 12 };

enum { MOST_NOTED_HASHES = 256 };

typedef struct Phrases Phrases;

typedef struct {
    Lexer lexer;
    Phrases *phrases; /* may be NULL */
    Token held;       /* read, but may yet be joined with the next */
    /* Of the first names and strings of the last batch, for whoever will look them up. */
    uint32_t hashes[MOST_NOTED_HASHES], hash_count;
    bool in_summary;
    uint32_t depth;
    uint8_t brackets[NESTING_LIMIT + BATCH_SLACK]; /* the kind of each open one, from 1 */
} Joiner;

#endif

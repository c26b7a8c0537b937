/* A cache from short runs of text to their tokens.
 *
 * Between its names and numbers, compiler output repeats a few strings, such as
 * ` = load ptr, ptr %` and `, align 8, !dbg !`. Copying their tokens is faster than scanning and
 * filtering them. The cache holds only what the scanner and the filter produced for the same bytes
 * in the same context, so it changes no result. */
#ifndef LEXER_TOKEN_CACHE_H
#define LEXER_TOKEN_CACHE_H

#include "lexer/token_filter.h"

enum {
    KEY_VECTORS = 2,
    MAX_KEY_SIZE = KEY_VECTORS * SIMD_WIDTH,
    MAX_CACHED_TOKENS = 7,
    MAX_CACHED_BRACKETS = 4,
};

/* What follows the tokens of an entry. */
typedef enum {
    CONTINUE_SCANNING, /* a token that needs the scanner */
    CONTINUE_CACHED,   /* more cacheable text, which did not fit in the key */
    CONTINUE_NUMBER,   /* perhaps digits, after the whole key. They complete one more token */
} Continuation;

/* The context of a key is all that the filter needs to know about the text before it. It is one of
 * the first three flags, which describe the previous token, and one of the last two. */
enum {
    AFTER_NAME = 1 << 0,     /* which `=` turns into a definition */
    AFTER_JOINABLE = 1 << 1, /* the cache is not used after such a token */
    AFTER_OTHER = 1 << 2,
    IN_NODE = 1 << 3,
    OUTSIDE_NODE = 1 << 4,
};

typedef struct {
    SimdBytes key[KEY_VECTORS]; /* a run of bytes, with zeros after it */
    uint8_t key_size;
    uint8_t invalid_contexts; /* the contexts in which the key gives other tokens */
    uint8_t size, count;      /* how many bytes come to how many tokens */
    uint8_t kind_shift;       /* what is added to the kind of the token before them */
    uint8_t closes, opens;    /* brackets, in this order */
    uint8_t continuation;
    uint8_t opened[MAX_CACHED_BRACKETS];
    _Alignas(sizeof(Token)) Token tokens[MAX_CACHED_TOKENS]; /* located relative to the key */
} TokenCacheEntry;

/* Fills in everything except the key. `key` is a slice of the source of `model`. */
void token_cache_build_entry(TokenCacheEntry *entry, const Lexer *model, Text key,
                             unsigned context);

/* A cache serves one text and one release, and is released with free(). An eager cache, which tests
 * use, inserts a key on its first miss. */
TokenCache *token_cache_create(bool is_eager);
/* Returns whether any key has been inserted, which only token_cache_replay does. */
bool token_cache_is_used(const TokenCache *cache);

/* Appends the cached tokens for the text at `*cursor` after `last`, until `end` is passed or the
 * scanner is needed, and moves the cursor. Returns the slot of the new last token. */
Token *token_cache_replay(TokenFilter *filter, const char **cursor, Token *last, const Token *end);

#endif

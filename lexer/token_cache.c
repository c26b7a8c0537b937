/* Splits the text into keys, looks each one up in the cache, and copies its tokens. */
#include "lexer/token_cache.h"

#include "ir/system/system.h"

#include <stddef.h>

enum {
    MAX_ENTRIES = 2048,
    INDEX_BITS = 14,
    MARKED_VECTORS = 64,
    MARKED_SIZE = MARKED_VECTORS * SIMD_WIDTH,
    READ_AHEAD = 2 * MARKED_SIZE,
};

_Static_assert(MAX_CACHED_TOKENS + 2 <= BATCH_SLACK && MAX_CACHED_BRACKETS + 2 <= BATCH_SLACK,
               "more is copied than counts, which spares branches");

struct TokenCache {
    /* Maps a hash to an index in `entries`. */
    uint16_t index[1 << INDEX_BITS];
    /* Maps a hash to more bits of the last hash that missed there. A key is inserted on its second
     * miss, so text that appears only once costs little. */
    uint8_t miss_tags[1 << INDEX_BITS];
    /* One bit for each byte from `marked` on, set if a key ends with that byte. Computing them
     * ahead lets the processor start on a key before it has finished the previous one. */
    uint16_t ends[MARKED_VECTORS + KEY_VECTORS + 2];
    const char *marked;
    /* Entry 0 matches nothing. When the cache is full, the oldest entry is evicted. */
    uint16_t newest;
    bool is_eager;
    _Alignas(CACHE_LINE) TokenCacheEntry entries[MAX_ENTRIES];
};

TokenCache *token_cache_create(bool is_eager) {
    TokenCache *cache = system_allocate_aligned(CACHE_LINE, sizeof *cache);
    if (!cache)
        memory_exhausted();
    memset(cache, 0, offsetof(TokenCache, entries[1]));
    cache->entries[0].invalid_contexts = UINT8_MAX;
    cache->is_eager = is_eager;
    return cache;
}

bool token_cache_is_used(const TokenCache *cache) {
    return cache->newest;
}

/* Marks the bytes that start text that seldom repeats: a name, a string, or a number of several
 * digits after a blank or a `!`. This heuristic affects only speed. */
static inline uint32_t end_bits(const char *at) {
    SimdBytes here = simd_load(at);
    SimdBytes opens_number =
        (here <= '!') & digit_lanes(simd_load(at + 1)) & digit_lanes(simd_load(at + 2));
    return lane_bits((here == '%') | (here == '@') | (here == '"') | opens_number);
}

static __attribute__((noinline)) void mark_ends(TokenCache *cache, const Source *source,
                                                const char *from) {
    size_t left = (size_t)(source->bytes + source->size - from);
    size_t vectors = MIN(left / SIMD_WIDTH + KEY_VECTORS, MARKED_VECTORS + KEY_VECTORS);
    memory_prefetch(from + MIN(left, READ_AHEAD), MIN(left - MIN(left, READ_AHEAD), MARKED_SIZE));
    for (size_t i = 0; i < vectors; i++)
        cache->ends[i] = (uint16_t)end_bits(from + i * SIMD_WIDTH);
    cache->marked = from;
}

/* A key extends through the next marked byte, up to MAX_KEY_SIZE. */
static inline size_t key_size(TokenCache *cache, const Source *source, const char *at) {
    size_t offset = (uintptr_t)at - (uintptr_t)cache->marked;
    if (offset >= MARKED_SIZE) {
        mark_ends(cache, source, at);
        offset = 0;
    }
    uint64_t ends;
    memcpy(&ends, (const char *)cache->ends + offset / CHAR_BIT, sizeof ends);
    return (size_t)__builtin_ctzll(ends >> offset % CHAR_BIT | 1U << (MAX_KEY_SIZE - 1)) + 1;
}

static __attribute__((noinline)) const TokenCacheEntry *insert_entry(TokenFilter *filter,
                                                                     SimdBytes head, SimdBytes tail,
                                                                     Text key, unsigned context,
                                                                     uint64_t hash) {
    enum { TAG_SHIFT = 40 };
    TokenCache *cache = filter->cache;
    size_t slot = hash >> (64 - INDEX_BITS);
    uint8_t tag = (uint8_t)(hash >> TAG_SHIFT), earlier = cache->miss_tags[slot];
    cache->miss_tags[slot] = tag;
    if ((tag != earlier && !cache->is_eager) || context & AFTER_JOINABLE)
        return &cache->entries[0];
    cache->index[slot] = cache->newest = cache->newest % (MAX_ENTRIES - 1) + 1;
    TokenCacheEntry *entry = &cache->entries[cache->newest];
    entry->key[0] = head;
    entry->key[1] = tail;
    entry->key_size = (uint8_t)key.size;
    token_cache_build_entry(entry, &filter->lexer, key, context);
    return entry;
}

/* On a miss, returns an entry that is invalid in every context. */
static inline const TokenCacheEntry *look_up(TokenFilter *filter, Text key, unsigned context) {
    static const char keep[2 * MAX_KEY_SIZE] = {[0 ... MAX_KEY_SIZE - 1] = (char)-1};
    const char *mask = keep + MAX_KEY_SIZE - key.size;
    SimdBytes head = simd_load(key.bytes) & simd_load(mask);
    SimdBytes tail = simd_load(key.bytes + SIMD_WIDTH) & simd_load(mask + SIMD_WIDTH);
    SimdHalves folded = (SimdHalves)head ^ (SimdHalves)tail << 1;
    uint64_t hash = folded[0] * 0x9E3779B97F4A7C15U + folded[1] * 0xC2B2AE3D27D4EB4FU;
    const TokenCache *cache = filter->cache;
    const TokenCacheEntry *entry = &cache->entries[cache->index[hash >> (64 - INDEX_BITS)]];
    bool is_known = lane_bits((entry->key[0] == head) & (entry->key[1] == tail)) == ALL_LANES &&
                    entry->key_size == key.size;
    return __builtin_expect(is_known, true) ? entry
                                            : insert_entry(filter, head, tail, key, context, hash);
}

static inline unsigned context_of(const TokenFilter *filter, const Token *last) {
    /* These follow from filter_rules.h. Each holds its difference from AFTER_OTHER. */
    enum { NAME = AFTER_NAME ^ AFTER_OTHER, JOINABLE = AFTER_JOINABLE ^ AFTER_OTHER };
    static const uint8_t by_kind[UINT8_MAX + 1] = {
        [TOKEN_LOCAL] = NAME,          [TOKEN_GLOBAL] = NAME,
        [TOKEN_COMDAT_NAME] = NAME,    [TOKEN_MD_NUMBER] = NAME,
        [TOKEN_MD_NAME] = JOINABLE,    [TOKEN_SUMMARY_NUMBER] = JOINABLE,
        [TOKEN_ATTACHMENT] = JOINABLE, [TOKEN_NODE_OPEN] = JOINABLE,
        [TOKEN_COMMA] = JOINABLE,      [TOKEN_BANG] = JOINABLE,
    };
    bool is_in_node = filter->brackets[filter->depth] == TOKEN_NODE_OPEN;
    return (by_kind[last->kind] ^ AFTER_OTHER) | (is_in_node ? IN_NODE : OUTSIDE_NODE);
}

static inline void copy_tokens(Token *to, const Token *from, Loc start) {
    typedef uint32_t TokenWords __attribute__((vector_size(sizeof(Token))));
    _Static_assert(offsetof(Token, loc) == sizeof(uint32_t), "the location is the second word");
#pragma GCC unroll 16
    for (unsigned i = 0; i < MAX_CACHED_TOKENS; i++) {
        TokenWords words;
        memcpy(&words, &from[i], sizeof words);
        words += (TokenWords){0, start, 0, 0};
        memcpy(&to[i], &words, sizeof words);
    }
}

/* Returns the number of digits at `at` if they form a whole, short number, and otherwise 0. */
static inline size_t plain_number_size(const char *at) {
    static const bool ends_number[UCHAR_MAX + 1] = {
        [' '] = true, ['\n'] = true, [','] = true, [')'] = true,
        [']'] = true, ['}'] = true,  ['>'] = true};
    size_t size = first_set(~digit_lanes(simd_load(at)));
    return size <= SHORT_NUMBER_DIGITS && ends_number[(unsigned char)at[size]] ? size : 0;
}

__attribute__((noinline)) Token *token_cache_replay(TokenFilter *filter, const char **cursor,
                                                    Token *last, const Token *end) {
    const Source *source = filter->lexer.source;
    const char *at = *cursor;
    while (last < end) {
        size_t size = key_size(filter->cache, source, at);
        unsigned context = context_of(filter, last);
        const TokenCacheEntry *entry = look_up(filter, (Text){at, size}, context);
        if (entry->invalid_contexts & context)
            break;
        /* Near the nesting limit the filter must count. It also takes over if more brackets close
         * than are open, because the depth then wraps around. */
        uint32_t depth = filter->depth - entry->closes;
        if (depth >= NESTING_LIMIT - 2 * MAX_KEY_SIZE)
            break;
        memcpy(&filter->brackets[depth + 1], entry->opened, sizeof entry->opened);
        filter->depth = depth + entry->opens;

        Loc start = (Loc)(at - source->bytes);
        last->kind += entry->kind_shift;
        copy_tokens(last + 1, entry->tokens, start);
        last += entry->count;

        size_t digits = entry->continuation == CONTINUE_NUMBER ? plain_number_size(at + size) : 0;
        if (digits) {
            (++last)->number = short_number((Text){at + size, digits});
            at += size + digits;
            continue;
        }
        at += entry->size;
        if (entry->continuation != CONTINUE_CACHED)
            break;
    }
    *cursor = at;
    return last;
}

/* Cuts the text into phrases, looks each up, and copies its tokens. */
#include "lexer/phrases.h"

#include <stddef.h>
#include <sys/param.h>

enum {
    MOST_PHRASES = 2048,
    INDEX_BITS = 14,
    MARKED_CHUNKS = 64,
    MARKED_SIZE = MARKED_CHUNKS * CHUNK_SIZE,
    READ_AHEAD = 2 * MARKED_SIZE,
};

_Static_assert(PHRASE_TOKENS + 2 <= BATCH_SLACK && PHRASE_BRACKETS + 2 <= BATCH_SLACK,
               "more is copied than counts, which spares branches");

struct Phrases {
    /* By hash: a place in `known`. */
    uint16_t index[1 << INDEX_BITS];
    /* By hash: more of the hash that was last missed there. A phrase is learnt when it is met
     * again, so that what stands once costs little. */
    uint8_t sightings[1 << INDEX_BITS];
    /* A bit for each byte from `marked` on: whether a key ends with it. Finding them ahead lets the
     * processor start on a phrase before it is done with the last. */
    uint16_t ends[MARKED_CHUNKS + PHRASE_CHUNKS + 2];
    const char *marked;
    /* The first matches nothing. When all are taken, the oldest makes way. */
    uint16_t newest;
    bool is_eager;
    _Alignas(CACHE_LINE) Phrase known[MOST_PHRASES];
};

Phrases *phrases_create(bool is_eager) {
    Phrases *phrases = aligned_alloc(CACHE_LINE, sizeof *phrases);
    if (!phrases)
        memory_exhausted();
    memset(phrases, 0, offsetof(Phrases, known[1]));
    phrases->known[0].unfit = UINT8_MAX;
    phrases->is_eager = is_eager;
    return phrases;
}

/* The bytes that open what seldom repeats: a name, a string, or a number of several digits after a
 * blank or a `!`. This is a guess, on which only speed depends. */
static inline uint32_t end_bits(const char *at) {
    Chunk here = chunk_at(at);
    Chunk opens_number =
        (here <= '!') & digit_lanes(chunk_at(at + 1)) & digit_lanes(chunk_at(at + 2));
    return lane_bits((here == '%') | (here == '@') | (here == '"') | opens_number);
}

static __attribute__((noinline)) void mark_ends(Phrases *phrases, const Source *source,
                                                const char *from) {
    size_t left = (size_t)(source->bytes + source->size - from);
    size_t chunks = MIN(left / CHUNK_SIZE + PHRASE_CHUNKS, MARKED_CHUNKS + PHRASE_CHUNKS);
    memory_prefetch(from + MIN(left, READ_AHEAD), MIN(left - MIN(left, READ_AHEAD), MARKED_SIZE));
    for (size_t i = 0; i < chunks; i++)
        phrases->ends[i] = (uint16_t)end_bits(from + i * CHUNK_SIZE);
    phrases->marked = from;
}

/* Up to and with the next end, or a whole window. */
static inline size_t key_size(Phrases *phrases, const Source *source, const char *at) {
    size_t offset = (uintptr_t)at - (uintptr_t)phrases->marked;
    if (offset >= MARKED_SIZE) {
        mark_ends(phrases, source, at);
        offset = 0;
    }
    uint64_t ends;
    memcpy(&ends, (const char *)phrases->ends + offset / CHAR_BIT, sizeof ends);
    return (size_t)__builtin_ctzll(ends >> offset % CHAR_BIT | 1U << (PHRASE_WINDOW - 1)) + 1;
}

static __attribute__((noinline)) const Phrase *learn(Joiner *joiner, Chunk head, Chunk tail,
                                                     Text key, unsigned setting, uint64_t hash) {
    enum { SIGHTING_SHIFT = 40 };
    Phrases *phrases = joiner->phrases;
    size_t slot = hash >> (64 - INDEX_BITS);
    uint8_t sighting = (uint8_t)(hash >> SIGHTING_SHIFT), earlier = phrases->sightings[slot];
    phrases->sightings[slot] = sighting;
    if ((sighting != earlier && !phrases->is_eager) || setting & AFTER_JOINABLE)
        return &phrases->known[0];
    phrases->index[slot] = phrases->newest = phrases->newest % (MOST_PHRASES - 1) + 1;
    Phrase *phrase = &phrases->known[phrases->newest];
    phrase->key[0] = head;
    phrase->key[1] = tail;
    phrase->key_size = (uint8_t)key.size;
    phrase_learn(phrase, &joiner->lexer, key, setting);
    return phrase;
}

/* If it is not known, one that fits no setting. */
static inline const Phrase *look_up(Joiner *joiner, Text key, unsigned setting) {
    static const char keep[2 * PHRASE_WINDOW] = {[0 ... PHRASE_WINDOW - 1] = (char)-1};
    const char *mask = keep + PHRASE_WINDOW - key.size;
    Chunk head = chunk_at(key.bytes) & chunk_at(mask);
    Chunk tail = chunk_at(key.bytes + CHUNK_SIZE) & chunk_at(mask + CHUNK_SIZE);
    ChunkHalves folded = (ChunkHalves)head ^ (ChunkHalves)tail << 1;
    uint64_t hash = folded[0] * 0x9E3779B97F4A7C15U + folded[1] * 0xC2B2AE3D27D4EB4FU;
    const Phrases *phrases = joiner->phrases;
    const Phrase *phrase = &phrases->known[phrases->index[hash >> (64 - INDEX_BITS)]];
    bool is_known = lane_bits((phrase->key[0] == head) & (phrase->key[1] == tail)) == ALL_LANES &&
                    phrase->key_size == key.size;
    return __builtin_expect(is_known, true) ? phrase
                                            : learn(joiner, head, tail, key, setting, hash);
}

static inline unsigned setting_of(const Joiner *joiner, const Token *last) {
    /* joins.h decides which these are. Each holds its difference from AFTER_OTHER. */
    enum { NAME = AFTER_NAME ^ AFTER_OTHER, JOINABLE = AFTER_JOINABLE ^ AFTER_OTHER };
    static const uint8_t by_kind[UINT8_MAX + 1] = {
        [TOKEN_LOCAL] = NAME,          [TOKEN_GLOBAL] = NAME,
        [TOKEN_COMDAT_NAME] = NAME,    [TOKEN_MD_NUMBER] = NAME,
        [TOKEN_MD_NAME] = JOINABLE,    [TOKEN_SUMMARY_NUMBER] = JOINABLE,
        [TOKEN_ATTACHMENT] = JOINABLE, [TOKEN_NODE_OPEN] = JOINABLE,
        [TOKEN_COMMA] = JOINABLE,      [TOKEN_BANG] = JOINABLE,
    };
    bool is_in_node = joiner->brackets[joiner->depth] == TOKEN_NODE_OPEN;
    return (by_kind[last->kind] ^ AFTER_OTHER) | (is_in_node ? IN_NODE : OUTSIDE_NODE);
}

static inline void place_tokens(Token *to, const Token *from, Loc start) {
    typedef uint32_t TokenWords __attribute__((vector_size(sizeof(Token))));
    _Static_assert(offsetof(Token, loc) == sizeof(uint32_t), "the place is the second word");
#pragma GCC unroll 16
    for (unsigned i = 0; i < PHRASE_TOKENS; i++) {
        TokenWords words;
        memcpy(&words, &from[i], sizeof words);
        words += (TokenWords){0, start, 0, 0};
        memcpy(&to[i], &words, sizeof words);
    }
}

/* How many digits stand at `at`, if they are a short number and nothing more; else 0. */
static inline size_t plain_number_size(const char *at) {
    static const bool ends_number[UCHAR_MAX + 1] = {
        [' '] = true, ['\n'] = true, [','] = true, [')'] = true,
        [']'] = true, ['}'] = true,  ['>'] = true};
    size_t size = first_set(~digit_lanes(chunk_at(at)));
    return size <= SHORT_NUMBER_DIGITS && ends_number[(unsigned char)at[size]] ? size : 0;
}

__attribute__((noinline)) Token *phrases_replay(Joiner *joiner, const char **cursor, Token *last,
                                                const Token *end) {
    const Source *source = joiner->lexer.source;
    const char *at = *cursor;
    while (last < end) {
        size_t size = key_size(joiner->phrases, source, at);
        unsigned setting = setting_of(joiner, last);
        const Phrase *phrase = look_up(joiner, (Text){at, size}, setting);
        if (phrase->unfit & setting)
            break;
        /* Near the limit, the joins count. So they do if more closes than is open: that wraps. */
        uint32_t depth = joiner->depth - phrase->closes;
        if (depth >= NESTING_LIMIT - 2 * PHRASE_WINDOW)
            break;
        memcpy(&joiner->brackets[depth + 1], phrase->opened, sizeof phrase->opened);
        joiner->depth = depth + phrase->opens;

        Loc start = (Loc)(at - source->bytes);
        last->kind += phrase->kind_shift;
        place_tokens(last + 1, phrase->tokens, start);
        last += phrase->count;

        size_t digits = phrase->sequel == SEQUEL_NUMBER ? plain_number_size(at + size) : 0;
        if (digits) {
            (++last)->number = short_number((Text){at + size, digits});
            at += size + digits;
            continue;
        }
        at += phrase->size;
        if (phrase->sequel != SEQUEL_PHRASE)
            break;
    }
    *cursor = at;
    return last;
}

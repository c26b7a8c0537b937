/* Measures runs of bytes sixteen at a time. A loop over single bytes ends on a branch that the
 * processor cannot predict, and that costs more than the rest of a token.
 *
 * These read past the end of the run, which the padding of a Source allows. */
#ifndef LEXER_RUNS_H
#define LEXER_RUNS_H

#include "ir/support/source.h"

#include <limits.h>

enum { CHUNK_SIZE = 16 };

/* The compiler's portable vector. A comparison gives all ones in each lane where it holds. */
typedef signed char Chunk __attribute__((vector_size(CHUNK_SIZE)));

static inline Chunk chunk_at(const char *at) {
    Chunk chunk;
    memcpy(&chunk, at, sizeof chunk);
    return chunk;
}

typedef uint64_t ChunkHalves __attribute__((vector_size(CHUNK_SIZE)));

enum { ALL_LANES = (1 << CHUNK_SIZE) - 1 };

/* A bit for each lane that is set. */
static inline uint32_t lane_bits(Chunk lanes) {
#ifdef __SSE2__
    typedef char Plain __attribute__((vector_size(CHUNK_SIZE)));
    return (uint32_t)__builtin_ia32_pmovmskb128((Plain)lanes);
#else
    /* Each lane keeps a bit of its own, and the product sums them up in the top byte. */
    ChunkHalves bits = ((ChunkHalves)lanes & 0x8040201008040201U) * 0x0101010101010101U >> 56;
    return (uint32_t)(bits[0] | bits[1] << 8);
#endif
}

/* The first lane that is set, or CHUNK_SIZE. */
static inline unsigned first_set(Chunk lanes) {
    return (unsigned)__builtin_ctz(lane_bits(lanes) | 1U << CHUNK_SIZE);
}

/* The range is moved to the top of a lane's values, so that one comparison tests both ends. */
static inline Chunk lanes_between(Chunk chunk, signed char first, signed char last) {
    typedef unsigned char Wrapping __attribute__((vector_size(CHUNK_SIZE)));
    unsigned char shift = (unsigned char)(SCHAR_MAX - last);
    return (Chunk)((Wrapping)chunk + shift) > (signed char)(first + shift - 1);
}

static inline Chunk digit_lanes(Chunk chunk) {
    return lanes_between(chunk, '0', '9');
}

/* [a-zA-Z0-9_] */
static inline Chunk word_lanes(Chunk chunk) {
    enum { LOWER_CASE_BIT = 'a' - 'A' };
    return lanes_between(chunk | LOWER_CASE_BIT, 'a', 'z') | digit_lanes(chunk) | (chunk == '_');
}

/* [-a-zA-Z$._0-9] */
static inline Chunk name_lanes(Chunk chunk) {
    return word_lanes(chunk) | lanes_between(chunk, '-', '.') | (chunk == '$');
}

/* What needs no second look in a string. */
static inline Chunk plain_string_lanes(Chunk chunk) {
    return (chunk != '"') & (chunk != '\\') & (chunk != '\0');
}

static inline Chunk line_lanes(Chunk chunk) {
    return (chunk != '\n') & (chunk != '\r') & (chunk != '\0');
}

/* Past the bytes from `at` that are in the class, which must not hold NUL. */
static inline const char *run_end(const char *at, Chunk (*in_class)(Chunk)) {
    unsigned length;
    while ((length = first_set(~in_class(chunk_at(at)))) == CHUNK_SIZE)
        at += CHUNK_SIZE;
    return at + length;
}

enum { SHORT_NUMBER_DIGITS = 8 };

/* The value of 1 to SHORT_NUMBER_DIGITS digits. Each step joins neighbours: into pairs, fours and
 * then all eight. */
static inline uint64_t short_number(Text digits) {
    uint64_t lanes;
    memcpy(&lanes, digits.bytes, sizeof lanes);
    lanes = lanes << 8 * (SHORT_NUMBER_DIGITS - digits.size) & 0x0F0F0F0F0F0F0F0FU;
    lanes = (lanes * 10 + (lanes >> 8)) & 0x00FF00FF00FF00FFU;
    lanes = (lanes * 100 + (lanes >> 16)) & 0x0000FFFF0000FFFFU;
    return (lanes * 10000 + (lanes >> 32)) & UINT32_MAX;
}

#endif

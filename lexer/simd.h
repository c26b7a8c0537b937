/* Measures runs of bytes sixteen at a time. A loop over single bytes ends on a branch that the
 * processor cannot predict, and that costs more than the rest of a token.
 *
 * These read past the end of the run, which the padding of a Source allows. */
#ifndef LEXER_SIMD_H
#define LEXER_SIMD_H

#include "ir/support/source.h"

#include <limits.h>

enum { SIMD_WIDTH = 16 };

/* The compiler's portable vector. A comparison gives all ones in each lane where it holds. */
typedef signed char SimdBytes __attribute__((vector_size(SIMD_WIDTH)));

static inline SimdBytes simd_load(const char *at) {
    SimdBytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

typedef uint64_t SimdHalves __attribute__((vector_size(SIMD_WIDTH)));

/* A bit for each lane that is set. */
static inline uint32_t lane_bits(SimdBytes lanes) {
#ifdef __SSE2__
    typedef char Plain __attribute__((vector_size(SIMD_WIDTH)));
    return (uint32_t)__builtin_ia32_pmovmskb128((Plain)lanes);
#else
    /* Each lane keeps a bit of its own, and the product sums them up in the top byte. */
    SimdHalves bits = ((SimdHalves)lanes & 0x8040201008040201U) * 0x0101010101010101U >> 56;
    return (uint32_t)(bits[0] | bits[1] << 8);
#endif
}

/* The first lane that is not set, or SIMD_WIDTH. */
static inline size_t first_unset(SimdBytes lanes) {
    size_t first = (unsigned)__builtin_ctz(~lane_bits(lanes));
    if (first > SIMD_WIDTH) /* which spares the callers' tests */
        __builtin_unreachable();
    return first;
}

/* The range is moved to the top of a lane's values, so that one comparison tests both ends. */
static inline SimdBytes lanes_between(SimdBytes bytes, signed char first, signed char last) {
    typedef unsigned char Wrapping __attribute__((vector_size(SIMD_WIDTH)));
    unsigned char shift = (unsigned char)(SCHAR_MAX - last);
    return (SimdBytes)((Wrapping)bytes + shift) > (signed char)(first + shift - 1);
}

static inline SimdBytes digit_lanes(SimdBytes bytes) {
    return lanes_between(bytes, '0', '9');
}

static inline SimdBytes letter_lanes(SimdBytes bytes) {
    enum { LOWER_CASE_BIT = 'a' - 'A' };
    return lanes_between(bytes | LOWER_CASE_BIT, 'a', 'z');
}

/* [a-zA-Z0-9_] */
static inline SimdBytes word_lanes(SimdBytes bytes) {
    return letter_lanes(bytes) | digit_lanes(bytes) | (bytes == '_');
}

/* [-a-zA-Z$._0-9] */
static inline SimdBytes name_lanes(SimdBytes bytes) {
    return word_lanes(bytes) | lanes_between(bytes, '-', '.') | (bytes == '$');
}

static inline SimdBytes md_name_lanes(SimdBytes bytes) {
    return name_lanes(bytes) | (bytes == '\\');
}

/* What needs no second look in a string. */
static inline SimdBytes plain_string_lanes(SimdBytes bytes) {
    return ~((bytes == '"') | (bytes == '\\') | (bytes == '\0'));
}

static inline SimdBytes line_lanes(SimdBytes bytes) {
    return ~((bytes == '\n') | (bytes == '\r') | (bytes == '\0'));
}

static inline SimdBytes space_lanes(SimdBytes bytes) {
    return bytes == ' ';
}

/* Past the bytes from `at` that are in the class, which must not hold NUL. */
static inline const char *run_end(const char *at, SimdBytes (*in_class)(SimdBytes)) {
    size_t length;
    while ((length = first_unset(in_class(simd_load(at)))) == SIMD_WIDTH)
        at += SIMD_WIDTH;
    return at + length;
}

enum { SHORT_NUMBER_DIGITS = 8 };

/* The value of 1 to SHORT_NUMBER_DIGITS digits. Each step joins neighbours: into pairs, fours and
 * then all eight. */
static inline uint64_t short_number(Text digits) {
    uint64_t lanes;
    memcpy(&lanes, digits.bytes, sizeof lanes);
    lanes = lanes << 8 * (SHORT_NUMBER_DIGITS - digits.size) & 0x0F0F0F0F0F0F0F0FU;
    lanes = lanes * (10 << 8 | 1) >> 8 & 0x00FF00FF00FF00FFU;
    lanes = lanes * (100 << 16 | 1) >> 16 & 0x0000FFFF0000FFFFU;
    return lanes * (UINT64_C(10000) << 32 | 1) >> 32;
}

#endif

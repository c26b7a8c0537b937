/* Tests sixteen bytes at a time. */
#ifndef IR_SUPPORT_SIMD_H
#define IR_SUPPORT_SIMD_H

#include "ir/support/text.h"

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

#endif

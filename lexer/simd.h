/* Measures runs of bytes sixteen at a time. A loop over single bytes ends on a branch that the
 * processor cannot predict, and that costs more than the rest of a token.
 *
 * These read past the end of the run, which the padding of a Source allows. */
#ifndef LEXER_SIMD_H
#define LEXER_SIMD_H

#include "ir/support/simd.h"
#include "ir/support/source.h"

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

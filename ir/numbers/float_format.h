/* How each floating-point type lays out its bits, for float_parse.c and float_print.c. */
#ifndef IR_NUMBERS_FLOAT_FORMAT_H
#define IR_NUMBERS_FLOAT_FORMAT_H

#include "ir/numbers/float.h"
#include "ir/numbers/hex.h"

typedef unsigned __int128 Wide;

enum { WORD_BITS = 64 };

typedef struct {
    unsigned bits, exponent_bits, fraction_bits;
    bool has_integer_bit; /* stored, just above the fraction */
    char letter;          /* after 0x in the spelling of LLVM 22 */
} FloatFormat;

/* A ppc_fp128 is a sum of two doubles. Its row describes the larger, which is the low word. */
static inline const FloatFormat *float_format(TypeKind kind) {
    static const FloatFormat formats[] = {{16, 5, 10, false, 'H'},  {16, 8, 7, false, 'R'},
                                          {32, 8, 23, false, 0},    {64, 11, 52, false, 0},
                                          {80, 15, 63, true, 'K'},  {128, 15, 112, false, 'L'},
                                          {128, 11, 52, false, 'M'}};
    return &formats[kind - TYPE_HALF];
}

typedef struct {
    bool negative;
    unsigned exponent; /* biased */
    Wide fraction;
} FloatFields;

static inline Wide low_bits(Wide number, unsigned count) {
    return number & (((Wide)1 << count) - 1);
}

static inline unsigned float_top_exponent(const FloatFormat *format) {
    return (1U << format->exponent_bits) - 1;
}

/* The power of two of the lowest bit of a subnormal number. */
static inline long float_least_scale(const FloatFormat *format) {
    return 1 - (long)(float_top_exponent(format) / 2 + format->fraction_bits);
}

static inline FloatFields float_unpack(const FloatFormat *format, FloatBits bits) {
    Wide all = (Wide)bits.high << WORD_BITS | bits.low,
         top = all >> (format->fraction_bits + format->has_integer_bit);
    return (FloatFields){top >> format->exponent_bits & 1,
                         (unsigned)low_bits(top, format->exponent_bits),
                         low_bits(all, format->fraction_bits)};
}

static inline FloatBits float_pack(const FloatFormat *format, FloatFields fields) {
    Wide top = (Wide)fields.negative << format->exponent_bits | fields.exponent;
    if (format->has_integer_bit)
        top = top << 1 | (fields.exponent != 0);
    Wide all = top << format->fraction_bits | fields.fraction;
    return (FloatBits){(uint64_t)all, (uint64_t)(all >> WORD_BITS)};
}

#endif

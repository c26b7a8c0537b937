/* Bit patterns to the literals that LLVM prints. */
#include "ir/numbers/float_format.h"

#include <gmp.h>
#include <stdio.h>

static void add_hex(Buffer *out, Wide number, unsigned least_digits) {
    unsigned digits = least_digits;
    while (digits < 2 * sizeof number && number >> HEX_DIGIT_BITS * digits)
        digits++;
    while (digits--)
        buffer_add_char(out, hex_digit_of((unsigned)(number >> HEX_DIGIT_BITS * digits)));
}

/* The magnitude is `digits` * 2^result. */
static long magnitude(const FloatFormat *format, FloatFields fields, mpz_t digits) {
    Wide whole = fields.fraction | (Wide)(fields.exponent != 0) << format->fraction_bits;
    mpz_import(digits, 1, 1, sizeof whole, 0, 0, &whole);
    return float_least_scale(format) + (fields.exponent ? (long)fields.exponent - 1 : 0);
}

/* Adds the second double of a ppc_fp128, which must be the smaller. */
static long add_smaller(FloatFields larger, uint64_t bits, mpz_t digits, long scale) {
    const FloatFormat *format = float_format(TYPE_DOUBLE);
    FloatFields fields = float_unpack(format, (FloatBits){bits, 0});
    mpz_t smaller;
    mpz_init(smaller);
    long least = magnitude(format, fields, smaller);
    if (least < scale) {
        mpz_mul_2exp(digits, digits, (mp_bitcnt_t)(scale - least));
        (fields.negative == larger.negative ? mpz_add : mpz_sub)(digits, digits, smaller);
    }
    mpz_clear(smaller);
    return least < scale ? least : scale;
}

enum { CANDIDATE_SIZE = 48 };

/* How many decimal digits LLVM cuts, without rounding, from a number of this many bits. It keeps
 * enough bits for six digits, and takes 59/196 for the logarithm of 2. */
static size_t digits_to_cut(size_t bits) {
    enum { KEPT_BITS = 20, LOG_2_NUMERATOR = 59, LOG_2_DENOMINATOR = 196 };
    return bits > KEPT_BITS ? (bits - KEPT_BITS) * LOG_2_NUMERATOR / LOG_2_DENOMINATOR : 0;
}

/* A number of six digits lies from LEAST_OF_SIX up to LEAST_OF_SEVEN. */
enum { DIGITS_AFTER_POINT = 5, LEAST_OF_SIX = 100000, LEAST_OF_SEVEN = 10 * LEAST_OF_SIX };

/* LLVM's six digits are not those of %e: it cuts the number short before it rounds. */
static Text six_digits(bool negative, mpz_t number, long scale, char text[CANDIDATE_SIZE]) {
    long exponent = 0;
    if (mpz_sgn(number)) {
        mp_bitcnt_t zeros = mpz_scan1(number, 0);
        mpz_tdiv_q_2exp(number, number, zeros);
        scale += (long)zeros;
        mpz_t power;
        mpz_init(power);
        mpz_ui_pow_ui(power, scale < 0 ? 5 : 2, (unsigned long)labs(scale));
        mpz_mul(number, number, power);
        size_t cut = digits_to_cut(mpz_sizeinbase(number, 2));
        mpz_ui_pow_ui(power, 10, (unsigned long)cut);
        mpz_tdiv_q(number, number, power);
        mpz_clear(power);
        exponent = (scale < 0 ? scale : 0) + (long)cut + DIGITS_AFTER_POINT;
    }
    unsigned long digits = mpz_get_ui(number);
    for (; digits >= LEAST_OF_SEVEN; exponent++)
        digits = digits / 10 < LEAST_OF_SEVEN ? (digits + 5) / 10 : digits / 10;
    for (; digits && digits < LEAST_OF_SIX; exponent--)
        digits *= 10;
    int size = snprintf(text, CANDIDATE_SIZE, "%s%lu.%05lu0e%+03ld", negative ? "-" : "",
                        digits / LEAST_OF_SIX, digits % LEAST_OF_SIX, exponent);
    return (Text){text, (size_t)size};
}

/* Prints a finite number in decimal if that reads back to the same bits. */
static bool print_decimal(Buffer *out, TypeKind kind, FloatBits bits, unsigned release) {
    const FloatFormat *format = float_format(kind);
    FloatFields fields = float_unpack(format, bits);
    if (fields.exponent == float_top_exponent(format))
        return false;
    mpz_t digits;
    mpz_init(digits);
    long scale = magnitude(format, fields, digits);
    if (kind == TYPE_PPC_FP128 && bits.high)
        scale = add_smaller(fields, bits.high, digits, scale);
    char space[CANDIDATE_SIZE];
    Text candidate = six_digits(fields.negative, digits, scale, space);
    mpz_clear(digits);
    FloatBits read;
    bool same = float_parse(candidate, kind, release, &read) == FLOAT_OK && read.low == bits.low &&
                read.high == bits.high;
    if (same)
        buffer_add_text(out, candidate);
    return same;
}

static bool print_special(Buffer *out, const FloatFormat *format, FloatBits bits) {
    FloatFields fields = float_unpack(format, bits);
    FloatBits regular = float_pack(format, fields);
    if (fields.exponent != float_top_exponent(format) || regular.low != bits.low ||
        regular.high != bits.high)
        return false;
    Wide quiet = (Wide)1 << (format->fraction_bits - 1);
    buffer_add_char(out, fields.negative ? '-' : '+');
    if (fields.fraction % quiet == 0) {
        buffer_add(out, fields.fraction ? "qnan" : "inf");
    } else {
        buffer_add(out, fields.fraction & quiet ? "nan(0x" : "snan(0x");
        add_hex(out, fields.fraction % quiet, 1);
        buffer_add_char(out, ')');
    }
    return true;
}

static FloatBits widen_float(FloatBits bits) {
    const FloatFormat *narrow = float_format(TYPE_FLOAT), *wide = float_format(TYPE_DOUBLE);
    FloatFields fields = float_unpack(narrow, bits);
    fields.fraction <<= wide->fraction_bits - narrow->fraction_bits;
    unsigned bias = (float_top_exponent(wide) - float_top_exponent(narrow)) / 2;
    if (fields.exponent) {
        fields.exponent += fields.exponent == float_top_exponent(narrow) ? 2 * bias : bias;
    } else if (fields.fraction) {
        for (fields.exponent = bias + 1; !(fields.fraction >> wide->fraction_bits);
             fields.exponent--)
            fields.fraction <<= 1;
        fields.fraction = low_bits(fields.fraction, wide->fraction_bits);
    }
    return float_pack(wide, fields);
}

void float_print(Buffer *out, TypeKind kind, FloatBits bits, unsigned release) {
    const FloatFormat *format = float_format(kind);
    Wide all = (Wide)bits.high << WORD_BITS | bits.low;
    if (release_has(release, FEATURE_FLOAT_LITERAL)) {
        if (!print_special(out, format, bits) && !print_decimal(out, kind, bits, release)) {
            buffer_add(out, "f0x");
            add_hex(out, all, format->bits / HEX_DIGIT_BITS);
        }
    } else if (format->letter) {
        buffer_add(out, "0x");
        buffer_add_char(out, format->letter);
        add_hex(out, format->bits == 2 * WORD_BITS ? (Wide)bits.low << WORD_BITS | bits.high : all,
                format->bits / HEX_DIGIT_BITS);
    } else {
        bits = kind == TYPE_FLOAT ? widen_float(bits) : bits;
        if (!print_decimal(out, TYPE_DOUBLE, bits, release)) {
            buffer_add(out, "0x");
            add_hex(out, bits.low, 1);
        }
    }
}

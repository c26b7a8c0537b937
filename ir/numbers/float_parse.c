/* Floating-point literals to bit patterns. */
#include "ir/numbers/float_format.h"

#include <ctype.h>
#include <math.h>
#include <mpfr.h>

/* Keeps the low 128 bits. */
static Wide hex_number(Text digits) {
    Wide number = 0;
    for (size_t i = 0; i < digits.size && isxdigit((unsigned char)digits.bytes[i]); i++)
        number = number << HEX_DIGIT_BITS | hex_digit_value(digits.bytes[i]);
    return number;
}

/* `number` must be exact in the format, or infinite. */
static FloatBits encode(const FloatFormat *format, const mpfr_t number) {
    FloatFields fields = {mpfr_signbit(number), mpfr_inf_p(number) ? float_top_exponent(format) : 0,
                          0};
    if (mpfr_regular_p(number)) {
        long scale = mpfr_get_exp(number) - 1 - (long)format->fraction_bits,
             least = float_least_scale(format);
        fields.exponent = scale < least ? 0 : (unsigned)(scale - least + 1);
        mpz_t digits;
        mpz_init(digits);
        long shift = (scale < least ? least : scale) - mpfr_get_z_2exp(digits, number);
        (shift < 0 ? mpz_mul_2exp : mpz_tdiv_q_2exp)(digits, digits, (mp_bitcnt_t)labs(shift));
        fields.fraction =
            low_bits((Wide)mpz_getlimbn(digits, 1) << WORD_BITS | mpz_getlimbn(digits, 0),
                     format->fraction_bits);
        mpz_clear(digits);
    }
    return float_pack(format, fields);
}

static uint64_t double_bits(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static FloatBits encode_pair(mpfr_t number) {
    double larger = mpfr_get_d(number, MPFR_RNDN);
    if (!isfinite(larger) || mpfr_zero_p(number))
        return (FloatBits){double_bits(larger), 0};
    mpfr_sub_d(number, number, larger, MPFR_RNDN);
    return (FloatBits){double_bits(larger), double_bits(mpfr_get_d(number, MPFR_RNDN))};
}

/* Rounds `text`, or if that is NULL `exact`, once to the nearest value of the type. */
static FloatStatus round_to(TypeKind kind, const char *text, double exact, FloatBits *bits) {
    const FloatFormat *format = float_format(kind);
    mpfr_t number;
    mpfr_init2(number, (mpfr_prec_t)(format->fraction_bits + 1) * (kind == TYPE_PPC_FP128 ? 2 : 1));
    /* The exponent range is shared by all uses of MPFR on this thread, so it is restored below. */
    mpfr_exp_t emin = mpfr_get_emin(), emax = mpfr_get_emax();
    mpfr_set_emin(float_least_scale(format) + 1);
    mpfr_set_emax((mpfr_exp_t)float_top_exponent(format) / 2 + 1);
    int error = text ? mpfr_strtofr(number, text, NULL, 0, MPFR_RNDN)
                     : mpfr_set_d(number, exact, MPFR_RNDN);
    error = mpfr_subnormalize(number, error, MPFR_RNDN);
    FloatStatus status = FLOAT_OK;
    if (error)
        status = mpfr_regular_p(number) ? FLOAT_INEXACT : FLOAT_OUT_OF_RANGE;
    *bits = kind == TYPE_PPC_FP128 ? encode_pair(number) : encode(format, number);
    mpfr_clear(number);
    mpfr_set_emin(emin);
    mpfr_set_emax(emax);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
    return status;
}

static FloatStatus from_double(TypeKind kind, uint64_t pattern, FloatBits *bits) {
    const FloatFormat *format = float_format(kind), *wide = float_format(TYPE_DOUBLE);
    *bits = (FloatBits){pattern, 0};
    if (kind >= TYPE_DOUBLE)
        return kind == TYPE_DOUBLE ? FLOAT_OK : FLOAT_WRONG_FORM;
    FloatFields fields = float_unpack(wide, *bits);
    unsigned dropped = wide->fraction_bits - format->fraction_bits;
    if (fields.exponent == float_top_exponent(wide)) {
        bool fits = !low_bits(fields.fraction, dropped);
        Wide quiet = fits ? 0 : (Wide)1 << (format->fraction_bits - 1);
        *bits = float_pack(format, (FloatFields){fields.negative, float_top_exponent(format),
                                                 fields.fraction >> dropped | quiet});
        return fits ? FLOAT_OK : FLOAT_INEXACT;
    }
    double number;
    memcpy(&number, &pattern, sizeof number);
    return round_to(kind, NULL, number, bits);
}

/* The bits as LLVM holds them. Of the x86_fp80 patterns whose integer bit contradicts the exponent,
 * it makes a NaN or, where the exponent is 0, the normal number of the same value. */
static FloatBits canonical(const FloatFormat *format, Wide pattern) {
    if (format->has_integer_bit) {
        unsigned exponent_at = format->fraction_bits + 1;
        bool has_exponent = low_bits(pattern >> exponent_at, format->exponent_bits);
        bool has_integer = pattern >> format->fraction_bits & 1;
        if (has_exponent != has_integer)
            pattern |= (Wide)(has_exponent ? float_top_exponent(format) : 1) << exponent_at;
    }
    return (FloatBits){(uint64_t)pattern, (uint64_t)(pattern >> WORD_BITS)};
}

static const FloatFormat *format_of_letter(char letter) {
    TypeKind kind = TYPE_HALF;
    while (float_format(kind)->letter != letter)
        kind++;
    return float_format(kind);
}

/* Takes at most `count` digits from the front. */
static Wide take_digits(Text *digits, size_t count) {
    Text taken = {digits->bytes, MIN(count, digits->size)};
    *digits = text_drop(*digits, taken.size);
    return hex_number(taken);
}

/* 0xK, 0xL and 0xM have two parts, of which the first has a fixed length: the high bits for K, the
 * low word for the others. LLVM ignores surplus digits. */
static FloatStatus parse_lettered(Text text, TypeKind kind, unsigned release, FloatBits *bits) {
    enum { WORD_DIGITS = WORD_BITS / HEX_DIGIT_BITS };
    const FloatFormat *format = float_format(kind), *written = format_of_letter(*text.bytes);
    Text digits = text_drop(text, 1);
    bool only_size_counts = release_has(release, FEATURE_FLOAT_LITERAL);
    if (only_size_counts ? written->bits != format->bits : written != format)
        return FLOAT_WRONG_FORM;
    Wide pattern;
    if (format->bits < WORD_BITS) {
        pattern = hex_number(digits);
        if (pattern >> format->bits)
            return FLOAT_WRONG_FORM;
    } else if (format->has_integer_bit) {
        pattern = take_digits(&digits, (format->bits - WORD_BITS) / HEX_DIGIT_BITS) << WORD_BITS;
        pattern |= take_digits(&digits, WORD_DIGITS);
    } else {
        pattern = digits.size < WORD_DIGITS ? 0 : take_digits(&digits, WORD_DIGITS);
        pattern |= take_digits(&digits, WORD_DIGITS) << WORD_BITS;
    }
    *bits = canonical(format, pattern);
    return FLOAT_OK;
}

static FloatBits parse_special(Text text, const FloatFormat *format) {
    FloatFields fields = {*text.bytes == '-', float_top_exponent(format), 0};
    Wide quiet = (Wide)1 << (format->fraction_bits - 1);
    text = text_drop(text, 1);
    if (text_consume(&text, "snan(0x"))
        fields.fraction = hex_number(text) % quiet ? hex_number(text) % quiet : quiet / 2;
    else if (text_consume(&text, "nan(0x"))
        fields.fraction = quiet | hex_number(text) % quiet;
    else if (text_is(text, "qnan"))
        fields.fraction = quiet;
    return float_pack(format, fields);
}

static FloatStatus parse_number(Text literal, TypeKind kind, unsigned release, FloatBits *bits) {
    Buffer copy = {0};
    buffer_add_text(&copy, literal);
    FloatStatus status =
        release_has(release, FEATURE_FLOAT_LITERAL)
            ? round_to(kind, buffer_string(&copy), 0, bits)
            : from_double(kind, double_bits(strtod(buffer_string(&copy), NULL)), bits);
    buffer_free(&copy);
    return release_has(release, FEATURE_FLOAT_LITERAL) && status == FLOAT_INEXACT ? FLOAT_OK
                                                                                  : status;
}

bool float_is_extreme(TypeKind kind, FloatBits bits) {
    const FloatFormat *format = float_format(kind);
    FloatFields fields = float_unpack(format, bits);
    return fields.exponent == float_top_exponent(format) || (!fields.exponent && !fields.fraction);
}

FloatStatus float_parse(Text literal, TypeKind kind, unsigned release, FloatBits *bits) {
    Text digits = literal;
    bool has_point = text_contains(literal, ".");
    *bits = (FloatBits){0};
    if (has_point && !text_contains(literal, "x"))
        return parse_number(literal, kind, release, bits);
    if (!has_point && text_consume(&digits, "0x")) {
        if (!isxdigit((unsigned char)*digits.bytes))
            return parse_lettered(digits, kind, release, bits);
        return from_double(kind, hex_number(digits) >> WORD_BITS ? 0 : (uint64_t)hex_number(digits),
                           bits);
    }
    if (!release_has(release, FEATURE_FLOAT_LITERAL))
        return FLOAT_WRONG_FORM;
    if (has_point)
        return parse_number(literal, kind, release, bits);
    if (text_consume(&digits, "f0x")) {
        *bits = canonical(float_format(kind), hex_number(digits));
        return digits.size == float_format(kind)->bits / HEX_DIGIT_BITS ? FLOAT_OK
                                                                        : FLOAT_WRONG_FORM;
    }
    *bits = parse_special(literal, float_format(kind));
    return FLOAT_OK;
}

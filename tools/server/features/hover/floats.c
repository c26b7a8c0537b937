/* The decimal value of a float that is written as its bits. */
#include "tools/server/features/hover/facts.h"

#include "ir/numbers/float_format.h"

#include <mpfr.h>

/* These serve the widest fraction, that of fp128. Smaller whole numbers than LEAST_DIGITS are shown
 * without an exponent. */
enum { WORKING_BITS = 128, LEAST_DIGITS = 6, MOST_DIGITS = 40, DECIMAL = 10, TEXT_SIZE = 64 };

/* A letter after `0x` names the type. Without one the bits are a double's, whatever the type. */
static TypeKind kind_of_bits(Text literal, TypeId context) {
    if (text_starts_with(literal, "f0x") || text_contains(literal, "."))
        return type_is_float(context) ? (TypeKind)context.id : TYPE_DOUBLE;
    for (TypeKind kind = TYPE_HALF; kind <= TYPE_PPC_FP128; kind++)
        if (literal.bytes[strlen("0x")] == float_format(kind)->letter)
            return kind;
    return TYPE_DOUBLE;
}

static void set_number(mpfr_t number, const FloatFormat *format, FloatBits bits) {
    FloatFields fields = float_unpack(format, bits);
    if (fields.exponent == float_top_exponent(format)) {
        if (fields.fraction)
            mpfr_set_nan(number);
        else
            mpfr_set_inf(number, 1);
    } else {
        Wide significand = fields.fraction | (Wide)(fields.exponent != 0) << format->fraction_bits;
        long scale = float_least_scale(format) + (fields.exponent ? (long)fields.exponent - 1 : 0);
        mpfr_set_ui_2exp(number, (uint64_t)(significand >> WORD_BITS), WORD_BITS, MPFR_RNDN);
        mpfr_add_ui(number, number, (uint64_t)significand, MPFR_RNDN);
        mpfr_mul_2si(number, number, scale, MPFR_RNDN);
    }
    mpfr_setsign(number, number, fields.negative, MPFR_RNDN);
}

/* With the fewest digits that give the number back at this precision. */
static void add_shortest(Buffer *out, mpfr_t number, unsigned precision) {
    char text[TEXT_SIZE];
    mpfr_t again;
    mpfr_init2(again, precision);
    for (int digits = LEAST_DIGITS; digits <= MOST_DIGITS; digits++) {
        mpfr_snprintf(text, sizeof text, "%.*Rg", digits, number);
        mpfr_strtofr(again, text, NULL, DECIMAL, MPFR_RNDN);
        if (mpfr_equal_p(again, number))
            break;
    }
    buffer_add(out, text);
    mpfr_clear(again);
}

void add_float_value(Buffer *out, Text literal, TypeId context) {
    FloatBits bits;
    TypeKind kind = text_contains(literal, "0x") ? kind_of_bits(literal, context) : TYPE_BROKEN;
    if (!kind || (float_parse(literal, kind, RELEASE_DEFAULT, &bits) != FLOAT_OK &&
                  float_parse(literal, kind, RELEASE_NEWEST, &bits) != FLOAT_OK))
        return;
    const FloatFormat *format = float_format(kind);
    mpfr_t number, lesser;
    mpfr_init2(number, WORKING_BITS);
    mpfr_init2(lesser, WORKING_BITS);
    set_number(number, format, kind == TYPE_PPC_FP128 ? (FloatBits){bits.low, 0} : bits);
    buffer_add(out, "; value: ");
    add_shortest(out, number, format->fraction_bits + 1);
    if (kind == TYPE_PPC_FP128 && bits.high) {
        set_number(lesser, format, (FloatBits){bits.high, 0});
        buffer_add(out, " + ");
        add_shortest(out, lesser, format->fraction_bits + 1);
    }
    buffer_add(out, "\n");
    mpfr_clear(number);
    mpfr_clear(lesser);
    mpfr_free_cache();
}

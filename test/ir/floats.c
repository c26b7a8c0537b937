/* Random bit patterns of every floating-point type survive printing and parsing, in both spellings.
 */
#include "ir/numbers/float_format.h"
#include "test/runner/suites.h"

enum { FORMATS = TYPE_PPC_FP128 - TYPE_HALF + 1, ROUNDS = 20000 };

static uint64_t random_word(uint64_t *seed) {
    return (uint64_t)next_random(seed) << 32 ^ next_random(seed);
}

/* Often with a short fraction, or an exponent near the middle or at an end: those print
 * differently. */
static FloatBits random_pattern(TypeKind kind, uint64_t *seed) {
    const FloatFormat *format = float_format(kind);
    unsigned top = float_top_exponent(format),
             exponents[] = {0, top, top / 2 + next_random(seed) % 9, next_random(seed) & top};
    Wide fraction =
        low_bits((Wide)random_word(seed) << 64 | random_word(seed), format->fraction_bits);
    unsigned zeros = next_random(seed) % 2 ? next_random(seed) % (format->fraction_bits + 1) : 0;
    FloatBits bits =
        float_pack(format, (FloatFields){next_random(seed) % 2, exponents[next_random(seed) % 4],
                                         fraction >> zeros << zeros});
    if (kind == TYPE_PPC_FP128 && next_random(seed) % 2)
        bits.high = random_word(seed);
    return bits;
}

START_TEST(bit_patterns_survive) {
    TypeKind kind = (TypeKind)(TYPE_HALF + _i % FORMATS);
    unsigned release =
        _i < FORMATS ? RELEASE_DEFAULT : feature_releases(FEATURE_FLOAT_LITERAL).first;
    uint64_t seed[] = {_i};
    Buffer text = {0};
    for (int round = 0; round < ROUNDS; round++) {
        FloatBits bits = random_pattern(kind, seed), again = {0};
        text.size = 0;
        float_print(&text, kind, bits, release);
        buffer_string(&text);
        if (float_parse(buffer_text(&text), kind, release, &again) != FLOAT_OK ||
            again.low != bits.low || again.high != bits.high)
            ck_abort_msg("%s %s does not come back in LLVM %u", type_kind_spelling(kind),
                         buffer_string(&text), release);
    }
    buffer_free(&text);
}
END_TEST

void add_float_tests(Suite *suite) {
    add_loop(suite, bit_patterns_survive, 2 * (size_t)FORMATS);
}

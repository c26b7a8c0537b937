/* Reads the strings, names, numbers and words that tokens hold. */
#include "parser/builders/values/literals.h"
#include "ir/numbers/bigint.h"
#include "ir/numbers/hex.h"
#include "parser/advice/fixits.h"

#include <ctype.h>
#include <inttypes.h>

static bool starts_with_hex_byte(Text text) {
    return text.size >= 2 && isxdigit((unsigned char)text.bytes[0]) &&
           isxdigit((unsigned char)text.bytes[1]);
}

static unsigned char hex_byte(const char *digits) {
    return (unsigned char)(hex_digit_value(digits[0]) << HEX_DIGIT_BITS |
                           hex_digit_value(digits[1]));
}

/* `text` starts with a backslash that LLVM keeps. The result is empty if C has no such escape. */
static CEscape c_escape_at(Text text) {
    static const char letters[] = "ntr0abfve\"'", bytes[] = "\n\t\r\0\a\b\f\v\033\"'";
    Text digits = text;
    if (text_consume(&digits, "\\x") && starts_with_hex_byte(digits))
        return (CEscape){{text.bytes, strlen("\\x00")}, hex_byte(digits.bytes)};
    const char *known = text.size > 1 && text.bytes[1] ? strchr(letters, text.bytes[1]) : NULL;
    return known ? (CEscape){{text.bytes, 2}, (unsigned char)bytes[known - letters]} : (CEscape){0};
}

bool literal_next_c_escape(Text *rest, CEscape *escape) {
    while (rest->size) {
        if (text_consume(rest, "\\\\"))
            continue;
        bool is_kept = *rest->bytes == '\\' && !starts_with_hex_byte(text_drop(*rest, 1));
        *escape = is_kept ? c_escape_at(*rest) : (CEscape){0};
        *rest = text_drop(*rest, escape->written.size ? escape->written.size : 1);
        if (escape->written.size)
            return true;
    }
    return false;
}

/* `rest` starts with the backslash. The text is valid as it stands, so a change is only a guess. */
static void warn_of_escape(Parser *p, Text rest) {
    Loc loc = (Loc)(rest.bytes - p->m->source->bytes);
    bool has_letter = rest.size > 1 && isgraph((unsigned char)rest.bytes[1]);
    Diagnostic *diagnostic = parser_report(
        p, loc, RULE_STRING_ESCAPE, "'%s' is no escape in LLVM IR, and stays as it is written",
        show_text(p, (Text){rest.bytes, has_letter ? 2 : 1}));
    CEscape escape = c_escape_at(rest);
    if (!escape.written.size) {
        diagnostic_help(diagnostic, "an escape is a backslash and two hex digits, or \\\\");
        return;
    }
    diagnostic_help(diagnostic, "write \\%02X for that character, or \\\\ for a backslash",
                    escape.byte);
    fixit_replace(diagnostic, GUESS, range_between(loc, loc + (Loc)escape.written.size), "\\%02X",
                  escape.byte);
}

StrId literal_unescaped(Parser *p, Token token) {
    Text text = literal_text(p, token);
    if (!memchr(text.bytes, '\\', text.size))
        return string_intern(p->m, text);
    p->text.size = 0;
    char *start = buffer_reserve(&p->text, text.size), *out = start;
    bool warned = false;
    for (const char *at = text.bytes, *end = at + text.size; at < end; at++) {
        *out++ = *at;
        if (*at != '\\')
            continue;
        if (at + 2 < end && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            out[-1] = (char)hex_byte(at + 1);
            at += 2;
        } else if (at + 1 < end && at[1] == '\\') {
            at++;
        } else if (!warned) {
            warn_of_escape(p, (Text){at, (size_t)(end - at)});
            warned = true;
        }
    }
    return string_intern_copy(p->m, (Text){start, (size_t)(out - start)});
}

Symbol literal_unusual_symbol(Parser *p, Token name) {
    StrId string = literal_unescaped(p, name);
    Text text = string_get(p->m, string);
    if (memchr(text.bytes, '\0', text.size))
        parser_report(p, name.loc, RULE_SYNTAX, "a name cannot hold a NUL byte");
    return (Symbol){string.id, false};
}

void literal_big_integer(Parser *p, Token integer, mpz_t out) {
    if (!(integer.form & FORM_LONG)) {
        bigint_set_unsigned(out, integer.number);
        if (integer.form & FORM_NEGATIVE)
            mpz_neg(out, out);
        return;
    }
    p->text.size = 0;
    buffer_add_text(&p->text, literal_text(p, integer));
    const char *digits = buffer_string(&p->text);
    bool is_hex = isalpha((unsigned char)*digits);
    mpz_set_str(out, is_hex ? digits + strlen("u0x") : digits, is_hex ? 16 : 10);
    /* LLVM takes the highest set bit of s0x... for the sign: see print/constants/integers.ll. */
    if (*digits == 's' && mpz_sgn(out))
        mpz_cdiv_r_2exp(out, out, (mp_bitcnt_t)mpz_sizeinbase(out, 2));
}

/* Whether the literal lies within 64 bits, apart from its sign. */
NEVER_INLINE static bool magnitude_of(Parser *p, Token integer, uint64_t *magnitude,
                                      bool *negative) {
    *magnitude = integer.number;
    *negative = integer.form & FORM_NEGATIVE;
    if (!(integer.form & FORM_LONG))
        return true;
    mpz_t value;
    mpz_init(value);
    literal_big_integer(p, integer, value);
    *magnitude = bigint_magnitude(value);
    *negative = mpz_sgn(value) < 0;
    bool fits = mpz_sizeinbase(value, 2) <= 64;
    mpz_clear(value);
    return fits;
}

bool literal_fits(Parser *p, Token integer, uint64_t most, uint64_t *out) {
    bool negative = false;
    *out = integer.number;
    return (!integer.form || magnitude_of(p, integer, out, &negative)) && !negative && *out <= most;
}

bool literal_unsigned(Parser *p, Token integer, uint64_t most, const char *what, uint64_t *out) {
    if (literal_fits(p, integer, most, out))
        return true;
    parser_fail(p, integer.loc, RULE_SYNTAX, "%s is %s, expected a number from 0 to %" PRIu64, what,
                show_token(p, integer.loc), most);
    *out = 0;
    return false;
}

bool literal_signed(Parser *p, Token integer, int64_t least, int64_t most, const char *what,
                    int64_t *out) {
    uint64_t magnitude;
    bool negative;
    if (magnitude_of(p, integer, &magnitude, &negative) &&
        magnitude <= (negative ? -(uint64_t)least : (uint64_t)most)) {
        *out = (int64_t)(negative ? -magnitude : magnitude);
        return true;
    }
    parser_fail(p, integer.loc, RULE_SYNTAX,
                "%s is %s, expected a number from %" PRId64 " to %" PRId64, what,
                show_token(p, integer.loc), least, most);
    *out = 0;
    return false;
}

Align literal_unusual_align(Parser *p, Token integer) {
    uint64_t bytes;
    if (literal_fits(p, integer, MOST_ALIGN_BYTES, &bytes) && bytes && !(bytes & (bytes - 1))) {
        if (bytes > OLD_MOST_ALIGN_BYTES)
            require_feature(p, FEATURE_HUGE_ALIGNMENT, integer.loc);
        return align_from_bytes(bytes);
    }
    parser_report(p, integer.loc, RULE_SYNTAX,
                  "the alignment is %s, expected a power of two from 1 to 4294967296",
                  show_token(p, integer.loc));
    return 0;
}

static void list_choices(Parser *p, Diagnostic *diagnostic, Words words) {
    enum { MOST_LISTED = 24 };
    Buffer list = {0};
    for (uint32_t i = 0; i < words.count && words.count <= MOST_LISTED; i++)
        if (module_supports(p->m, words.items[i].releases))
            buffer_format(&list, "%s%s", list.size ? ", " : "", words.items[i].spelling);
    if (list.size)
        diagnostic_help(diagnostic, "the choices are %s", buffer_string(&list));
    buffer_free(&list);
}

const Word *text_word(Parser *p, Text text, Loc loc, Vocabulary vocabulary, Rule rule) {
    enum { TOO_SHORT_TO_GUESS = 3 };
    const Word *word = word_find(vocabulary, text);
    if (word)
        return word;
    Diagnostic *diagnostic = parser_report(p, loc, rule, "found '%s', expected %s",
                                           show_text(p, text), vocabulary_description(vocabulary));
    Words words = vocabulary_words(vocabulary);
    Nearest nearest = nearest_start(text);
    for (uint32_t i = 0; i < words.count; i++)
        nearest_offer(&nearest, text_of(words.items[i].spelling));
    if (text.size <= TOO_SHORT_TO_GUESS || !suggest(p, diagnostic, "", &nearest))
        list_choices(p, diagnostic, words);
    return NULL;
}

const Word *literal_word(Parser *p, Token word, Vocabulary vocabulary, Rule rule) {
    if (word.kind == TOKEN_WORD && word_row_is_in(word.row, vocabulary))
        return word_at(word.row);
    return text_word(p, literal_text(p, word), word.loc, vocabulary, rule);
}

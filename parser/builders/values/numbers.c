/* Integer and floating-point literals, once their type is known. */
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

static Diagnostic *report_mismatch(Parser *p, TypeId type, Token literal, const char *kind_name) {
    return parser_fail_on_type(p, type, literal.loc, RULE_CONSTANT,
                               "%s is %s literal, but the type is %s", show_token(p, literal.loc),
                               kind_name, show_type(p, type));
}

NEVER_INLINE static Value integer_mismatch(Parser *p, TypeId type, Token literal) {
    Diagnostic *diagnostic = report_mismatch(p, type, literal, "an integer");
    const char *text = show_token(p, literal.loc);
    SourceRange at = range_token(literal.loc);
    TypeKind kind = type_kind(p->m, type);
    bool is_short = !(literal.form & FORM_LONG), is_zero = is_short && !literal.number;
    if (type_is_float(type) && is_short) {
        fixit_decimal(p, diagnostic, is_octal_in_c(text_of(text)) ? GUESS : SURE, kind, at, "%s.0",
                      text);
    } else if (kind == TYPE_POINTER && is_zero) {
        fixit_replace(diagnostic_help(diagnostic, "write 'null'"), SURE, at, "null");
    } else if (kind == TYPE_POINTER) {
        diagnostic_help(diagnostic,
                        "write 'inttoptr (i64 %s to %s)' for that address; to step from a pointer, "
                        "use getelementptr",
                        text, show_type(p, type));
    } else if (is_zero && (kind == TYPE_VECTOR || type_is_aggregate(p->m, type))) {
        if (!diagnostic->help)
            diagnostic_help(diagnostic, "write 'zeroinitializer'");
        fixit_replace(diagnostic, SURE, at, "zeroinitializer");
    } else if (kind == TYPE_VECTOR && !release_has(p->m->release, FEATURE_SPLAT)) {
        diagnostic_help(diagnostic, "list every lane, as in '<%s %s, ...>'",
                        show_type(p, type_scalar(p->m, type)), text);
    } else if (kind == TYPE_VECTOR) {
        diagnostic_help(diagnostic, "write 'splat (%s %s)' for the same value in each lane",
                        show_type(p, type_scalar(p->m, type)), text);
    } else if (type.id == TYPE_LABEL) {
        diagnostic_help(diagnostic, "a block is named with '%%', as in 'label %%%s'", text);
        fixit_insert(diagnostic, SURE, SPLICE_BEFORE, at, "%%");
    }
    return broken_value(type);
}

NEVER_INLINE static void warn_of_truncation(Parser *p, Token literal, Value value) {
    parser_report(p, literal.loc, RULE_INTEGER_TRUNCATED,
                  "%s does not fit in %s, and is read as %s", show_token(p, literal.loc),
                  show_type(p, value_type(p->m, value)),
                  describe_value(p->diagnostics, p->m, value));
}

NEVER_INLINE static Value build_big_integer(Parser *p, TypeId type, Token literal) {
    mpz_t number;
    mpz_init(number);
    literal_big_integer(p, literal, number);
    Value value = bigint_to_constant(p->m, type, number);
    size_t bits = bigint_signed_bits(number) - (mpz_sgn(number) >= 0);
    if (bits > type_get(p->m, type)->count)
        warn_of_truncation(p, literal, value);
    mpz_clear(number);
    return value;
}

Value build_integer(Parser *p, TypeId type, Token literal) {
    const Type *record = type_get(p->m, type);
    if (record->kind != TYPE_INTEGER && record->kind != TYPE_BYTE)
        return integer_mismatch(p, type, literal);
    if (literal.form & FORM_LONG || literal.number > INT64_MAX)
        return build_big_integer(p, type, literal);
    bool negative = literal.form & FORM_NEGATIVE;
    uint64_t width = record->count;
    bool fits =
        width >= 64 || literal.number < (negative ? (1ULL << (width - 1)) + 1 : 1ULL << width);
    int64_t number = (int64_t)literal.number;
    Value value = constant_integer(p->m, type, negative ? -number : number);
    if (!fits)
        warn_of_truncation(p, literal, value);
    return value;
}

static Value float_mismatch(Parser *p, TypeId type, Token literal) {
    Diagnostic *diagnostic = report_mismatch(p, type, literal, "a floating-point");
    Text text = literal_text(p, literal), digits = text;
    if (type_kind(p->m, type) != TYPE_INTEGER)
        return broken_value(type);
    if (text_consume(&digits, "0x") &&
        strspn(digits.bytes, "0123456789abcdefABCDEF") == digits.size) {
        diagnostic_help(diagnostic, "a hexadecimal integer is written u%s", show_text(p, text));
        fixit_insert(diagnostic, SURE, SPLICE_BEFORE, range_token(literal.loc), "u");
    } else {
        diagnostic_help(diagnostic, "write an integer, or a floating-point type such as 'double'");
    }
    return broken_value(type);
}

static const char *show_float(Parser *p, TypeId type, FloatBits bits) {
    Buffer spelling = {0};
    float_print(&spelling, type_kind(p->m, type), bits, p->m->release);
    const char *shown = show_text(p, buffer_text(&spelling));
    buffer_free(&spelling);
    return shown;
}

static void report_missing_point(Parser *p, TypeId type, Token literal) {
    Text text = literal_text(p, literal);
    size_t digits = strspn(text.bytes, "+-0123456789");
    bool has_point = text.bytes[digits] == '.';
    const char *missing = has_point ? "0" : ".0";
    Diagnostic *diagnostic = parser_fail(
        p, literal.loc, RULE_CONSTANT,
        "%s is no literal: LLVM needs digits and then a decimal point", show_text(p, text));
    fixit_decimal(p, diagnostic, SURE, type_kind(p->m, type), range_token(literal.loc),
                  "%.*s%s%.*s", (int)digits, text.bytes, missing, (int)(text.size - digits),
                  text.bytes + digits);
}

/* `nearest` may be NULL. */
static void report_bad_float(Parser *p, TypeId type, Token literal, FloatStatus status,
                             const FloatBits *nearest) {
    const char *text = show_token(p, literal.loc), *name = show_type(p, type);
    Diagnostic *diagnostic;
    if (status == FLOAT_WRONG_FORM)
        diagnostic = parser_fail(p, literal.loc, RULE_CONSTANT,
                                 "%s is not a form of literal that %s takes", text, name);
    else
        diagnostic = parser_fail(p, literal.loc, RULE_CONSTANT, "%s %s %s", text,
                                 status == FLOAT_INEXACT ? "cannot be represented exactly as"
                                                         : "is beyond the range of",
                                 name);
    if (!nearest)
        return;
    const char *spelling = show_float(p, type, *nearest);
    diagnostic_help(diagnostic, "write %s, the nearest %s", spelling, name);
    /* Rounding is what any reader of a decimal expects; a leap to zero or infinity is not. */
    bool only_rounds = status == FLOAT_INEXACT &&
                       !float_is_extreme(type_kind(p->m, type), *nearest) &&
                       !text_starts_with(text_of(text), "0x");
    fixit_replace(diagnostic, only_rounds ? SURE : GUESS, range_token(literal.loc), "%s", spelling);
}

/* The caller owns the result. */
static char *respelling_advice(Parser *p, TypeId type, FloatBits bits) {
    return string_format("for LLVM %u, write %s", p->m->release, show_float(p, type, bits));
}

Value build_float(Parser *p, TypeId type, Token literal) {
    if (!type_is_float(type))
        return float_mismatch(p, type, literal);
    if (literal.form & FORM_NO_POINT) {
        report_missing_point(p, type, literal);
        return broken_value(type);
    }
    Text text = literal_text(p, literal);
    TypeKind kind = type_kind(p->m, type);
    FloatBits bits, new_bits;
    FloatStatus status = float_parse(text, kind, RELEASE_DEFAULT, &bits);
    /* Every release gives such a literal the same value, unless it has left the type's range. */
    bool is_same_everywhere = status == FLOAT_OK && !float_is_extreme(kind, bits);
    if (is_same_everywhere)
        return constant_float(p->m, type, bits);

    unsigned new_release = feature_releases(FEATURE_FLOAT_LITERAL).first;
    FloatStatus new_status = float_parse(text, kind, new_release, &new_bits);
    SourceRange at = range_token(literal.loc);
    if (status == FLOAT_OK) {
        if (new_status == FLOAT_OK ||
            release_admits(p->m, FEATURE_FLOAT_OUT_OF_RANGE, p->diagnostics, at))
            return constant_float(p->m, type, bits);
        report_bad_float(p, type, literal, new_status, &bits);
    } else if (new_status != FLOAT_OK) {
        if (release_has(p->m->release, FEATURE_FLOAT_LITERAL))
            status = new_status;
        report_bad_float(p, type, literal, status, status == FLOAT_INEXACT ? &bits : NULL);
    } else if (release_admits(p->m, FEATURE_FLOAT_LITERAL, p->diagnostics, at)) {
        Requirement *requirement = &p->diagnostics->requirement;
        if (requirement->release && requirement->at.loc == at.loc)
            requirement->advice = respelling_advice(p, type, new_bits);
        return constant_float(p->m, type, new_bits);
    } else if (status == FLOAT_INEXACT) {
        report_bad_float(p, type, literal, status, &new_bits);
    } else {
        Diagnostic *diagnostic = refuse_feature(p, FEATURE_FLOAT_LITERAL, at);
        diagnostic->help = respelling_advice(p, type, new_bits);
        fixit_replace(diagnostic, SURE, at, "%s", show_float(p, type, new_bits));
        return constant_float(p->m, type, new_bits);
    }
    return broken_value(type);
}

/* Integer and floating-point literals, once their type is known. */
#include "parser/builders/values/numbers.h"

#include "parser/builders/values/literals.h"

static Value literal_mismatch(Parser *p, TypeId type, Token literal, const char *sort) {
    fail_on_type(p, type, literal.loc, RULE_CONSTANT, "%s is %s literal, but the type is %s",
                 show_token(p, literal.loc), sort, show_type(p, type));
    return broken_value(type);
}

static Diagnostic *last_finding(Parser *p, TypeId type) {
    Diagnostics *list = type_is_aggregate(p->m, type) ? NULL : p->diagnostics;
    return list ? &vector_last(&list->list) : NULL;
}

static Value integer_mismatch(Parser *p, TypeId type, Token literal) {
    Value broken = literal_mismatch(p, type, literal, "an integer");
    Diagnostic *finding = last_finding(p, type);
    const char *text = show_token(p, literal.loc);
    if (type_is_float(type))
        diagnostic_help(finding, "write %s.0", text);
    else if (type_kind(p->m, type) == TYPE_POINTER && !literal.number)
        diagnostic_help(finding, "write 'null'");
    else if (type_kind(p->m, type) == TYPE_POINTER)
        diagnostic_help(finding, "write 'inttoptr (i64 %s to %s)'", text, show_type(p, type));
    else if (type_kind(p->m, type) == TYPE_VECTOR)
        diagnostic_help(finding, "write 'splat (%s %s)' for the same value in each lane",
                        show_type(p, type_scalar(p->m, type)), text);
    else if (type.id == TYPE_LABEL)
        diagnostic_help(finding, "a block is named with '%%', as in 'label %%%s'", text);
    return broken;
}

static void warn_of_truncation(Parser *p, Token literal, Value value) {
    complain(p, literal.loc, RULE_INTEGER_TRUNCATED, "%s does not fit in %s, and is read as %s",
             show_token(p, literal.loc), show_type(p, value_type(p->m, value)),
             describe_value(p->diagnostics, p->m, value));
}

static Value build_big_integer(Parser *p, TypeId type, Token literal) {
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
    Value broken = literal_mismatch(p, type, literal, "a floating-point");
    Text text = literal_text(p, literal);
    if (type_kind(p->m, type) == TYPE_INTEGER && text_starts_with(text, "0x"))
        diagnostic_help(last_finding(p, type), "a hexadecimal integer is written u%s",
                        show_text(p, text));
    return broken;
}

static const char *show_float(Parser *p, TypeId type, FloatBits bits) {
    Buffer spelling = {0};
    float_print(&spelling, type_kind(p->m, type), bits, dialect_release(p->m->dialect));
    const char *shown = show_text(p, buffer_text(&spelling));
    buffer_free(&spelling);
    return shown;
}

static void report_missing_point(Parser *p, Token literal) {
    Text text = literal_text(p, literal);
    size_t digits = strspn(text.bytes, "+-0123456789");
    bool has_point = text.bytes[digits] == '.';
    diagnostic_help(fail(p, literal.loc, RULE_CONSTANT,
                         "%s is no literal: LLVM needs digits and then a decimal point",
                         show_text(p, text)),
                    "write %s%s%s", show_text(p, (Text){text.bytes, digits}),
                    has_point ? "0" : ".0", show_text(p, text_drop(text, digits)));
}

/* `nearest` may be NULL. */
static void report_bad_float(Parser *p, TypeId type, Token literal, FloatStatus status,
                             const FloatBits *nearest) {
    const char *text = show_token(p, literal.loc), *name = show_type(p, type);
    Diagnostic *finding;
    if (status == FLOAT_WRONG_FORM)
        finding = fail(p, literal.loc, RULE_CONSTANT, "%s is not a form of literal that %s takes",
                       text, name);
    else
        finding = fail(p, literal.loc, RULE_CONSTANT, "%s %s %s", text,
                       status == FLOAT_INEXACT ? "cannot be represented exactly as"
                                               : "is beyond the range of",
                       name);
    if (nearest)
        diagnostic_help(finding, "write %s, the nearest %s", show_float(p, type, *nearest), name);
}

Value build_float(Parser *p, TypeId type, Token literal) {
    if (!type_is_float(type))
        return float_mismatch(p, type, literal);
    if (literal.form & FORM_NO_POINT) {
        report_missing_point(p, literal);
        return broken_value(type);
    }
    Dialect dialect = p->m->dialect;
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
    Place at = place_token(literal.loc);
    if (status == FLOAT_OK) {
        if (new_status == FLOAT_OK ||
            dialect_accepts(dialect, FEATURE_FLOAT_OUT_OF_RANGE, p->diagnostics, at))
            return constant_float(p->m, type, bits);
        report_bad_float(p, type, literal, new_status, &bits);
    } else if (new_status != FLOAT_OK) {
        if (dialect_is_settled(dialect) && dialect_has(dialect, FEATURE_FLOAT_LITERAL))
            status = new_status;
        report_bad_float(p, type, literal, status, status == FLOAT_INEXACT ? &bits : NULL);
    } else if ((dialect_is_open(dialect) && dialect.respells_literals) ||
               dialect_accepts(dialect, FEATURE_FLOAT_LITERAL, p->diagnostics, at)) {
        return constant_float(p->m, type, new_bits);
    } else if (status == FLOAT_INEXACT) {
        report_bad_float(p, type, literal, status, &new_bits);
    } else {
        require_feature(p, FEATURE_FLOAT_LITERAL, literal.loc);
        diagnostic_help(&vector_last(&p->diagnostics->list), "for LLVM %u, write %s",
                        dialect_release(dialect), show_float(p, type, new_bits));
        return constant_float(p->m, type, new_bits);
    }
    return broken_value(type);
}

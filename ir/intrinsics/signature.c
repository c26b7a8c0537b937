/* Matches a function type against an intrinsic's signature, and spells its type suffixes. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/module.h"

enum { MOST_OVERLOADS = 16 };

typedef struct {
    const Module *m;
    TypeId overloads[MOST_OVERLOADS];
    uint32_t count;
} Matcher;

static void mangle(Buffer *out, const Module *m, TypeId id);

static void mangle_members(Buffer *out, const Module *m, const Type *type, const char *separator) {
    for (uint32_t i = 0; i < type->members.count; i++) {
        buffer_add(out, separator);
        mangle(out, m, type_member(m, type, i));
    }
}

static void mangle(Buffer *out, const Module *m, TypeId id) {
    static const char *const simple[TYPE_INTEGER] = {
        "",    "isVoid", "label", "Metadata", "token", "x86amx", "x86mmx",
        "f16", "bf16",   "f32",   "f64",      "f80",   "f128",   "ppcf128"};
    const Type *type = type_get(m, id);
    if (type->kind < TYPE_INTEGER) {
        buffer_add(out, simple[type->kind]);
    } else if (type->kind <= TYPE_ARRAY) {
        buffer_add(out, type->flags & TYPE_SCALABLE ? "nx" : "");
        buffer_add_char(out, "ibpva"[type->kind - TYPE_INTEGER]);
        buffer_add_unsigned(out, type->count);
        mangle(out, m, type->element);
    } else if (type->kind == TYPE_STRUCT) {
        buffer_add(out, type->flags & TYPE_NAMED ? "s_" : "sl_");
        if (type->flags & TYPE_NAMED)
            buffer_add_text(out, name_text(m, type->name));
        else
            mangle_members(out, m, type, "");
        buffer_add_char(out, 's');
    } else if (type->kind == TYPE_FUNCTION) {
        buffer_add(out, "f_");
        mangle(out, m, type->element);
        mangle_members(out, m, type, "");
        buffer_add(out, type->flags & TYPE_VARARG ? "varargf" : "f");
    } else {
        buffer_add_char(out, 't');
        buffer_add_text(out, name_text(m, type->name));
        mangle_members(out, m, type, "_");
        for (uint32_t i = 0; i < type->count; i++)
            buffer_format(out, "_%u", type_member(m, type, type->members.count + i).id);
        buffer_add_char(out, 't');
    }
}

static bool is_fixed_type(const Module *m, Text word, TypeId type) {
    static const char *const aliases[][2] = {{"void", "isVoid"},
                                             {"metadata", "Metadata"},
                                             {"svcount", "taarch64.svcountt"},
                                             {"empty", "sl_s"}};
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        word = text_is(word, aliases[i][0]) ? text_of(aliases[i][1]) : word;
    Buffer spelling = {0};
    mangle(&spelling, m, type);
    bool same = text_equal(word, buffer_text(&spelling));
    buffer_free(&spelling);
    return same;
}

/* Whether the lanes of `wide` have `factor` times the bits of those of `narrow`, and are of one
 * sort. */
static bool lanes_scale(const Module *m, TypeId wide, TypeId narrow, uint64_t factor) {
    wide = type_scalar(m, wide);
    narrow = type_scalar(m, narrow);
    bool integers = type_kind(m, wide) == TYPE_INTEGER && type_kind(m, narrow) == TYPE_INTEGER;
    return (integers ||
            (type_is_float(wide) && type_is_float(narrow) && narrow.id != TYPE_BFLOAT)) &&
           type_primitive_bits(m, wide) == factor * type_primitive_bits(m, narrow);
}

static bool length_scales(const Module *m, TypeId longer, TypeId shorter, uint64_t factor) {
    const Type *a = type_get(m, longer), *b = type_get(m, shorter);
    return a->kind == TYPE_VECTOR && b->kind == TYPE_VECTOR && a->flags == b->flags &&
           a->count == factor * b->count;
}

static bool fits_derived(const Module *m, Text rule, TypeId base, Text rest, TypeId type) {
    uint64_t factor = 1;
    TypeKind lane = type_kind(m, type_scalar(m, type));
    if (text_is(rule, "same"))
        return type.id == base.id;

    if (text_is(rule, "wide"))
        return type_same_shape(m, type, base) && lanes_scale(m, type, base, 2);
    if (text_is(rule, "narrow"))
        return type_same_shape(m, type, base) && lanes_scale(m, base, type, 2);
    if (text_is(rule, "lane"))
        return type_kind(m, base) == TYPE_VECTOR && type.id == type_scalar(m, base).id;
    if (text_is(rule, "pointers"))
        return length_scales(m, type, base, 1) && lane == TYPE_POINTER;
    if (text_is(rule, "bits"))
        return length_scales(m, type, base, 1) && lane == TYPE_INTEGER &&
               type_primitive_bits(m, type) == type_primitive_bits(m, base);
    text_to_number(rest, UINT8_MAX, &factor);
    if (text_is(rule, "part"))
        return length_scales(m, base, type, factor) &&
               type_scalar(m, type).id == type_scalar(m, base).id;
    return length_scales(m, type, base, factor) && lanes_scale(m, base, type, factor);
}

/* Whether `word` derives from an overloaded type. If so, takes it apart as `ruleN/rest`. */
static bool split_derived(const Matcher *matcher, Text word, Text *rule, TypeId *base, Text *rest) {
    uint64_t index;
    *rule = (Text){word.bytes, strspn(word.bytes, "abcdefghijklmnopqrstuvwxyz")};
    *rest = text_drop(word, rule->size);
    if (!text_is_among(*rule, "same like wide narrow lane pointers bits part split") ||
        !text_take_number(rest, MOST_OVERLOADS - 1, &index))
        return false;
    text_consume(rest, "/");
    *base = matcher->overloads[index];
    return true;
}

static bool fits(const Matcher *matcher, Text word, TypeId type) {
    const Module *m = matcher->m;
    if (text_consume(&word, "any"))
        return text_is(word, "int")       ? type_kind(m, type_scalar(m, type)) == TYPE_INTEGER
               : text_is(word, "float")   ? type_is_float(type_scalar(m, type))
               : text_is(word, "vector")  ? type_kind(m, type) == TYPE_VECTOR
               : text_is(word, "pointer") ? type_kind(m, type) == TYPE_POINTER
                                          : true;
    Text rule, rest;
    TypeId base;
    if (!split_derived(matcher, word, &rule, &base, &rest))
        return is_fixed_type(m, word, type);
    /* If the type that it derives from is missing, the count is at fault. */
    if (base.id && text_is(rule, "like"))
        return type_same_shape(m, type, base) && fits(matcher, rest, type_scalar(m, type));
    return !base.id || fits_derived(m, rule, base, rest, type);
}

static TypeId result_at(const Module *m, TypeId result, uint32_t index, uint32_t count) {
    const Type *record = type_get(m, result);
    if (count == 1)
        return result;
    return record->kind == TYPE_STRUCT && !record->flags && record->members.count == count
               ? type_member(m, record, index)
               : NO_TYPE;
}

/* A type may derive from a later one, so a first walk only gathers the overloaded types. */
static SignatureMatch walk(Matcher *matcher, Text signature, const Type *function, bool gathers) {
    uint32_t results = 0, place = 0;
    for (Text rest = signature; !text_is(text_split(&rest, ' '), ":");)
        results++;
    SignatureMatch match = {SIGNATURE_FITS, 0, TEXT(""), NO_TYPE};
    bool is_variadic = text_ends_with(signature, "...");
    for (Text rest = signature; rest.bytes;) {
        Text word = text_split(&rest, ' ');
        if (text_is(word, ":") || text_is(word, "..."))
            continue;
        bool is_result = place < results;
        uint32_t param = place++ - results;
        TypeId type = is_result ? result_at(matcher->m, function->element, place - 1, results)
                      : param < function->members.count ? type_member(matcher->m, function, param)
                                                        : NO_TYPE;
        if (gathers && (text_starts_with(word, "any") || text_starts_with(word, "pointers")))
            matcher->overloads[matcher->count++] = type;
        if (gathers || match.fault || (type.id ? fits(matcher, word, type) : !is_result))
            continue;
        match.fault = !is_result     ? SIGNATURE_PARAM
                      : results == 1 ? SIGNATURE_RESULT
                      : type.id      ? SIGNATURE_MEMBER
                                     : SIGNATURE_MEMBER_COUNT;
        match.place = !is_result ? param : type.id ? place - 1 : results;
        match.wanted = word;
        Text rule, argument;
        split_derived(matcher, word, &rule, &match.base, &argument);
    }
    if (place - results != function->members.count ||
        is_variadic != !!(function->flags & TYPE_VARARG))
        return (SignatureMatch){SIGNATURE_COUNT, place - results,
                                is_variadic ? TEXT("...") : TEXT(""), NO_TYPE};
    return match;
}

SignatureMatch intrinsic_match(const Module *m, IntrinsicId intrinsic, TypeId function_type,
                               Buffer *mangled) {
    Matcher matcher = {.m = m};
    walk(&matcher, intrinsic_signature(intrinsic), type_get(m, function_type), true);
    SignatureMatch match =
        walk(&matcher, intrinsic_signature(intrinsic), type_get(m, function_type), false);
    if (match.fault || !mangled)
        return match;
    buffer_add(mangled, "llvm.");
    buffer_add_text(mangled, intrinsic_name(intrinsic));
    for (uint32_t i = 0; i < matcher.count; i++) {
        buffer_add_char(mangled, '.');
        mangle(mangled, m, matcher.overloads[i]);
    }
    return match;
}

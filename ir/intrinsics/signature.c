/* Matches a function type against an intrinsic's signature. */
#include "ir/intrinsics/intrinsic.h"

#include <limits.h>

enum { MOST_WORDS = 64 };

typedef struct {
    Text words[MOST_WORDS]; /* the results, and then the parameters */
    uint32_t count, results;
    bool is_variadic;
} Signature;

typedef struct {
    const Module *m;
    TypeId overloads[MOST_WORDS];
    uint32_t count;
} SignatureMatcher;

static bool is_fixed_type(const Module *m, Text word, TypeId type) {
    static const char *const aliases[][2] = {{"void", "isVoid"},
                                             {"metadata", "Metadata"},
                                             {"svcount", "taarch64.svcountt"},
                                             {"externref", "twasm.externreft"},
                                             {"funcref", "twasm.funcreft"},
                                             {"empty", "sl_s"}};
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        word = text_is(word, aliases[i][0]) ? text_of(aliases[i][1]) : word;
    Buffer spelling = {0};
    mangle_type(&spelling, m, type);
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

static bool is_part(const Module *m, TypeId whole, TypeId part, uint64_t parts) {
    const Type *a = type_get(m, whole), *b = type_get(m, part);
    if (!release_has(m->release, FEATURE_UNEVEN_VECTOR_PARTS))
        return length_scales(m, whole, part, parts);
    return a->kind == TYPE_VECTOR && b->kind == TYPE_VECTOR && a->flags == b->flags &&
           a->count / parts == b->count;
}

static bool fits_derived(const Module *m, Text rule, TypeId base, Text rest, TypeId type) {
    uint64_t factor = 1;
    TypeKind lane = type_kind(m, type_scalar(m, type));
    TypeId pointee = type_pointee(m, type_scalar(m, type));
    if (text_is(rule, "same"))
        return type.id == base.id;

    if (text_is(rule, "wide"))
        return type_same_shape(m, type, base) && lanes_scale(m, type, base, 2);
    if (text_is(rule, "narrow"))
        return type_same_shape(m, type, base) && lanes_scale(m, base, type, 2);
    if (text_is(rule, "lane"))
        return type_kind(m, base) == TYPE_VECTOR && type.id == type_scalar(m, base).id;
    if (text_is(rule, "pointers"))
        return length_scales(m, type, base, 1) && lane == TYPE_POINTER &&
               (!pointee.id || pointee.id == type_scalar(m, base).id);
    if (text_is(rule, "bits"))
        return length_scales(m, type, base, 1) && lane == TYPE_INTEGER &&
               type_primitive_bits(m, type) == type_primitive_bits(m, base);
    text_to_number(rest, UINT8_MAX, &factor);
    if (text_is(rule, "part"))
        return is_part(m, base, type, factor) && type_scalar(m, type).id == type_scalar(m, base).id;
    return length_scales(m, type, base, factor) && lanes_scale(m, base, type, factor);
}

/* Whether `word` derives from an overloaded type. If so, takes it apart as `ruleN/rest`. */
static bool split_derived(const SignatureMatcher *matcher, Text word, Text *rule, TypeId *base,
                          Text *rest) {
    uint64_t index;
    *rule = (Text){word.bytes, strspn(word.bytes, "abcdefghijklmnopqrstuvwxyz")};
    *rest = text_drop(word, rule->size);
    if (!text_is_among(*rule, "same like wide narrow lane pointers bits part split") ||
        !text_take_number(rest, MOST_WORDS - 1, &index))
        return false;
    text_consume(rest, "/");
    *base = matcher->overloads[index];
    return true;
}

/* `constraint` is what follows `any`. */
static bool fits_overloaded(const Module *m, Text constraint, TypeId type) {
    bool is_vector = type_kind(m, type) == TYPE_VECTOR;
    bool needs_scalar = text_is(constraint, "pointer") || text_consume(&constraint, "scalar");
    bool needs_vector = text_consume(&constraint, "vector");
    TypeId lane = type_scalar(m, type);
    if (is_vector ? needs_scalar : needs_vector)
        return false;
    if (text_is(constraint, "int"))
        return type_is_integer(m, lane);
    if (text_is(constraint, "float"))
        return type_is_float(lane);
    return !text_is(constraint, "pointer") || type_is_pointer(m, lane);
}

/* Whether `word` is a fixed pointer. If so, takes it apart as `pN/pointee`. */
static bool split_pointer(Text word, uint32_t *space, Text *pointee) {
    uint64_t number;
    if (!text_consume(&word, "p") || !text_take_number(&word, UINT32_MAX, &number))
        return false;
    *space = (uint32_t)number;
    *pointee = text_consume(&word, "/") ? word : TEXT("i8");
    return true;
}

static bool is_overloaded(Text word) {
    return text_starts_with(word, "any") || text_starts_with(word, "pointers");
}

static bool fits(const SignatureMatcher *matcher, Text word, TypeId type) {
    const Module *m = matcher->m;
    uint32_t space;
    if (text_consume(&word, "any"))
        return fits_overloaded(m, text_split(&word, '/'), type);
    if (split_pointer(word, &space, &word))
        return type_is_pointer(m, type) && type_address_space(m, type) == space &&
               (!type_pointee(m, type).id || fits(matcher, word, type_pointee(m, type)));
    Text rule, rest;
    TypeId base;
    if (!split_derived(matcher, word, &rule, &base, &rest))
        return is_fixed_type(m, word, type);
    if (text_is(rule, "like"))
        return type_same_shape(m, type, base) && fits(matcher, rest, type_scalar(m, type));
    return fits_derived(m, rule, base, rest, type);
}

/* Several results are the members of a plain struct, or in older releases of any. */
static bool holds_results(const Module *m, TypeId result, uint32_t count) {
    const Type *record = type_get(m, result);
    return count == 1 || (record->kind == TYPE_STRUCT && record->members.count == count &&
                          (!record->flags || !release_has(m->release, FEATURE_PLAIN_RESULTS_RULE)));
}

static TypeId result_at(const Module *m, const Type *function, uint32_t index, uint32_t count) {
    return count == 1 ? function->element : type_member_at(m, function->element, index);
}

static Signature split_signature(Text text) {
    Signature signature = {.count = 0};
    while (text.size) {
        Text word = text_split(&text, ' ');
        if (text_is(word, ":"))
            signature.results = signature.count;
        else if (text_is(word, "..."))
            signature.is_variadic = true;
        else if (signature.count < MOST_WORDS)
            signature.words[signature.count++] = word;
    }
    return signature;
}

/* The type at the position of a word of the signature. */
static TypeId type_at(const Module *m, const Signature *signature, const Type *function,
                      uint32_t place) {
    return place < signature->results ? result_at(m, function, place, signature->results)
                                      : type_member(m, function, place - signature->results);
}

static SignatureMatch describe_fault(const SignatureMatcher *matcher, const Signature *signature,
                                     uint32_t place) {
    SignatureMatch match = {
        .fault = SIGNATURE_MEMBER, .place = place, .wanted = signature->words[place]};
    Text rule, rest, word = match.wanted;
    uint32_t space;
    if (matcher->m->has_typed_pointers)
        split_pointer(word, &space, &word);
    split_derived(matcher, word, &rule, &match.base, &rest);
    if (place >= signature->results) {
        match.fault = SIGNATURE_PARAM;
        match.place -= signature->results;
    } else if (signature->results == 1) {
        match.fault = SIGNATURE_RESULT;
    }
    return match;
}

static SignatureMatch match_signature(SignatureMatcher *matcher, const Signature *signature,
                                      const Type *function) {
    const Module *m = matcher->m;
    uint32_t params = signature->count - signature->results;
    if (params != function->members.count ||
        signature->is_variadic != !!(function->flags & TYPE_VARARG))
        return (SignatureMatch){.fault = SIGNATURE_COUNT,
                                .place = params,
                                .wanted = text_of(signature->is_variadic ? "..." : "")};
    if (!holds_results(m, function->element, signature->results))
        return (SignatureMatch){.fault = SIGNATURE_MEMBER_COUNT, .place = signature->results};
    /* A type may derive from a later one, so the overloaded types are gathered first. */
    for (uint32_t i = 0; i < signature->count; i++)
        if (is_overloaded(signature->words[i]))
            matcher->overloads[matcher->count++] = type_at(m, signature, function, i);
    for (uint32_t i = 0; i < signature->count; i++)
        if (!fits(matcher, signature->words[i], type_at(m, signature, function, i)))
            return describe_fault(matcher, signature, i);
    return (SignatureMatch){.fault = SIGNATURE_FITS};
}

SignatureMatch signature_match(const Module *m, Text text, TypeId function_type, Buffer *suffixes) {
    SignatureMatcher matcher = {.m = m};
    Signature signature = split_signature(text);
    SignatureMatch match = match_signature(&matcher, &signature, type_get(m, function_type));
    for (uint32_t i = 0; suffixes && !match.fault && i < matcher.count; i++) {
        buffer_add_char(suffixes, '.');
        match.is_ambiguous |= !mangle_type(suffixes, m, matcher.overloads[i]);
    }
    return match;
}

static TypeId fixed_scalar_type(Module *m, Text word) {
    uint64_t number;
    uint32_t space;
    if (split_pointer(word, &space, &word))
        return type_pointer_to(m, signature_fixed_type(m, word), space);
    if (text_is(word, "empty"))
        return type_struct(m, NULL, 0, false);
    if (text_is(word, "x86mmx"))
        return TYPE_OF(TYPE_X86_MMX);
    if (text_to_number(text_drop(word, 1), UINT32_MAX, &number) && *word.bytes != 'f')
        return type_integer(m, (uint32_t)number);
    TypeKind kind = TYPE_HALF;
    while (kind < TYPE_PPC_FP128 && !is_fixed_type(m, word, TYPE_OF(kind)))
        kind++;
    return TYPE_OF(kind);
}

TypeId signature_fixed_type(Module *m, Text word) {
    uint64_t lanes;
    bool is_scalable = text_consume(&word, "nx");
    if (!text_consume(&word, "v") || !text_take_number(&word, UINT32_MAX, &lanes))
        return fixed_scalar_type(m, word);
    return type_vector(m, fixed_scalar_type(m, word), (uint32_t)lanes, is_scalable);
}

/* The type that a word stands for, once the overloaded types are known. */
static TypeId resolved_type(Module *m, const SignatureMatcher *matcher, Text word) {
    Text rule, rest;
    TypeId base;
    uint32_t space;
    if (split_pointer(word, &space, &rest))
        return type_typed_pointer(m, resolved_type(m, matcher, rest), space);
    if (!split_derived(matcher, word, &rule, &base, &rest))
        return signature_fixed_type(m, word);
    if (text_is(rule, "like"))
        return type_like(m, base, resolved_type(m, matcher, rest));
    return text_is(rule, "same") ? base : type_scalar(m, base);
}

static TypeId pointing_to(Module *m, TypeId type, TypeId pointee) {
    return type_like(m, type, type_typed_pointer(m, pointee, type_address_space(m, type)));
}

static TypeId with_pointee(Module *m, const SignatureMatcher *matcher, Text word, TypeId type) {
    if (!type_is_pointer(m, type_scalar(m, type)))
        return type;
    if (text_starts_with(word, "pointers") || text_consume(&word, "anypointer/"))
        return pointing_to(m, type, resolved_type(m, matcher, word));
    if (!is_overloaded(word))
        return resolved_type(m, matcher, word);
    return type_pointee(m, type_scalar(m, type)).id
               ? type
               : pointing_to(m, type, type_integer(m, CHAR_BIT));
}

TypeId intrinsic_type_with_pointees(Module *m, IntrinsicId intrinsic, unsigned release,
                                    TypeId function_type) {
    enum { FREE, TIED, DERIVED }; /* each kind of word may refer to those before it */
    Signature signature = split_signature(intrinsic_signature(intrinsic, release));
    Type function = *type_get(m, function_type);
    SignatureMatcher matcher = {.m = m};
    TypeId types[MOST_WORDS] = {0};
    if (function.members.count != signature.count - signature.results ||
        !holds_results(m, function.element, signature.results))
        return function_type;
    for (unsigned kind = FREE; kind <= DERIVED; kind++) {
        matcher.count = 0;
        for (uint32_t i = 0; i < signature.count; i++) {
            Text word = signature.words[i];
            bool is_free = text_starts_with(word, "any") && !text_contains(word, "/");
            if (kind == (is_free ? FREE : is_overloaded(word) ? TIED : DERIVED))
                types[i] = with_pointee(m, &matcher, word, type_at(m, &signature, &function, i));
            if (is_overloaded(word))
                matcher.overloads[matcher.count++] = types[i];
        }
    }
    TypeId result =
        signature.results == 1 ? types[0] : type_struct(m, types, signature.results, false);
    return type_function(m, result, types + signature.results, function.members.count,
                         function.flags & TYPE_VARARG);
}

bool intrinsic_fits_in(const Module *m, IntrinsicId intrinsic, unsigned release,
                       TypeId function_type) {
    return intrinsic_exists(intrinsic, release) &&
           !signature_match(m, intrinsic_signature(intrinsic, release), function_type, NULL).fault;
}

SignatureMatch intrinsic_match_in(const Module *m, IntrinsicId intrinsic, unsigned release,
                                  TypeId function_type, Buffer *mangled) {
    Text signature = intrinsic_signature(intrinsic, release);
    SignatureMatch match = signature_match(m, signature, function_type, NULL);
    if (match.fault || !mangled)
        return match;
    buffer_add(mangled, "llvm.");
    buffer_add_text(mangled, intrinsic_name(intrinsic));
    match = signature_match(m, signature, function_type, mangled);
    match.is_ambiguous &=
        release_has(release, FEATURE_NUMBERED_INTRINSIC_NAMES) || release == RELEASE_NEVER;
    return match;
}

unsigned intrinsic_form_release(const Module *m, IntrinsicId intrinsic) {
    return intrinsic_is_provenance(intrinsic.id) ? RELEASE_NEVER : m->release;
}

SignatureMatch intrinsic_match(const Module *m, IntrinsicId intrinsic, TypeId function_type,
                               Buffer *mangled) {
    return intrinsic_match_in(m, intrinsic, intrinsic_form_release(m, intrinsic), function_type,
                              mangled);
}

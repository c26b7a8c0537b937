/* The string attributes that LLVM knows:
 * - each has a value of the sort that strings.def gives;
 * - a function is in at most one state of each AArch64 matrix register;
 * - a signing key needs "sign-return-address";
 * - a zeroed variant, a vector variant and a modular format suit the function's type.
 * Each is looked up by its key, so that unknown strings cost nothing however many share them. */
#include "verify/attributes/attributes.h"

static bool is_unsigned(Text text) {
    uint64_t number;
    return text_to_number(text, UINT32_MAX, &number);
}

static bool is_not_empty(Text text) {
    return text.size;
}

static bool is_denormal_kind(Text text) {
    return !text.size || text_is_among(text, "ieee preserve-sign positive-zero dynamic");
}

static bool is_denormal_mode(Text text) {
    Text of_results = text_split(&text, ',');
    return is_denormal_kind(of_results) && is_denormal_kind(text);
}

static bool is_feature_list(Text text) {
    while (text.size) {
        Text feature = text_split(&text, ',');
        if (!feature.size || (feature.bytes[0] != '+' && feature.bytes[0] != '-') ||
            (text.bytes && !text.size))
            return false;
    }
    return true;
}

typedef struct {
    bool may_be_empty;
    const char *choices; /* or else: */
    bool (*fits)(Text);
    const char *wanted;
} StringValues;

static const StringValues BOOLEAN = {true, "true false", NULL, "\"true\" or \"false\""};
static const StringValues SWITCH = {true, "true false", NULL, "\"true\" or \"false\""};
static const StringValues SPELT_SWITCH = {false, "true false", NULL, "\"true\" or \"false\""};
static const StringValues UNSIGNED = {false, NULL, is_unsigned, "a number of at most 32 bits"};
static const StringValues DENORMAL = {
    true, NULL, is_denormal_mode, "one or two of ieee, preserve-sign, positive-zero and dynamic"};
static const StringValues SECTION_NAME = {false, NULL, is_not_empty, "the name of a section"};
static const StringValues FUNCTION_NAME = {false, NULL, is_not_empty, "the name of a function"};
static const StringValues FRAME_POINTER = {false, "all non-leaf non-leaf-no-reserve none reserved",
                                           NULL,
                                           "all, non-leaf, non-leaf-no-reserve, none or reserved"};
static const StringValues SIGNED_FUNCTIONS = {false, "none all non-leaf", NULL,
                                              "none, all or non-leaf"};
static const StringValues SIGNING_KEY = {false, "a_key b_key", NULL, "a_key or b_key"};
static const StringValues HARDENING = {false, "none load-return-address", NULL,
                                       "none or load-return-address"};
static const StringValues FEATURE_LIST = {
    true, NULL, is_feature_list,
    "features that start with + or -, with one comma between each two"};

typedef struct {
    StringKey key;
    const StringValues *values;
    Releases releases;
} StringRule;

static const StringRule string_rules[] = {
#define STRING_ATTRIBUTE(key, values, ...) {STRING_KEY(key), &(values), __VA_ARGS__},
#include "verify/attributes/strings.def"
#undef STRING_ATTRIBUTE
};

bool is_builtin_string_attr(Verifier *v, Text key) {
    for (size_t i = 0; i < COUNT_OF(string_rules); i++) {
        const StringRule *rule = &string_rules[i];
        if (text_is(key, rule->key.name) && release_is_among(v, rule->releases))
            return rule->values == &BOOLEAN || rule->values == &DENORMAL;
    }
    return false;
}

static bool value_fits(const StringValues *values, Text value) {
    if (!value.size)
        return values->may_be_empty;
    return values->choices ? text_is_among(value, values->choices) : values->fits(value);
}

/* The value in the set that breaks the rule, as a message shows it, or NULL. */
static const char *wrong_value(Verifier *v, AttrSetId set, const StringRule *rule) {
    const Attr *attr = attr_set_find_string(v->m, set, rule->key.name);
    if (!attr || !release_is_among(v, rule->releases) ||
        value_fits(rule->values, string_get(v->m, attr->text)))
        return NULL;
    return show_text(v, string_get(v->m, attr->text));
}

#define WRONG_VALUE "\"%s\" is \"%s\", expected %s"

void check_value_strings(Verifier *v, AttrSetId set, Loc loc) {
    for (size_t i = 0; i < COUNT_OF(string_rules); i++) {
        const StringRule *rule = &string_rules[i];
        const char *value = rule->values == &BOOLEAN ? wrong_value(v, set, rule) : NULL;
        if (value)
            report_at(v, string_attr_range(v, &(AttrOwner){.loc = loc}, rule->key), RULE_ATTRIBUTE,
                      WRONG_VALUE, rule->key.name, value, rule->values->wanted);
    }
}

static const Attr *find_own(const Verifier *v, const AttrOwner *owner, const char *key) {
    return attr_set_find_string(v->m, owner_attrs(v, owner), key);
}

static bool is_checked(Verifier *v, StringKey key) {
    for (size_t i = 0; i < COUNT_OF(string_rules); i++)
        if (!strcmp(string_rules[i].key.name, key.name))
            return release_is_among(v, string_rules[i].releases);
    return false;
}

static void check_frame_pointer(Verifier *v, const AttrOwner *owner) {
    StringKey key = STRING_KEY("frame-pointer");
    const Attr *attr = find_own(v, owner, key.name);
    Text value = attr && is_checked(v, key) ? string_get(v->m, attr->text) : TEXT("");
    if (text_is(value, "reserved"))
        release_require(v->m, FEATURE_FRAME_POINTER_RESERVED, &v->diagnostics,
                        string_attr_range(v, owner, key));
    else if (text_is(value, "non-leaf-no-reserve"))
        release_require(v->m, FEATURE_FRAME_POINTER_NO_RESERVE, &v->diagnostics,
                        string_attr_range(v, owner, key));
}

static void check_matrix_states(Verifier *v, const AttrOwner *owner) {
    enum { STREAMING = 1, ZA = 2, ZT0 = 4, OLD_ZA_SHARED = 8, OLD_ZA_PRESERVED = 16 };
    static const struct {
        StringKey key;
        unsigned decides;
        Releases releases;
    } states[] = {
        {STRING_KEY("aarch64_pstate_sm_compatible"), STREAMING, SINCE(16)},
        {STRING_KEY("aarch64_pstate_sm_enabled"), STREAMING, SINCE(16)},
        {STRING_KEY("aarch64_pstate_za_new"), OLD_ZA_SHARED | OLD_ZA_PRESERVED, BETWEEN(16, 18)},
        {STRING_KEY("aarch64_pstate_za_preserved"), OLD_ZA_PRESERVED, BETWEEN(16, 18)},
        {STRING_KEY("aarch64_pstate_za_shared"), OLD_ZA_SHARED, BETWEEN(16, 18)},
        {STRING_KEY("aarch64_in_za"), ZA, SINCE(19)},
        {STRING_KEY("aarch64_inout_za"), ZA, SINCE(19)},
        {STRING_KEY("aarch64_new_za"), ZA, SINCE(19)},
        {STRING_KEY("aarch64_out_za"), ZA, SINCE(19)},
        {STRING_KEY("aarch64_preserves_za"), ZA, SINCE(19)},
        {STRING_KEY("aarch64_in_zt0"), ZT0, SINCE(18)},
        {STRING_KEY("aarch64_inout_zt0"), ZT0, SINCE(18)},
        {STRING_KEY("aarch64_new_zt0"), ZT0, SINCE(18)},
        {STRING_KEY("aarch64_out_zt0"), ZT0, SINCE(18)},
        {STRING_KEY("aarch64_preserves_zt0"), ZT0, SINCE(18)},
        {STRING_KEY("aarch64_za_state_agnostic"), ZA | ZT0, SINCE(20)},
    };
    bool is_present[COUNT_OF(states)];
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        is_present[i] =
            release_is_among(v, states[i].releases) && find_own(v, owner, states[i].key.name);
        for (size_t earlier = 0; is_present[i] && earlier < i; earlier++)
            if (is_present[earlier] && states[earlier].decides & states[i].decides)
                report_string_attr(v, owner, states[i].key, "\"%s\" and \"%s\" exclude each other",
                                   states[earlier].key.name, states[i].key.name);
    }
}

static void check_signing_key(Verifier *v, const AttrOwner *owner) {
    StringKey key = STRING_KEY("sign-return-address-key");
    if (find_own(v, owner, key.name) && !find_own(v, owner, "sign-return-address") &&
        !release_allows(v, FEATURE_LONE_SIGNING_KEY) && !v->m->is_fragment)
        report_string_attr(v, owner, key, "%s requires \"sign-return-address\"", key.token);
}

static void check_needs_fentry(Verifier *v, const AttrOwner *owner, StringKey key) {
    if (!find_own(v, owner, key.name) || v->m->is_fragment)
        return;
    const Attr *fentry = find_own(v, owner, "fentry-call");
    if ((!fentry || !text_is(string_get(v->m, fentry->text), "true")) &&
        !release_allows(v, FEATURE_MCOUNT_WITHOUT_FENTRY))
        report_string_attr(v, owner, key, "%s requires \"fentry-call\"=\"true\"", key.token);
}

static void check_hardening(Verifier *v, const AttrOwner *owner) {
    StringKey key = STRING_KEY("sign-return-address-harden");
    if (find_own(v, owner, key.name) && !find_own(v, owner, "sign-return-address") &&
        !find_own(v, owner, "ptrauth-returns") && !v->m->is_fragment)
        release_require(v->m, FEATURE_LONE_SIGNING_HARDENING, &v->diagnostics,
                        string_attr_range(v, owner, key));
}

void check_string_values(Verifier *v, const AttrOwner *owner) {
    for (size_t i = 0; i < COUNT_OF(string_rules); i++) {
        const StringRule *rule = &string_rules[i];
        const char *value = wrong_value(v, owner_attrs(v, owner), rule);
        if (value)
            report_string_attr(v, owner, rule->key, WRONG_VALUE, rule->key.name, value,
                               rule->values->wanted);
    }
    check_frame_pointer(v, owner);
    check_matrix_states(v, owner);
    check_signing_key(v, owner);
    check_needs_fentry(v, owner, (StringKey)STRING_KEY("mnop-mcount"));
    check_needs_fentry(v, owner, (StringKey)STRING_KEY("mrecord-mcount"));
    check_hardening(v, owner);
}

/* Returns whether there is a variant to compare with. */
static bool check_zeroed_variant(Verifier *v, const AttrOwner *owner) {
    const Module *m = v->m;
    StringKey key = STRING_KEY("alloc-variant-zeroed");
    const Attr *name = find_own(v, owner, key.name);
    const Global *variant =
        name ? value_function(m, global_find(m, string_get(m, name->text))) : NULL;
    if (!variant || m->is_fragment || release_allows(v, FEATURE_ANY_ZEROED_VARIANT))
        return false;
    const Attr *family = find_own(v, owner, "alloc-family"),
               *other = attr_set_find_string(m, global_attrs(m, variant), "alloc-family");
    const Attr *kind = attr_set_find(m, global_attrs(m, variant), ATTR_ALLOCKIND);
    const char *fault = NULL;
    if (family && (!other || family->text.id != other->text.id))
        fault = "has another \"alloc-family\"";
    else if (!kind || !(kind->number & ALLOC_KIND_ZEROED))
        fault = "lacks allockind(\"zeroed\")";
    else if (variant->value_type.id != owner->type.id)
        fault = "has another type";
    else if (owner->function && variant->convention != owner->function->convention &&
             !release_allows(v, FEATURE_ZEROED_VARIANT_CONVENTION))
        fault = "has another calling convention";
    if (fault)
        report_string_attr(v, owner, key, "\"%s\" names %s, which %s", key.name,
                           show_global(v, variant), fault);
    return true;
}

/* The value is a list, but LLVM takes it for one name, and so checks only how the first begins. */
static void check_vector_variant(Verifier *v, const AttrOwner *owner) {
    StringKey key = STRING_KEY("vector-function-abi-variant");
    const Attr *attr = find_own(v, owner, key.name);
    if (!attr || release_allows(v, FEATURE_ANY_VECTOR_VARIANT))
        return;
    Text name = string_get(v->m, attr->text);
    bool may_return_struct = release_allows(v, FEATURE_SCALABLE_STRUCT_VARIANT);
    if (!is_vector_variant(v->m, name, may_return_struct, type_get(v->m, owner->type)))
        report_string_attr(v, owner, key,
                           "\"%s\" is not the name of a vector variant of a function of type %s",
                           show_text(v, name), show_type(v, owner->type));
}

static bool is_modular_format(Verifier *v, const AttrOwner *owner, Text value, SourceRange place) {
    enum { KIND, FORMAT, FIRST_ARGUMENT, FUNCTION, IMPLEMENTATION, FIELD_COUNT };
    const Type *type = type_get(v->m, owner->type);
    /* Positions count from 1, and `...` has one. */
    uint64_t last = type->members.count + (type->flags & TYPE_VARARG ? 1U : 0U), format, first;
    Text fields[FIELD_COUNT] = {{0}};
    for (size_t i = KIND; i < FIELD_COUNT && value.bytes; i++)
        fields[i] = text_split(&value, ',');
    if (!fields[IMPLEMENTATION].bytes || !text_to_number(fields[FIRST_ARGUMENT], last, &first))
        return false;
    bool is_complete = text_to_number(fields[FORMAT], last, &format) && format &&
                       fields[FUNCTION].size && fields[IMPLEMENTATION].size;
    if (!is_complete && !release_allows(v, FEATURE_LOOSE_MODULAR_FORMAT))
        return false;
    return first || release_accepts(v, FEATURE_MODULAR_FORMAT_WITHOUT_ARGUMENTS, place);
}

static void check_modular_format(Verifier *v, const AttrOwner *owner) {
    StringKey key = STRING_KEY("modular-format");
    const Attr *attr = find_own(v, owner, key.name);
    if (!attr || release_allows(v, FEATURE_ANY_MODULAR_FORMAT))
        return;
    Text value = string_get(v->m, attr->text);
    if (!is_modular_format(v, owner, value, string_attr_range(v, owner, key)))
        report_string_attr(
            v, owner, key, WRONG_VALUE, key.name, show_text(v, value),
            "a kind, the positions of the format and of the first argument, and two names");
}

/* Returns whether it is there. */
static bool check_zt0_undef(Verifier *v, const AttrOwner *owner) {
    StringKey key = STRING_KEY("aarch64_zt0_undef");
    if (!find_own(v, owner, key.name))
        return false;
    if (owner->function && !release_allows(v, FEATURE_UNKNOWN_ZT0_UNDEF) &&
        !release_accepts(v, FEATURE_ZT0_UNDEF_ON_FUNCTION, string_attr_range(v, owner, key)))
        report_string_attr(v, owner, key, "\"%s\" is for calls, not for functions", key.name);
    return true;
}

void check_string_uses(Verifier *v, const AttrOwner *owner) {
    Memo memo = memo_start(v, MEMO_FUNCTION_SET_FOR_TYPE, owner_attrs(v, owner).id, owner->type.id);
    if (memo.has_passed)
        return;
    check_vector_variant(v, owner);
    check_modular_format(v, owner);
    /* These two depend on more than the set and the type. */
    bool has_variant = check_zeroed_variant(v, owner), has_zt0_undef = check_zt0_undef(v, owner);
    if (!has_variant && !has_zt0_undef)
        memo_finish(v, memo);
}

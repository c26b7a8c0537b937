/* Attributes of a function or call as a whole: combinations, arguments, and the values of the
 * string attributes that LLVM knows. */
#include "verify/module/attributes.h"

static AttrSetId own_set(const Verifier *v, const AttrOwner *owner) {
    return attr_list_get(v->m, owner->attrs)->function;
}

/* Reports at the attribute, which may stand in a group. Findings in a group fold into one. */
PRINTF_LIKE(4)
static Diagnostic *refuse(Verifier *v, const AttrOwner *owner, AttrKind kind, const char *format,
                          ...) {
    const Module *m = v->m;
    const char *word = kind == ATTR_STRING ? NULL : attr_table[kind].spelling;
    Loc anchor = owner->loc;
    FOR_SPAN (i, attr_list_get(m, owner->attrs)->written) {
        WrittenEffect written = m->written_effects.items[i];
        const AttrGroup *group =
            written.kind == ATTR_GROUP ? &m->attr_groups.items[written.value] : NULL;
        if (group && attr_set_has(m, group->set, kind) && anchor == owner->loc)
            anchor = group->loc;
    }
    Place place = word ? place_word(anchor, word) : place_token(anchor);
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding =
        diagnostics_add_list(&v->diagnostics, place, RULE_ATTRIBUTE, format, arguments);
    va_end(arguments);
    if (anchor != owner->loc)
        diagnostic_note(finding, owner->loc, "the attributes are used here");
    return finding;
}

static void check_combinations(Verifier *v, const AttrOwner *owner) {
    static const uint8_t pairs[][2] = {{ATTR_NOINLINE, ATTR_ALWAYSINLINE},
                                       {ATTR_OPTNONE, ATTR_OPTSIZE},
                                       {ATTR_OPTNONE, ATTR_MINSIZE},
                                       {ATTR_OPTNONE, ATTR_OPTDEBUG},
                                       {ATTR_OPTDEBUG, ATTR_OPTSIZE},
                                       {ATTR_OPTDEBUG, ATTR_MINSIZE},
                                       {ATTR_SANITIZE_REALTIME, ATTR_SANITIZE_REALTIME_BLOCKING}};
    const Module *m = v->m;
    AttrSetId set = own_set(v, owner);
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (attr_set_has(m, set, pairs[i][0]) && attr_set_has(m, set, pairs[i][1]))
            diagnostic_help(refuse(v, owner, pairs[i][1], "'%s' and '%s' exclude each other",
                                   attr_table[pairs[i][0]].spelling,
                                   attr_table[pairs[i][1]].spelling),
                            "remove one of them");
    if (attr_set_has(m, set, ATTR_OPTNONE) && !attr_set_has(m, set, ATTR_NOINLINE))
        diagnostic_help(refuse(v, owner, ATTR_OPTNONE, "'optnone' stands without 'noinline'"),
                        "add 'noinline'");
}

static void check_target_states(Verifier *v, const AttrOwner *owner) {
    static const char *const groups[] = {
        "aarch64_pstate_sm_enabled aarch64_pstate_sm_compatible",
        "aarch64_new_za aarch64_in_za aarch64_out_za aarch64_inout_za aarch64_preserves_za "
        "aarch64_za_state_agnostic",
        "aarch64_new_zt0 aarch64_in_zt0 aarch64_out_zt0 aarch64_inout_zt0 aarch64_preserves_zt0 "
        "aarch64_za_state_agnostic"};
    const Module *m = v->m;
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        Text first = {0};
        FOR_SPAN (i, attr_set_get(m, own_set(v, owner))->attrs) {
            Text key = m->attrs.items[i].kind == ATTR_STRING ? string_get(m, m->attrs.items[i].key)
                                                             : TEXT("");
            if (!text_starts_with(key, "aarch64_") || !text_is_among(key, groups[group]))
                continue;
            if (first.size)
                refuse(v, owner, ATTR_STRING, "\"%s\" and \"%s\" exclude each other",
                       show_text(v, first), show_text(v, key));
            first = key;
        }
    }
}

static bool is_one_bit(uint64_t bits) {
    return bits && !(bits & (bits - 1));
}

static void check_alloc_kind(Verifier *v, const AttrOwner *owner, uint64_t kind) {
    const char *fault = NULL;
    if (!is_one_bit(kind & (ALLOC_KIND_ALLOC | ALLOC_KIND_REALLOC | ALLOC_KIND_FREE)))
        fault = "must say exactly one of alloc, realloc and free";
    else if (kind & ALLOC_KIND_FREE && kind != ALLOC_KIND_FREE)
        fault = "says free, which goes with no other word";
    else if (kind & ALLOC_KIND_ZEROED && kind & ALLOC_KIND_UNINITIALIZED)
        fault = "says both zeroed and uninitialized";
    if (fault)
        refuse(v, owner, ATTR_ALLOCKIND, "'allockind' %s", fault);
}

static void check_vscale_range(Verifier *v, const AttrOwner *owner, uint32_t least, uint32_t most) {
    if (!is_one_bit(least) || (most && !is_one_bit(most)))
        refuse(v, owner, ATTR_VSCALE_RANGE,
               "'vscale_range' has the bound %u, expected a power of two",
               is_one_bit(least) ? most : least);
    else if (most && least > most)
        refuse(v, owner, ATTR_VSCALE_RANGE,
               "'vscale_range' runs from %u down to %u; the smaller comes first", least, most);
}

static void check_alloc_size(Verifier *v, const AttrOwner *owner, const Attr *attr) {
    const Type *type = type_get(v->m, owner->type);
    for (size_t i = 0; i < 2; i++) {
        uint32_t index = attr->pair[i];
        if (i && index == UINT32_MAX)
            break;
        if (index >= type->members.count || !type_is_integer(v->m, type_member(v->m, type, index)))
            refuse(v, owner, ATTR_ALLOCSIZE,
                   "'allocsize' names parameter %u, counted from 0, which %s", index,
                   index < type->members.count ? "is not an integer" : "does not exist");
    }
}

static bool is_unsigned(Text text) {
    uint64_t number;
    return text_to_number(text, UINT32_MAX, &number);
}

static bool is_not_empty(Text text) {
    return text.size;
}

static bool is_denormal_mode(Text text) {
    for (int part = 0; part < 2 && text.bytes; part++) {
        Text mode = part ? text : text_split(&text, ',');
        if (mode.size && !text_is_among(mode, "ieee preserve-sign positive-zero dynamic"))
            return false;
    }
    return true;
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

#define BOOLEAN "true false", NULL, "\"true\" or \"false\""
#define UNSIGNED NULL, is_unsigned, "a number of at most 32 bits"
#define DENORMAL                                                                                   \
    NULL, is_denormal_mode, "one or two of ieee, preserve-sign, positive-zero and dynamic"

static const struct {
    const char *key;
    Releases releases;
    bool may_be_empty;
    const char *choices;
    bool (*fits)(Text);
    const char *wanted;
} string_rules[] = {
    {"less-precise-fpmad", ALWAYS, true, BOOLEAN},
    {"no-infs-fp-math", UNTIL(22), true, BOOLEAN},
    {"no-nans-fp-math", UNTIL(22), true, BOOLEAN},
    {"no-signed-zeros-fp-math", ALWAYS, true, BOOLEAN},
    {"no-inline-line-tables", ALWAYS, true, BOOLEAN},
    {"no-jump-tables", ALWAYS, true, BOOLEAN},
    {"profile-sample-accurate", ALWAYS, true, BOOLEAN},
    {"use-sample-profile", ALWAYS, true, BOOLEAN},
    {"loader-replaceable", ALWAYS, true, BOOLEAN},
    {"marked_for_windows_hot_patching", ALWAYS, true, BOOLEAN},
    {"allow_direct_access_in_hot_patch_function", ALWAYS, true, BOOLEAN},
    {"branch-target-enforcement", ALWAYS, true, BOOLEAN},
    {"branch-protection-pauth-lr", ALWAYS, true, BOOLEAN},
    {"guarded-control-stack", ALWAYS, true, BOOLEAN},
    {"patchable-function-prefix", ALWAYS, false, UNSIGNED},
    {"patchable-function-entry", ALWAYS, false, UNSIGNED},
    {"warn-stack-size", ALWAYS, false, UNSIGNED},
    {"denormal-fp-math", UNTIL(22), true, DENORMAL},
    {"denormal-fp-math-f32", UNTIL(22), true, DENORMAL},
    {"patchable-function-entry-section", ALWAYS, false, NULL, is_not_empty,
     "the name of a section"},
    {"alloc-variant-zeroed", ALWAYS, false, NULL, is_not_empty, "the name of a function"},
    {"frame-pointer", ALWAYS, false, "all non-leaf non-leaf-no-reserve none reserved", NULL,
     "all, non-leaf, non-leaf-no-reserve, none or reserved"},
    {"sign-return-address", ALWAYS, false, "none all non-leaf", NULL, "none, all or non-leaf"},
    {"sign-return-address-key", ALWAYS, false, "a_key b_key", NULL, "a_key or b_key"},
    {"target-features", ALWAYS, true, NULL, is_feature_list,
     "features that start with + or -, with one comma between each two"},
};

static void check_string_value(Verifier *v, const AttrOwner *owner, Text key, Text value) {
    for (size_t i = 0; i < COUNT_OF(string_rules); i++) {
        if (!text_is(key, string_rules[i].key) ||
            !releases_include(string_rules[i].releases,
                              follows_llvm_23(v) ? RELEASE_NEWEST : RELEASE_DEFAULT))
            continue;
        bool fits = !value.size            ? string_rules[i].may_be_empty
                    : string_rules[i].fits ? string_rules[i].fits(value)
                                           : text_is_among(value, string_rules[i].choices);
        if (!fits)
            refuse(v, owner, ATTR_STRING, "\"%s\" is \"%s\", expected %s", string_rules[i].key,
                   show_text(v, value), string_rules[i].wanted);
    }
}

static void check_zeroed_variant(Verifier *v, const AttrOwner *owner, Text name) {
    const Module *m = v->m;
    const Global *variant = value_function(m, global_find(m, name));
    if (!variant)
        return;
    const Attr *family = attr_set_find_string(m, own_set(v, owner), "alloc-family"),
               *other = attr_set_find_string(m, global_attrs(m, variant), "alloc-family");
    const Attr *kind = attr_set_find(m, global_attrs(m, variant), ATTR_ALLOCKIND);
    const char *fault = NULL;
    if (family && (!other || family->text.id != other->text.id))
        fault = "has another \"alloc-family\"";
    else if (!kind || !(kind->number & ALLOC_KIND_ZEROED))
        fault = "lacks allockind(\"zeroed\")";
    else if (variant->value_type.id != owner->type.id)
        fault = "has another type";
    else if (follows_llvm_23(v) && owner->function &&
             variant->convention != owner->function->convention)
        fault = "has another calling convention";
    if (fault)
        refuse(v, owner, ATTR_STRING, "\"alloc-variant-zeroed\" names %s, which %s",
               show_global(v, variant), fault);
}

/* Takes one parameter of a vector variant's name: v, u, or a linear one with its step. */
static bool take_variant_parameter(Text *name) {
    uint64_t number;
    if (!name->size || !name->bytes[0] || !strchr("vulRLU", name->bytes[0]))
        return false;
    bool is_linear = name->bytes[0] != 'v' && name->bytes[0] != 'u';
    *name = text_drop(*name, 1);
    if (is_linear && text_consume(name, "s")) {
        if (!text_take_number(name, INT32_MAX, &number))
            return false;
    } else if (is_linear) {
        text_consume(name, "n");
        text_take_number(name, INT32_MAX, &number);
    }
    return !text_consume(name, "a") ||
           (text_take_number(name, UINT32_MAX, &number) && is_one_bit(number));
}

/* _ZGV, an instruction set, a mask letter, the lanes, the parameters, `_`, and the names. */
static bool is_variant_name(Text name, uint32_t params) {
    uint64_t lanes;
    if (!text_consume(&name, "_ZGV") || !name.size)
        return false;
    bool needs_redirection = text_consume(&name, "_LLVM_");
    name = text_drop(name, !needs_redirection);
    if (!(text_consume(&name, "M") || text_consume(&name, "N")) ||
        !(text_consume(&name, "x") || (text_take_number(&name, UINT32_MAX, &lanes) && lanes)))
        return false;
    uint32_t count = 0;
    for (; !text_consume(&name, "_"); count++)
        if (!take_variant_parameter(&name))
            return false;
    Text scalar = text_split(&name, '(');
    return count && count == params && scalar.size &&
           (name.bytes ? name.size > 1 && text_ends_with(name, ")") : !needs_redirection);
}

static void check_vector_variants(Verifier *v, const AttrOwner *owner, Text names) {
    while (names.bytes) {
        Text name = text_split(&names, ',');
        if (!is_variant_name(name, type_get(v->m, owner->type)->members.count))
            refuse(v, owner, ATTR_STRING,
                   "\"%s\" is not the name of a vector variant of a function of type %s",
                   show_text(v, name), show_type(v, owner->type));
    }
}

static void check_modular_format(Verifier *v, const AttrOwner *owner, Text value) {
    const Type *type = type_get(v->m, owner->type);
    uint64_t last = type->members.count + (type->flags & TYPE_VARARG ? 1U : 0U), format = 0, first;
    Text fields[5] = {{0}}, rest = value;
    for (size_t i = 0; i < COUNT_OF(fields) && rest.bytes; i++)
        fields[i] = text_split(&rest, ',');
    bool fits = fields[4].bytes && text_to_number(fields[2], last, &first);
    if (fits && follows_llvm_23(v))
        fits = text_to_number(fields[1], type->members.count, &format) && format &&
               fields[3].size && fields[4].size;
    if (!fits)
        refuse(v, owner, ATTR_STRING,
               "\"modular-format\" is \"%s\", expected a kind, the positions of the format and of "
               "the first argument, and two names",
               show_text(v, value));
}

/* The rules that depend on the set alone. */
static void check_set(Verifier *v, const AttrOwner *owner) {
    const Module *m = v->m;
    AttrSetId set = own_set(v, owner);
    Memo memo = memo_start(v, MEMO_FUNCTION_SET, set.id, 0);
    if (memo.has_passed)
        return;
    check_combinations(v, owner);
    check_target_states(v, owner);
    FOR_SPAN (i, attr_set_get(m, set)->attrs) {
        const Attr *attr = &m->attrs.items[i];
        if (attr->kind == ATTR_STRING)
            check_string_value(v, owner, string_get(m, attr->key), string_get(m, attr->text));
        else if (attr->kind == ATTR_ALLOCKIND)
            check_alloc_kind(v, owner, attr->number);
        else if (attr->kind == ATTR_VSCALE_RANGE)
            check_vscale_range(v, owner, attr->pair[0], attr->pair[1]);
    }
    if (attr_set_find_string(m, set, "sign-return-address-key") &&
        !attr_set_find_string(m, set, "sign-return-address"))
        refuse(v, owner, ATTR_STRING,
               "\"sign-return-address-key\" stands without \"sign-return-address\"");
    memo_finish(v, memo);
}

static void check_string_use(Verifier *v, const AttrOwner *owner, Text key, Text value) {
    if (text_is(key, "alloc-variant-zeroed"))
        check_zeroed_variant(v, owner, value);
    else if (text_is(key, "vector-function-abi-variant"))
        check_vector_variants(v, owner, value);
    else if (text_is(key, "modular-format"))
        check_modular_format(v, owner, value);
    else if (owner->function && text_is(key, "aarch64_zt0_undef"))
        refuse(v, owner, ATTR_STRING, "\"aarch64_zt0_undef\" is for calls, not for functions");
}

void check_function_attributes(Verifier *v, const AttrOwner *owner) {
    const Module *m = v->m;
    check_set(v, owner);
    FOR_SPAN (i, attr_set_get(m, own_set(v, owner))->attrs) {
        const Attr *attr = &m->attrs.items[i];
        if (attr->kind == ATTR_STRING)
            check_string_use(v, owner, string_get(m, attr->key), string_get(m, attr->text));
        else if (attr->kind == ATTR_ALLOCSIZE)
            check_alloc_size(v, owner, attr);
        else if (attr->kind == ATTR_BUILTIN && owner->function)
            refuse(v, owner, ATTR_BUILTIN, "'builtin' is for calls, not for functions");
        else if (attr->kind == ATTR_DENORMAL_FPENV && owner->call)
            refuse(v, owner, ATTR_DENORMAL_FPENV,
                   "'denormal_fpenv' is for functions, not for calls");
        else if (attr->kind == ATTR_JUMPTABLE &&
                 (owner->call || owner->function->unnamed_addr != UNNAMED_ADDR_GLOBAL))
            refuse(v, owner, ATTR_JUMPTABLE, "'jumptable' needs a function that is unnamed_addr");
    }
}

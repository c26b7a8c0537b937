/* Copies Arm's branch protection from the module flags, which once said it for all functions, to
 * the attributes of each. */
#include "ir/transform/upgrade/upgrade.h"

/* Values of a flag. With the second, the functions carry its setting. */
enum { ON = 1, ALREADY_COPIED = 2 };

enum { SWITCH_COUNT = 3, SIGNS = SWITCH_COUNT, SIGNS_ALL, SIGNS_WITH_B_KEY, FLAG_COUNT };

/* The switches are also the names of attributes. */
static const char *const flag_names[FLAG_COUNT] = {
    "branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack",
    "sign-return-address",       "sign-return-address-all",    "sign-return-address-with-bkey"};

static const char scope_attribute[] = "sign-return-address",
                  key_attribute[] = "sign-return-address-key";

static bool has_text(const Module *m, const Attr *attr, const char *text) {
    return attr && text_is(string_get(m, attr->text), text);
}

static AttrSetId with_string(Module *m, AttrSetId set, const char *key, const char *text) {
    return attr_set_add(m, set, attr_from_strings(m, key, text_of(text)));
}

static AttrSetId without_string(Module *m, AttrSetId set, const char *key) {
    return attr_set_remove(m, set, attr_from_strings(m, key, TEXT("")));
}

static AttrSetId with_signing(Module *m, AttrSetId set, const bool *is_on) {
    const Attr *scope = attr_set_find_string(m, set, scope_attribute);
    if (!is_on[SIGNS] && has_text(m, scope, "none"))
        return without_string(m, without_string(m, set, scope_attribute), key_attribute);
    if (!is_on[SIGNS])
        return set;
    if (!scope)
        set = with_string(m, set, scope_attribute, is_on[SIGNS_ALL] ? "all" : "non-leaf");
    if (!attr_set_find_string(m, set, key_attribute))
        set = with_string(m, set, key_attribute, is_on[SIGNS_WITH_B_KEY] ? "b_key" : "a_key");
    return set;
}

/* A switch is now on by being there, where it once was "true" or "false". */
static AttrSetId with_switch(Module *m, AttrSetId set, const char *name, bool is_on_in_module) {
    const Attr *own = attr_set_find_string(m, set, name);
    if (has_text(m, own, "false"))
        return without_string(m, set, name);
    bool is_on = own ? has_text(m, own, "true") : is_on_in_module;
    return is_on ? with_string(m, set, name, "") : set;
}

static void protect_function(Module *m, Global *function, const bool *is_on) {
    AttrSetId set = with_signing(m, global_attrs(m, function), is_on);
    for (size_t i = 0; i < SWITCH_COUNT; i++)
        set = with_switch(m, set, flag_names[i], is_on[i]);
    if (set.id != global_attrs(m, function).id)
        function->attrs = attr_list_with_function(m, function->attrs, set);
}

static void mark_as_copied(Module *m, NamedMetadata *list, const char *name) {
    for (uint32_t i = 0; i < list->nodes.count; i++) {
        const Node *flag = value_node(m, list->nodes.items[i]);
        Value parts[] = {constant_integer(m, I32, BEHAVIOUR_MIN), node_operand(m, flag, 1),
                         constant_integer(m, I32, ALREADY_COPIED)};
        if (text_is(md_text(m, parts[1]), name))
            list->nodes.items[i] = node_intern(m, MD_TUPLE, parts, COUNT_OF(parts), flag->loc);
    }
}

void upgrade_branch_protection(Module *m) {
    NamedMetadata *list = named_metadata_find(m, TEXT("llvm.module.flags"));
    if (!list || !triple_is_arm_or_aarch64(&m->target))
        return;
    bool is_on[FLAG_COUNT];
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        Value value = module_flag(m, flag_names[i]);
        uint64_t setting = constant_is_integer(m, value) ? constant_unsigned(m, value) : 0;
        if (setting == ALREADY_COPIED)
            return;
        /* How to sign matters only if there is signing. */
        is_on[i] = setting == ON && (i <= SIGNS || is_on[SIGNS]);
    }
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (m->globals.items[i].blocks.count)
            protect_function(m, &m->globals.items[i], is_on);
    for (size_t i = 0; i < FLAG_COUNT; i++)
        if (is_on[i])
            mark_as_copied(m, list, flag_names[i]);
}

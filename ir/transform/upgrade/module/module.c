/* What LLVM changes in a module as it reads it: older shapes of TBAA tags, module flags and section
 * names, and the order of attachments. */
#include "ir/target/target.h"
#include "ir/transform/upgrade/upgrade.h"

static Value tuple(Module *m, const Value *operands, uint32_t count, Loc loc) {
    return node_intern(m, MD_TUPLE, operands, count, loc);
}

#define TUPLE(m, loc, ...) tuple(m, (Value[]){__VA_ARGS__}, COUNT_OF(((Value[]){__VA_ARGS__})), loc)

enum { NAME, PARENT, IS_IMMUTABLE, FULL_SIZE }; /* the operands of a scalar type of TBAA */

static bool is_old_tbaa(const Module *m, const Attachment *attachment) {
    const Node *tag =
        attachment->kind == ATTACH_TBAA ? md_node_of(m, attachment->node, MD_TUPLE) : NULL;
    return tag && tbaa_tag_is_scalar(m, tag);
}

/* A tag that is a scalar type becomes an access to that type at offset 0. */
static Value upgrade_tbaa_tag(Module *m, Value tag) {
    Node node = *value_node(m, tag);
    Value zero = constant_zero(m, I64);
    if (node.operands.count != FULL_SIZE)
        return TUPLE(m, node.loc, tag, tag, zero);
    Value type = TUPLE(m, node.loc, node_operand(m, &node, NAME), node_operand(m, &node, PARENT));
    return TUPLE(m, node.loc, type, type, zero, node_operand(m, &node, IS_IMMUTABLE));
}

/* Only an instruction's is upgraded, but the attachments alone are much faster to look through. */
static void upgrade_tbaa(Module *m) {
    bool has_old = false;
    for (uint32_t i = 0; i < m->attachments.count && !has_old; i++)
        has_old = is_old_tbaa(m, &m->attachments.items[i]);
    for (uint32_t at = 1; has_old && at < m->insts.count; at++)
        FOR_SPAN (slot, m->insts.items[at].attachments)
            if (is_old_tbaa(m, &m->attachments.items[slot]))
                m->attachments.items[slot].node =
                    upgrade_tbaa_tag(m, m->attachments.items[slot].node);
}

static Text without_spaces(Buffer *out, Text text, bool only_around_commas) {
    for (Text rest = text; rest.bytes;) {
        buffer_add_text(out, text_trim(text_split(&rest, only_around_commas ? ',' : ' ')));
        buffer_add(out, only_around_commas && rest.bytes ? "," : "");
    }
    return buffer_text(out);
}

/* 0 if it stays. */
static int64_t upgraded_behaviour(unsigned release, Text key, uint64_t behaviour) {
    if (text_is(key, "PIC Level") && (behaviour == BEHAVIOUR_ERROR || behaviour == BEHAVIOUR_MAX))
        return release_has(release, FEATURE_LEAST_PIC_LEVEL) ? BEHAVIOUR_MIN : BEHAVIOUR_MAX;
    if (behaviour == BEHAVIOUR_ERROR && release_has(release, FEATURE_MIN_BEHAVIOUR) &&
        (text_is(key, "branch-target-enforcement") || text_starts_with(key, "sign-return-address")))
        return BEHAVIOUR_MIN;
    return behaviour == BEHAVIOUR_ERROR && text_is(key, "PIE Level") ? BEHAVIOUR_MAX : 0;
}

/* The bytes of an old "Objective-C Garbage Collection" flag, by the bit at which each starts. */
enum { SWIFT_ABI_SHIFT = 8, SWIFT_MINOR_SHIFT = 16, SWIFT_MAJOR_SHIFT = 24 };

/* `collection` gets the old value of that flag. */
static Value upgrade_flag(Module *m, Value flag, uint32_t *collection) {
    Node node = *value_node(m, flag);
    if (node.kind != MD_TUPLE || node.operands.count != MODULE_FLAG_SIZE)
        return flag;
    Value behaviour = node_operand(m, &node, MODULE_FLAG_BEHAVIOUR),
          name = node_operand(m, &node, MODULE_FLAG_KEY),
          value = node_operand(m, &node, MODULE_FLAG_VALUE);
    Text key = md_text(m, name);
    int64_t upgraded = constant_is_integer(m, behaviour)
                           ? upgraded_behaviour(m->release, key, constant_unsigned(m, behaviour))
                           : 0;
    if (upgraded) {
        behaviour = constant_integer(m, I32, upgraded);
    } else if (text_is(key, "amdgpu_code_object_version") &&
               release_has(m->release, FEATURE_AMDHSA_VERSION_FLAG)) {
        name = md_string(m, TEXT("amdhsa_code_object_version"));
    } else if (text_is(key, "float-abi") && flag_gives_long_double(m, value) &&
               release_has(m->release, FEATURE_LONG_DOUBLE_FLAG)) {
        name = md_string(m, TEXT("long-double-type"));
        value = md_string(m, text_of(long_double_type_of_abi(md_text(m, value))));
    } else if (text_is(key, "Objective-C Image Info Section") &&
               text_contains(md_text(m, value), " ")) {
        Buffer room = {0};
        value = md_string(m, without_spaces(&room, md_text(m, value), false));
        buffer_free(&room);
    } else if (text_is(key, "Objective-C Garbage Collection") && constant_is_integer(m, value) &&
               value_type(m, value).id != ID_I8 &&
               release_has(m->release, FEATURE_SWIFT_VERSION_FLAGS)) {
        *collection = (uint32_t)constant_unsigned(m, value);
        behaviour = constant_integer(m, I32, BEHAVIOUR_ERROR);
        value = constant_integer(m, I8, constant_signed(m, value));
    } else {
        return flag;
    }
    return TUPLE(m, node.loc, behaviour, name, value);
}

static void add_flag(Module *m, NamedMetadata *flags, FlagBehaviour behaviour, const char *key,
                     Value value) {
    Value flag = TUPLE(m, flags->loc, constant_integer(m, I32, behaviour),
                       md_string(m, text_of(key)), value);
    vector_push(&flags->nodes, flag);
}

static void upgrade_flags(Module *m, NamedMetadata *flags) {
    uint32_t collection = 0;
    for (uint32_t i = 0; i < flags->nodes.count; i++)
        flags->nodes.items[i] = upgrade_flag(m, flags->nodes.items[i], &collection);
    if (module_flag(m, "Objective-C Image Info Version").id &&
        !module_flag(m, "Objective-C Class Properties").id)
        add_flag(m, flags, BEHAVIOUR_OVERRIDE, "Objective-C Class Properties",
                 constant_zero(m, I32));
    if (collection >> SWIFT_ABI_SHIFT) {
        add_flag(m, flags, BEHAVIOUR_ERROR, "Swift ABI Version",
                 constant_integer(m, I32, (uint8_t)(collection >> SWIFT_ABI_SHIFT)));
        add_flag(m, flags, BEHAVIOUR_ERROR, "Swift Major Version",
                 constant_integer(m, I8, collection >> SWIFT_MAJOR_SHIFT));
        add_flag(m, flags, BEHAVIOUR_ERROR, "Swift Minor Version",
                 constant_integer(m, I8, collection >> SWIFT_MINOR_SHIFT));
    }
}

enum { CFI_NAME, CFI_LINKAGE, CFI_GUID }; /* the operands of an entry of !cfi.functions */

static bool is_cfi_entry(const Module *m, Value entry) {
    const Node *node = md_node_of(m, entry, MD_TUPLE);
    return node && node->operands.count >= CFI_GUID &&
           value_kind(node_operand(m, node, CFI_NAME)) == VALUE_STRING;
}

static Value add_cfi_guid(Module *m, Value entry) {
    if (!is_cfi_entry(m, entry))
        return entry;
    Node node = *value_node(m, entry);
    Value name = node_operand(m, &node, CFI_NAME);
    Value guid = constant_integer(m, I64, (int64_t)guid_of_symbol(md_text(m, name)));
    ValueVector operands = {0};
    for (uint32_t i = 0; i < node.operands.count; i++) {
        vector_push(&operands, node_operand(m, &node, i));
        if (i == CFI_LINKAGE)
            vector_push(&operands, guid);
    }
    Value upgraded = tuple(m, operands.items, operands.count, node.loc);
    vector_free(&operands);
    return upgraded;
}

/* LLVM looks only at the first entry of the list. If that cannot get a GUID, the others get none,
 * or else each reading would give them one more. */
static void upgrade_cfi_functions(Module *m) {
    NamedMetadata *list = named_metadata_find(m, TEXT("cfi.functions"));
    if (!list || !list->nodes.count)
        return;
    Value guid = node_operand(m, value_node(m, list->nodes.items[0]), CFI_GUID);
    if ((constant_is_integer(m, guid) && value_type(m, guid).id == ID_I64) ||
        !is_cfi_entry(m, list->nodes.items[0]))
        return;
    for (uint32_t i = 0; i < list->nodes.count; i++)
        list->nodes.items[i] = add_cfi_guid(m, list->nodes.items[i]);
}

static void upgrade_section(Module *m, Global *variable) {
    Text section = string_get(m, variable->section);
    if (variable->kind == GLOBAL_VARIABLE && text_starts_with(section, "__DATA, __objc_catlist")) {
        Buffer room = {0};
        variable->section = string_intern_copy(m, without_spaces(&room, section, true));
        buffer_free(&room);
    }
}

void upgrade_target_settings(Module *m) {
    NamedMetadata *flags = named_metadata_find(m, TEXT("llvm.module.flags"));
    if (flags)
        upgrade_flags(m, flags);
    if (release_has(m->release, FEATURE_NVVM_LAUNCH_ATTRIBUTES))
        upgrade_nvvm_annotations(m);
    if (release_has(m->release, FEATURE_COPIED_BRANCH_PROTECTION))
        upgrade_branch_protection(m);
}

void upgrade_module(Module *m) {
    if (release_has(m->release, FEATURE_SCALAR_TBAA_TAG))
        upgrade_tbaa(m);
    upgrade_target_settings(m);
    if (release_has(m->release, FEATURE_INFERRED_INBOUNDS))
        infer_inbounds(m);
    for (uint32_t i = 1; i < m->globals.count; i++)
        upgrade_section(m, &m->globals.items[i]);
    if (release_has(m->release, FEATURE_DROPS_FOREIGN_RETAINED_TYPES))
        drop_foreign_retained_types(m);
    if (release_has(m->release, FEATURE_CFI_FUNCTION_GUID))
        upgrade_cfi_functions(m);
    attachments_order_for(m, m->release);
}

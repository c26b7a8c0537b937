/* Older shapes of TBAA tags, module flags and section names. */
#include "parser/upgrade/upgrade.h"

static Value tuple(Module *m, const Value *operands, uint32_t count, Loc loc) {
    return node_intern(m, MD_TUPLE, operands, count, loc);
}

static Value string_value(Module *m, Text text) {
    return value_make(VALUE_STRING, string_intern_copy(m, text).id);
}

/* A tag that is a scalar type becomes an access to that type at offset 0. */
static Value upgrade_tbaa(Module *m, Value tag) {
    Node node = *value_node(m, tag);
    if (node.kind != MD_TUPLE || !node.operands.count ||
        (node.operands.count >= 3 && value_node(m, node_operand(m, &node, 0))))
        return tag;
    Value zero = constant_zero(m, I64);
    if (node.operands.count != 3)
        return tuple(m, (Value[]){tag, tag, zero}, 3, node.loc);
    Value type =
        tuple(m, (Value[]){node_operand(m, &node, 0), node_operand(m, &node, 1)}, 2, node.loc);
    return tuple(m, (Value[]){type, type, zero, node_operand(m, &node, 2)}, 4, node.loc);
}

static Text without_spaces(Buffer *out, Text text, bool only_around_commas) {
    for (Text rest = text; rest.bytes;) {
        buffer_add_text(out, text_trim(text_split(&rest, only_around_commas ? ',' : ' ')));
        buffer_add(out, only_around_commas && rest.bytes ? "," : "");
    }
    return buffer_text(out);
}

enum { BEHAVIOR_ERROR = 1, BEHAVIOR_OVERRIDE = 4, BEHAVIOR_MAX = 7, BEHAVIOR_MIN = 8 };

static int64_t upgraded_behavior(Text key, uint64_t behavior) {
    if (text_is(key, "PIC Level") && (behavior == BEHAVIOR_ERROR || behavior == BEHAVIOR_MAX))
        return BEHAVIOR_MIN;
    if (behavior == BEHAVIOR_ERROR &&
        (text_is(key, "branch-target-enforcement") || text_starts_with(key, "sign-return-address")))
        return BEHAVIOR_MIN;
    return behavior == BEHAVIOR_ERROR && text_is(key, "PIE Level") ? BEHAVIOR_MAX : 0;
}

/* `swift` gets the versions that an old garbage collection flag held in its upper bytes. */
static Value upgrade_flag(Module *m, Value flag, uint64_t *swift) {
    Node node = *value_node(m, flag);
    if (node.kind != MD_TUPLE || node.operands.count != 3)
        return flag;
    Value parts[] = {node_operand(m, &node, 0), node_operand(m, &node, 1),
                     node_operand(m, &node, 2)};
    Text key = md_text(m, parts[1]);
    int64_t behavior = constant_is_integer(m, parts[0])
                           ? upgraded_behavior(key, constant_unsigned(m, parts[0]))
                           : 0;
    if (behavior) {
        parts[0] = constant_integer(m, I32, behavior);
    } else if (text_is(key, "amdgpu_code_object_version")) {
        parts[1] = string_value(m, TEXT("amdhsa_code_object_version"));
    } else if (text_is(key, "Objective-C Image Info Section") &&
               text_contains(md_text(m, parts[2]), " ")) {
        Buffer room = {0};
        parts[2] = string_value(m, without_spaces(&room, md_text(m, parts[2]), false));
        buffer_free(&room);
    } else if (text_is(key, "Objective-C Garbage Collection") && constant_is_integer(m, parts[2]) &&
               value_type(m, parts[2]).id != ID_I8) {
        *swift = (uint32_t)constant_unsigned(m, parts[2]) >> 8;
        parts[0] = constant_integer(m, I32, BEHAVIOR_ERROR);
        parts[2] = constant_integer(m, I8, constant_signed(m, parts[2]));
    } else {
        return flag;
    }
    return tuple(m, parts, 3, node.loc);
}

static void add_flag(Module *m, NamedMetadata *flags, int64_t behavior, const char *key,
                     Value value) {
    Value parts[] = {constant_integer(m, I32, behavior), string_value(m, text_of(key)), value};
    vector_push(&flags->nodes, tuple(m, parts, 3, flags->loc));
}

static void upgrade_flags(Module *m, NamedMetadata *flags) {
    uint64_t swift = 0;
    for (uint32_t i = 0; i < flags->nodes.count; i++)
        flags->nodes.items[i] = upgrade_flag(m, flags->nodes.items[i], &swift);
    if (module_flag(m, "Objective-C Image Info Version").id &&
        !module_flag(m, "Objective-C Class Properties").id)
        add_flag(m, flags, BEHAVIOR_OVERRIDE, "Objective-C Class Properties",
                 constant_zero(m, I32));
    if (swift) {
        add_flag(m, flags, BEHAVIOR_ERROR, "Swift ABI Version",
                 constant_integer(m, I32, (uint8_t)swift));
        add_flag(m, flags, BEHAVIOR_ERROR, "Swift Major Version",
                 constant_integer(m, I8, (int64_t)(swift >> 16)));
        add_flag(m, flags, BEHAVIOR_ERROR, "Swift Minor Version",
                 constant_integer(m, I8, (int64_t)(swift >> 8)));
    }
}

static void upgrade_section(Module *m, Global *variable) {
    Text section = string_get(m, variable->section);
    if (variable->kind == GLOBAL_VARIABLE && text_starts_with(section, "__DATA, __objc_catlist")) {
        Buffer room = {0};
        variable->section = string_intern_copy(m, without_spaces(&room, section, true));
        buffer_free(&room);
    }
}

void upgrade_module(Module *m) {
    if (string_find(m, TEXT("tbaa")).id)
        for (uint32_t at = 1; at < m->insts.count; at++)
            FOR_SPAN (slot, m->insts.items[at].attachments)
                if (m->attachments.items[slot].kind == ATTACH_TBAA)
                    m->attachments.items[slot].node =
                        upgrade_tbaa(m, m->attachments.items[slot].node);
    NamedMetadata *flags = named_metadata_find(m, TEXT("llvm.module.flags"));
    if (flags)
        upgrade_flags(m, flags);
    for (uint32_t i = 1; i < m->globals.count; i++)
        upgrade_section(m, &m->globals.items[i]);
    upgrade_nvvm_annotations(m);
    upgrade_branch_protection(m);
}

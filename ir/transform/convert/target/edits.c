/* Small edits of string attributes, module flags and the triple. */
#include "ir/transform/convert/target/target.h"

Text function_string(const Module *m, const Global *function, const char *key) {
    const Attr *attr = attr_set_find_string(m, global_attrs(m, function), key);
    return attr ? string_get(m, attr->text) : TEXT("");
}

void function_add_string(Module *m, Global *function, const char *key, Text value) {
    AttrSetId set = attr_set_add(m, global_attrs(m, function), attr_from_strings(m, key, value));
    function->attrs = attr_list_with_function(m, function->attrs, set);
}

AttrSetId attr_set_with_string(Module *m, AttrSetId set, const char *key, Text value) {
    Attr attr = attr_from_strings(m, key, value);
    return value.size ? attr_set_add(m, set, attr) : attr_set_remove(m, set, attr);
}

void feature_list_add(Buffer *list, Text feature) {
    if (list->size)
        buffer_add_char(list, ',');
    buffer_add_text(list, feature);
}

AttrSetId attr_set_with_feature(Module *m, AttrSetId set, const char *feature) {
    const Attr *old = attr_set_find_string(m, set, "target-features");
    Buffer list = {0};
    if (old)
        buffer_add_text(&list, string_get(m, old->text));
    feature_list_add(&list, text_of(feature));
    set = attr_set_with_string(m, set, "target-features", buffer_text(&list));
    buffer_free(&list);
    return set;
}

static bool flag_has_key(const Module *m, Value flag, const char *key) {
    return text_is(md_text(m, node_operand(m, value_node(m, flag), MODULE_FLAG_KEY)), key);
}

Loc module_flag_loc(const Module *m, const char *key) {
    const NamedMetadata *flags = named_metadata_find(m, TEXT("llvm.module.flags"));
    for (uint32_t i = 0; flags && i < flags->nodes.count; i++)
        if (flag_has_key(m, flags->nodes.items[i], key))
            return value_node(m, flags->nodes.items[i])->loc;
    return m->triple_loc;
}

void module_flag_set(Module *m, const char *key, Value value, Loc loc) {
    if (module_flag(m, key).id) {
        module_flag_change(m, key, key, value);
        return;
    }
    Value parts[] = {constant_integer(m, I32, BEHAVIOUR_ERROR), md_string(m, text_of(key)), value};
    Value flag = node_intern(m, MD_TUPLE, parts, COUNT_OF(parts), loc);
    NamedMetadata *flags =
        named_metadata_intern(m, string_intern(m, TEXT("llvm.module.flags")), loc);
    vector_push(&flags->nodes, flag);
}

void module_flag_remove(Module *m, const char *key) {
    NamedMetadata *flags = named_metadata_find(m, TEXT("llvm.module.flags"));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < flags->nodes.count; i++)
        if (!flag_has_key(m, flags->nodes.items[i], key))
            flags->nodes.items[kept++] = flags->nodes.items[i];
    flags->nodes.count = kept;
}

void module_set_triple(Module *m, Text triple) {
    m->triple = string_intern_copy(m, triple);
    m->target = triple_parse(string_get(m, m->triple), RELEASE_NEWEST);
}

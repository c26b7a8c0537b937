/* A module's life, its strings, and what its values are called. */
#include "ir/module.h"

Module *module_create(const Source *source, unsigned release, ReleaseOrigin origin) {
    Module *m = memory_zeroed(1, sizeof *m);
    m->source = source;
    m->release = release;
    m->release_origin = origin;
    m->has_typed_pointers = !release_has(release, FEATURE_OPAQUE_POINTERS);
    vector_push(&m->strings, TEXT(""));
    vector_extend(&m->constants, 1);
    vector_extend(&m->attr_sets, 1);
    vector_extend(&m->attr_lists, 1);
    vector_extend(&m->globals, 1);
    vector_extend(&m->comdats, 1);
    vector_extend(&m->arguments, 1);
    vector_extend(&m->blocks, 1);
    vector_extend(&m->insts, 1);
    vector_extend(&m->calls, 1);
    vector_extend(&m->nodes, 1);
    /* So that even an empty span has an address. */
    vector_reserve(&m->type_members, 1);
    vector_reserve(&m->constant_operands, 1);
    vector_reserve(&m->attrs, 1);
    vector_reserve(&m->param_attrs, 1);
    vector_reserve(&m->written_effects, 1);
    vector_reserve(&m->operands, 1);
    vector_reserve(&m->operand_locs, 1);
    vector_reserve(&m->node_operands, 1);
    vector_reserve(&m->attachments, 1);
    types_initialize(m);
    data_layout_parse(m, TEXT(""), 0, NULL);
    return m;
}

void module_free(Module *m) {
    if (!m)
        return;
    for (uint32_t i = 0; i < m->assembly.count; i++)
        buffer_free(&m->assembly.items[i].code);
    for (uint32_t i = 0; i < m->owned_strings.count; i++)
        free(m->owned_strings.items[i]);
    for (uint32_t i = 0; i < m->named_metadata.count; i++)
        vector_free(&m->named_metadata.items[i].nodes);
    void *arrays[] = {
        m->assembly.items,        m->strings.items,
        m->owned_strings.items,   m->types.items,
        m->type_members.items,    m->member_offsets.items,
        m->constants.items,       m->constant_operands.items,
        m->limbs.items,           m->attrs.items,
        m->attr_sets.items,       m->attr_lists.items,
        m->param_attrs.items,     m->attr_groups.items,
        m->written_effects.items, m->globals.items,
        m->global_order.items,    m->global_by_name.items,
        m->comdats.items,         m->arguments.items,
        m->blocks.items,          m->insts.items,
        m->operands.items,        m->operand_locs.items,
        m->calls.items,           m->bundles.items,
        m->use_list_orders.items, m->use_list_indexes.items,
        m->nodes.items,           m->node_operands.items,
        m->attachments.items,     m->custom_kinds.items,
        m->named_metadata.items,  m->summary.items,
        m->summary_items.items,   m->string_index.slots,
        m->type_index.slots,      m->constant_index.slots,
        m->attr_set_index.slots,  m->attr_list_index.slots,
        m->node_index.slots,
    };
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    map_free(&m->kind_by_name);
    map_free(&m->invoke_by_pad);
    map_free(&m->named_metadata_by_name);
    map_free(&m->attr_set_edits);
    data_layout_free(&m->layout);
    free(m);
}

static StrId string_look_up(const Module *m, Text text, HashProbe *probe) {
    for (uint32_t id; (id = hash_next(probe));)
        if (text_equal(m->strings.items[id], text))
            return (StrId){id};
    return (StrId){0};
}

StrId string_intern_hashed(Module *m, Text text, uint32_t hash) {
    HashProbe probe = hash_probe(&m->string_index, hash);
    StrId found = string_look_up(m, text, &probe);
    if (found.id || !text.size)
        return found;
    hash_insert(&m->string_index, &probe, m->strings.count);
    vector_push(&m->strings, text);
    return (StrId){m->strings.count - 1};
}

StrId string_intern(Module *m, Text text) {
    return string_intern_hashed(m, text, hash_bytes(text.bytes, text.size, 0));
}

/* A look-up waits for memory three times: for the slot, the string's record and its bytes. Here
 * each step is taken for all strings before the next, so that their waits overlap. */
void strings_prefetch(const Module *m, const uint32_t *hashes, uint32_t count) {
    enum { FEW_ENOUGH_FOR_THE_CACHE = 2048, MOST_BYTES = 256 };
    const HashIndex *index = &m->string_index;
    if (index->count <= FEW_ENOUGH_FOR_THE_CACHE)
        return;
    for (uint32_t i = 0; i < count; i++)
        hash_prefetch(index, hashes[i]);
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(&m->strings.items[hash_likely_id(index, hashes[i])]);
    for (uint32_t i = 0; i < count; i++) {
        Text text = m->strings.items[hash_likely_id(index, hashes[i])];
        memory_prefetch(text.bytes, text.size < MOST_BYTES ? text.size : MOST_BYTES);
    }
}

StrId string_find(const Module *m, Text text) {
    HashProbe probe = hash_probe(&m->string_index, hash_bytes(text.bytes, text.size, 0));
    return string_look_up(m, text, &probe);
}

StrId string_intern_copy(Module *m, Text text) {
    StrId found = string_find(m, text);
    if (found.id || !text.size)
        return found;
    char *copy = memcpy(memory_allocate(text.size, 1), text.bytes, text.size);
    vector_push(&m->owned_strings, copy);
    return string_intern(m, (Text){copy, text.size});
}

Loc value_loc(const Module *m, Value value) {
    uint32_t index = value_index(value);
    switch (value_kind(value)) {
    case VALUE_GLOBAL:
        return m->globals.items[index].loc;
    case VALUE_ARGUMENT:
        return m->arguments.items[index].loc;
    case VALUE_INST:
        return m->insts.items[index].loc;
    case VALUE_BLOCK:
        return m->blocks.items[index].loc;
    case VALUE_NODE:
        return m->nodes.items[index].loc;
    default:
        return 0;
    }
}

Name value_name(const Module *m, Value value) {
    uint32_t index = value_index(value);
    switch (value_kind(value)) {
    case VALUE_GLOBAL:
        return m->globals.items[index].name;
    case VALUE_ARGUMENT:
        return m->arguments.items[index].name;
    case VALUE_INST:
        return m->insts.items[index].name;
    case VALUE_BLOCK:
        return m->blocks.items[index].name;
    default:
        return (Name){0};
    }
}

Value global_find(const Module *m, Text name) {
    StrId string = string_find(m, name);
    return string.id < m->global_by_name.count ? m->global_by_name.items[string.id] : NO_VALUE;
}

void global_rename(Module *m, Value global, StrId name) {
    Global *record = &m->globals.items[value_index(global)];
    StrId old = name_string(record->name);
    if (old.id < m->global_by_name.count && m->global_by_name.items[old.id].id == global.id)
        m->global_by_name.items[old.id] = NO_VALUE;
    record->name = name_from_string(name);
    if (name.id) {
        vector_extend(&m->global_by_name, name.id + 1);
        m->global_by_name.items[name.id] = global;
    }
}

int value_compare_locs(const void *a, const void *b, void *module) {
    Loc left = value_loc(module, *(const Value *)a), right = value_loc(module, *(const Value *)b);
    return COMPARE(left, right);
}

/* Makes the padded types, and their constants. */
#include "ir/transform/convert/layout/padded_types.h"

#include "ir/numbers/bigint.h"

#include <limits.h>

PaddedTypes padded_types_start(Module *m) {
    PaddedTypes p = {.m = m};
    types_measure_all(m);
    for (TypeId id = {0}; id.id < m->types.count; id.id++) {
        const Type *type = type_get(m, id);
        bool is_fixed = (type->traits & (TRAIT_SIZED | TRAIT_HOLDS_SCALABLE)) == TRAIT_SIZED;
        vector_push(&p.old,
                    (OldType){type_alloc_size(m, id), type->abi_align, type->preferred_align,
                              is_fixed, is_fixed ? NO_TYPE : id, p.members.count});
        for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->members.count; i++)
            vector_push(&p.members, (PaddedMember){type_member_offset(m, id, i), i});
    }
    return p;
}

void padded_types_free(PaddedTypes *p) {
    vector_free(&p->old);
    vector_free(&p->members);
    map_free(&p->struct_names);
}

static bool struct_stays(const PaddedTypes *p, TypeId id) {
    const Module *m = p->m;
    const Type *type = type_get(m, id);
    for (uint32_t i = 0; i < type->members.count; i++) {
        TypeId member = type_member(m, type, i);
        if (p->old.items[member.id].padded.id != member.id ||
            type_member_offset(m, id, i) != padded_member(p, id, i).offset)
            return false;
    }
    return type_alloc_size(m, id) == p->old.items[id.id].size;
}

static Name padded_name(PaddedTypes *p, Name old) {
    Module *m = p->m;
    if (!p->struct_names.entries.count)
        for (uint32_t i = 0; i < m->types.count; i++)
            *map_at(&p->struct_names, name_string(m->types.items[i].name).id) = true;
    Buffer text = {0};
    buffer_add_text(&text, name_text(m, old));
    do
        buffer_add(&text, ".padded");
    while (map_get(&p->struct_names, string_intern_copy(m, buffer_text(&text)).id));
    StrId name = string_find(m, buffer_text(&text));
    *map_at(&p->struct_names, name.id) = true;
    buffer_free(&text);
    return name_from_string(name);
}

static TypeId pad_struct(PaddedTypes *p, TypeId id) {
    Module *m = p->m;
    Type type = *type_get(m, id);
    TypeVector members = {0};
    uint64_t end = 0;
    for (uint32_t i = 0; i < type.members.count; i++) {
        PaddedMember *moved = &p->members.items[p->old.items[id.id].first_member + i];
        const OldType *member = &p->old.items[type_member(m, &type, i).id];
        if (moved->offset > end)
            vector_push(&members, type_array(m, I8, moved->offset - end));
        moved->index = members.count;
        vector_push(&members, member->padded);
        end = moved->offset + member->size;
    }
    if (p->old.items[id.id].size > end)
        vector_push(&members, type_array(m, I8, p->old.items[id.id].size - end));
    TypeId padded;
    if (type.flags & TYPE_NAMED) {
        padded = type_named_struct(
            m, name_string(type.name).id ? padded_name(p, type.name) : type.name, type.loc);
        type_set_body(m, padded, members.items, members.count, true);
    } else {
        padded = type_struct(m, members.items, members.count, true);
    }
    vector_free(&members);
    return padded;
}

/* Its parts have been done. */
static TypeId pad(PaddedTypes *p, TypeId id) {
    Module *m = p->m;
    Type type = *type_get(m, id);
    uint64_t size = p->old.items[id.id].size;
    if (type.kind == TYPE_STRUCT)
        return struct_stays(p, id) ? id : pad_struct(p, id);
    if (type.kind == TYPE_ARRAY)
        return type_array(m, p->old.items[type.element.id].padded, type.count);
    if (size == type_alloc_size(m, id))
        return id;
    uint64_t lane_size = type.kind == TYPE_VECTOR ? type_alloc_size(m, type.element) : 0;
    bool has_whole_lanes = lane_size && type.size_bits == CHAR_BIT * lane_size * type.count;
    return has_whole_lanes && size % lane_size == 0 ? type_array(m, type.element, size / lane_size)
                                                    : type_array(m, I8, size);
}

TypeId padded_type(PaddedTypes *p, TypeId type) {
    if (!type.id || type.id >= p->old.count)
        return type;
    VECTOR(Span) path = {0}; /* a type, and its next part */
    if (!p->old.items[type.id].padded.id)
        vector_push(&path, (Span){type.id, 0});
    while (path.count) {
        TypeId whole = {vector_last(&path).first};
        TypeId part = type_part(p->m, whole, vector_last(&path).count++);
        if (!part.id) {
            p->old.items[whole.id].padded = pad(p, whole);
            path.count--;
        } else if (!p->old.items[part.id].padded.id) {
            vector_push(&path, (Span){part.id, 0});
        }
    }
    vector_free(&path);
    return p->old.items[type.id].padded;
}

static Value bytes_of_integer(Module *m, Value integer, TypeId bytes) {
    uint64_t width = type_get(m, value_type(m, integer))->count, size = type_get(m, bytes)->count;
    uint64_t stored = (width + CHAR_BIT - 1) / CHAR_BIT;
    char *text = memory_zeroed(size, 1);
    mpz_t number;
    mpz_init(number);
    bigint_from_constant(m, integer, number);
    for (uint64_t bit = 0; bit < width; bit++) {
        uint64_t byte = m->layout.is_big_endian ? stored - 1 - bit / CHAR_BIT : bit / CHAR_BIT;
        text[byte] = (char)(text[byte] | mpz_tstbit(number, (mp_bitcnt_t)bit) << bit % CHAR_BIT);
    }
    mpz_clear(number);
    Value constant = constant_bytes(m, bytes, string_intern_copy(m, (Text){text, size}));
    free(text);
    return constant;
}

/* The recursion follows the brackets of the text, which are limited. */
static Value pad_members(PaddedTypes *p, Value whole, TypeId padded) {
    Module *m = p->m;
    TypeId id = value_type(m, whole);
    bool is_struct = type_kind(m, id) == TYPE_STRUCT, is_complete = true;
    uint64_t count = is_struct ? type_get(m, id)->members.count : type_get(m, id)->count;
    ValueVector members = {0};
    for (TypeId member; (member = type_member_at(m, padded, members.count)).id;)
        vector_push(&members, constant_zero(m, member));
    for (uint32_t i = 0; is_complete && i < count; i++) {
        Value member = padded_constant(p, constant_element(m, whole, i));
        members.items[is_struct ? padded_member(p, id, i).index : i] = member;
        is_complete = member.id;
    }
    whole = is_complete ? constant_aggregate(m, padded, members.items, members.count) : NO_VALUE;
    vector_free(&members);
    return whole;
}

Value padded_constant(PaddedTypes *p, Value constant) {
    Module *m = p->m;
    TypeId type = value_type(m, constant), padded = padded_type(p, type);
    if (type.id == padded.id)
        return constant;
    if (constant_is_zero(m, constant))
        return constant_zero(m, padded);
    if (constant_is_undefined(m, constant))
        return constant_simple(m, value_constant(m, constant)->kind, padded);
    if (constant_is_integer(m, constant))
        return bytes_of_integer(m, constant, padded);
    bool keeps_lanes = type_kind(m, type) == TYPE_VECTOR &&
                       type_get(m, type)->element.id == type_get(m, padded)->element.id;
    return type_is_aggregate(m, type) || keeps_lanes ? pad_members(p, constant, padded) : NO_VALUE;
}

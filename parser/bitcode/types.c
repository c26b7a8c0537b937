/* The type table. Only a named struct may be used before its record. */
#include "parser/bitcode/reader.h"

static TypeId take_part(Reader *r) {
    uint64_t id = take(r);
    if (id < r->types.count)
        return r->types.items[id];
    uint32_t *forward = map_at(&r->forward_structs, id);
    if (!*forward)
        *forward = type_named_struct(r->m, (Name){0}, here(r)).id;
    return (TypeId){*forward};
}

static TypeId take_part_as(Reader *r, TypeRole role) {
    TypeId type = take_part(r);
    require_valid(r, validate_type_role(&r->validator, (TypeAt){type, here(r)}, role));
    return type;
}

static void take_members(Reader *r, TypeRole role) {
    while (operands_left(r)) {
        TypeId member = take_part_as(r, role);
        vector_push(&r->members, member);
    }
}

static StrId take_next_name(Reader *r) {
    StrId name = r->next_name;
    r->next_name = (StrId){0};
    return name;
}

static TypeId read_named_struct(Reader *r) {
    bool is_packed = take(r);
    if (r->code == BC_TYPES_NAMED_STRUCT)
        take_members(r, ROLE_MEMBER);
    TypeId type = {map_get(&r->forward_structs, r->types.count)};
    if (!type.id)
        type = type_named_struct(r->m, (Name){0}, here(r));
    r->m->types.items[type.id].name = claim_name(r, take_next_name(r), SCOPE_OF_STRUCTS);
    if (r->code == BC_TYPES_NAMED_STRUCT)
        type_set_body(r->m, type, r->members.items, r->members.count, is_packed);
    return type;
}

/* Where a release has both kinds, the first pointer decides. */
static TypeId read_pointer(Reader *r) {
    Module *m = r->m;
    bool is_typed = r->code == BC_TYPES_TYPED_POINTER;
    if (!r->has_pointer_kind && release_has(m->release, FEATURE_OPAQUE_POINTERS))
        m->has_typed_pointers = is_typed && release_has(m->release, FEATURE_TYPED_POINTERS);
    r->has_pointer_kind = true;
    if (is_typed) {
        TypeId pointee = take_part(r);
        return type_pointer_to(m, pointee, operands_left(r) ? take_address_space(r) : 0);
    }
    if (m->has_typed_pointers &&
        !(r->info->names_release && release_has(m->release, FEATURE_MIXED_POINTERS)))
        reader_refuse(r, feature_releases(FEATURE_OPAQUE_POINTERS), "'ptr' beside typed pointers");
    return type_pointer(m, take_address_space(r));
}

static TypeId read_target_type(Reader *r) {
    uint32_t types = take_below(r, r->operands.count, "the number of parameters");
    while (operands_left(r)) {
        TypeId member = r->members.count < types
                            ? take_part(r)
                            : (TypeId){take_below(r, UINT32_MAX + UINT64_C(1), "a parameter")};
        vector_push(&r->members, member);
    }
    TypeId type =
        type_target(r->m, take_next_name(r), r->members.items, types, r->members.count - types);
    require_valid(r, validate_target_type(&r->validator, (TypeAt){type, here(r)}));
    return type;
}

static TypeId read_type(Reader *r) {
    Module *m = r->m;
    const Validator *v = &r->validator;
    switch (r->code) {
    case BC_TYPES_INTEGER:
        return take_integer_type(r);
    case BC_TYPES_BYTE: {
        uint64_t bits = take(r);
        require_valid(r, validate_width(v, TYPE_BYTE, bits, here(r)));
        return type_byte(m, (uint32_t)bits);
    }
    case BC_TYPES_POINTER:
    case BC_TYPES_TYPED_POINTER:
        return read_pointer(r);
    case BC_TYPES_ARRAY: {
        uint64_t count = take(r);
        return type_array(m, take_part_as(r, ROLE_ELEMENT), count);
    }
    case BC_TYPES_VECTOR: {
        uint64_t lanes = take(r);
        TypeId lane = take_part(r);
        require_valid(r, validate_vector(v, (TypeAt){lane, here(r)}, lanes, here(r)));
        return type_vector(m, lane, (uint32_t)lanes, take_or_zero(r));
    }
    case BC_TYPES_STRUCT: {
        bool is_packed = take(r);
        take_members(r, ROLE_MEMBER);
        return type_struct(m, r->members.items, r->members.count, is_packed);
    }
    case BC_TYPES_FUNCTION: {
        bool is_vararg = take(r);
        TypeId result = take_part_as(r, ROLE_RESULT);
        take_members(r, ROLE_PARAMETER);
        return type_function(m, result, r->members.items, r->members.count, is_vararg);
    }
    case BC_TYPES_TARGET:
        return read_target_type(r);
    default:
        for (unsigned kind = TYPE_VOID; kind < TYPE_INTEGER; kind++)
            if (simple_type_codes[kind] == r->code)
                return TYPE_OF(kind);
        reader_refuse_record(r);
    }
}

static void read_type_record(Reader *r) {
    TypeId type;
    r->members.count = 0;
    if (r->code == BC_TYPES_COUNT) {
        take(r);
        return;
    }
    if (r->code == BC_TYPES_NAME) {
        r->next_name = take_string(r, operands_left(r));
        return;
    }
    if (r->code == BC_TYPES_NAMED_STRUCT || r->code == BC_TYPES_OPAQUE_STRUCT) {
        type = read_named_struct(r);
    } else {
        type = read_type(r);
        if (r->forward_structs.entries.count && map_get(&r->forward_structs, r->types.count))
            reader_damaged(r, "a type that is no named struct is used before its record");
        const Type *record = type_get(r->m, type);
        uint32_t depth = depth_at(&r->type_depths, record->element.id);
        for (uint32_t i = 0; i < record->members.count; i++)
            depth = MAX(depth, depth_at(&r->type_depths, type_member(r->m, record, i).id));
        set_depth(r, &r->type_depths, type.id, depth);
    }
    vector_push(&r->types, type);
}

void read_types(Reader *r) {
    if (r->types.count || r->values.count)
        reader_damaged(r, "the type table comes too late");
    vector_reserve(&r->members, 1);
    stream_read_block(r, BC_TYPES, read_type_record, NULL);
    for (uint32_t i = 0; i < r->forward_structs.entries.count; i++)
        in_range(r, r->forward_structs.entries.items[i].key, r->types.count, "a type's id");
    TypeVector refused = {0};
    r->members.count = 0;
    for (uint32_t i = 0; i < r->types.count; i++)
        if (type_get(r->m, r->types.items[i])->flags & TYPE_NAMED)
            vector_push(&r->members, r->types.items[i]);
    validate_struct_cycles(&r->validator, &r->members, &refused);
    vector_free(&refused);
    require_valid(r, true);
}

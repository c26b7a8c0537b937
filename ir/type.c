/* Interns types, and answers what needs no data layout. */
#include "ir/module.h"

static const struct {
    const char *spelling;
    uint32_t bits;
    Releases releases;
} simple_types[] = {
    {"<broken>", 0, ALWAYS},
#define SIMPLE_TYPE(id, spelling, bits, code, ...) {spelling, bits, __VA_ARGS__},
#include "ir/language/types.def"
#undef SIMPLE_TYPE
};

const char *type_kind_spelling(TypeKind kind) {
    return simple_types[kind].spelling;
}

Releases type_kind_releases(TypeKind kind) {
    return simple_types[kind].releases;
}

static bool type_equals(const Module *m, const Type *type, const Type *shape, const TypeId *members,
                        size_t size) {
    return type->kind == shape->kind && type->flags == shape->flags &&
           type->element.id == shape->element.id && type->name.id == shape->name.id &&
           type->count == shape->count && type->members.count == shape->members.count &&
           (!size || memcmp(m->type_members.items + type->members.first, members, size) == 0);
}

TypeId type_intern(Module *m, Type shape, const TypeId *members, uint32_t stored) {
    size_t size = stored * sizeof *members;
    uint64_t head = (uint64_t)(shape.element.id | shape.name.id) << 32 |
                    (unsigned)shape.flags << 8 | shape.kind;
    uint32_t hash = hash_pair(head, shape.count);
    HashProbe probe = hash_probe(&m->type_index, size ? hash_bytes(members, size, hash) : hash);
    for (uint32_t id; (id = hash_next(&probe));)
        if (type_equals(m, &m->types.items[id], &shape, members, size))
            return (TypeId){id};
    shape.members.first = vector_append(&m->type_members, members, stored).first;
    hash_insert(&m->type_index, &probe, m->types.count);
    vector_push(&m->types, shape);
    return (TypeId){m->types.count - 1};
}

void types_initialize(Module *m) {
    for (unsigned kind = 0; kind < TYPE_INTEGER; kind++)
        vector_push(&m->types, (Type){.kind = (uint8_t)kind});
    static const uint8_t fixed_widths[] = {1, 8, 16, 32, 64};
    for (size_t i = 0; i < COUNT_OF(fixed_widths); i++)
        type_intern(m, (Type){.kind = TYPE_INTEGER, .count = fixed_widths[i]}, NULL, 0);
    type_pointer(m, 0);
}

TypeId type_integer(Module *m, uint32_t bits) {
    return type_intern(m, (Type){.kind = TYPE_INTEGER, .count = bits}, NULL, 0);
}

TypeId type_byte(Module *m, uint32_t bits) {
    return type_intern(m, (Type){.kind = TYPE_BYTE, .count = bits}, NULL, 0);
}

TypeId type_pointer(Module *m, uint32_t address_space) {
    return type_intern(m, (Type){.kind = TYPE_POINTER, .count = address_space}, NULL, 0);
}

TypeId type_typed_pointer(Module *m, TypeId pointee, uint32_t address_space) {
    Type shape = {.kind = TYPE_POINTER, .element = pointee, .count = address_space};
    return type_intern(m, shape, NULL, 0);
}

TypeId type_vector(Module *m, TypeId element, uint32_t lanes, bool scalable) {
    Type shape = {.kind = TYPE_VECTOR,
                  .flags = scalable ? TYPE_SCALABLE : 0,
                  .element = element,
                  .count = lanes};
    return type_intern(m, shape, NULL, 0);
}

TypeId type_array(Module *m, TypeId element, uint64_t count) {
    return type_intern(m, (Type){.kind = TYPE_ARRAY, .element = element, .count = count}, NULL, 0);
}

TypeId type_struct(Module *m, const TypeId *members, uint32_t count, bool packed) {
    Type shape = {.kind = TYPE_STRUCT, .flags = packed ? TYPE_PACKED : 0, .members.count = count};
    return type_intern(m, shape, members, count);
}

TypeId type_function(Module *m, TypeId result, const TypeId *params, uint32_t count, bool vararg) {
    Type shape = {.kind = TYPE_FUNCTION,
                  .flags = vararg ? TYPE_VARARG : 0,
                  .element = result,
                  .members.count = count};
    return type_intern(m, shape, params, count);
}

TypeId type_target(Module *m, StrId name, const TypeId *members, uint32_t types,
                   uint32_t integers) {
    Type shape = {.kind = TYPE_TARGET,
                  .name = name_from_string(name),
                  .count = integers,
                  .members.count = types};
    return type_intern(m, shape, members, types + integers);
}

TypeId type_named_struct(Module *m, Name name, Loc loc) {
    Type type = {.kind = TYPE_STRUCT, .flags = TYPE_NAMED | TYPE_OPAQUE, .name = name, .loc = loc};
    vector_push(&m->types, type);
    return (TypeId){m->types.count - 1};
}

void type_set_body(Module *m, TypeId named, const TypeId *members, uint32_t count, bool packed) {
    Type *type = &m->types.items[named.id];
    type->members = vector_append(&m->type_members, members, count);
    type->flags = TYPE_NAMED | (packed ? TYPE_PACKED : 0);
}

TypeId type_like(Module *m, TypeId shape, TypeId element) {
    const Type *type = type_get(m, shape);
    if (type->kind != TYPE_VECTOR)
        return element;
    return type_vector(m, element, (uint32_t)type->count, type->flags & TYPE_SCALABLE);
}

uint64_t type_primitive_bits(const Module *m, TypeId type) {
    const Type *whole = type_get(m, type), *lane = type_get(m, type_scalar(m, type));
    uint64_t lanes = whole->kind == TYPE_VECTOR ? whole->count : 1;
    if (lane->kind == TYPE_INTEGER || lane->kind == TYPE_BYTE)
        return lanes * lane->count;
    return lane->kind < TYPE_INTEGER ? lanes * simple_types[lane->kind].bits : 0;
}

bool type_same_shape(const Module *m, TypeId a, TypeId b) {
    const Type *left = type_get(m, a), *right = type_get(m, b);
    if (left->kind != TYPE_VECTOR || right->kind != TYPE_VECTOR)
        return left->kind != TYPE_VECTOR && right->kind != TYPE_VECTOR;
    return left->count == right->count && left->flags == right->flags;
}

TypeId type_member_at(const Module *m, TypeId aggregate, uint64_t index) {
    const Type *type = type_get(m, aggregate);
    if (type->kind == TYPE_STRUCT)
        return index < type->members.count ? type_member(m, type, (uint32_t)index) : NO_TYPE;
    bool is_sequence = type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR;
    return is_sequence && index < type->count ? type->element : NO_TYPE;
}

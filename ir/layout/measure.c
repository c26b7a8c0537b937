/* Works out the size, alignments and traits of each type, by the data layout. */
#include "ir/layout/target_types.h"
#include "ir/module.h"

enum { INHERITED = TRAIT_HOLDS_SCALABLE | TRAIT_NOT_GLOBAL | TRAIT_NOT_LOCAL | TRAIT_BROKEN };

static uint64_t round_up(uint64_t bytes, Align align) {
    uint64_t step = align ? align_bytes(align) : 1;
    return (bytes + step - 1) & ~(step - 1);
}

uint64_t type_alloc_size(const Module *m, TypeId type) {
    return round_up(bytes_for_bits(type_get(m, type)->size_bits), type_get(m, type)->abi_align);
}

uint64_t type_member_offset(const Module *m, TypeId type, uint32_t index) {
    return m->member_offsets.items[type_get(m, type)->members.first + index];
}

static void set_size(Type *type, uint64_t bits, Align abi, Align preferred) {
    type->size_bits = bits;
    type->abi_align = abi;
    type->preferred_align = preferred;
    type->traits |= TRAIT_SIZED;
}

static bool has_own_entry(const ScalarLayouts *list, uint64_t bits) {
    const ScalarLayout *entry = scalar_layout_for(list, bits);
    return entry && entry->bits == bits;
}

/* An integer takes the next larger entry or the last. The others take an exact one, or else the
 * power of two that holds them. */
static void measure_scalar(Type *type, uint64_t bits, const ScalarLayouts *list, bool is_integer) {
    const ScalarLayout *entry = scalar_layout_for(list, bits);
    Align natural = 1;
    while (align_bytes(natural) < bytes_for_bits(bits))
        natural++;
    if (is_integer || has_own_entry(list, bits))
        set_size(type, bits, entry->abi_align, entry->preferred_align);
    else
        set_size(type, bits, natural, natural);
}

/* Older releases count each lane as it would lie in an array. Every layout has an entry for vectors
 * of 64 and of 128 bits, whether or not it is written. */
static void align_by_lanes(const Module *m, Type *vector) {
    uint64_t bits = vector->size_bits, bytes = vector->count * type_alloc_size(m, vector->element);
    if (bits == 64 || bits == 128 || has_own_entry(&m->layout.vectors, bits))
        return;
    Align natural = 1;
    while (align_bytes(natural) < bytes)
        natural++;
    set_size(vector, bits, natural, natural);
}

static void measure_pointer(const Module *m, Type *type, uint32_t space) {
    const PointerLayout *pointer = data_layout_pointer(&m->layout, space);
    set_size(type, pointer->bits, pointer->abi_align, pointer->preferred_align);
}

/* The parameters are opcode, size in bytes and alignment in bits. LLVM lays the type out as an
 * array of integers of the width of the alignment, or as an i32 if one of the two is 0. */
static void measure_spirv_type(const Module *m, Type *type, const TypeId *integers) {
    enum { SIZE = 1, ALIGNMENT, PARAMETERS, DEFAULT_BITS = 32 };
    bool is_given = type->count == PARAMETERS && integers[SIZE].id && integers[ALIGNMENT].id;
    uint64_t bits = is_given ? integers[ALIGNMENT].id : DEFAULT_BITS;
    measure_scalar(type, bits, &m->layout.integers, true);
    if (is_given)
        type->size_bits = CHAR_BIT * (uint64_t)integers[SIZE].id / bits * CHAR_BIT *
                          round_up(bytes_for_bits(bits), type->abi_align);
}

static void measure_target(const Module *m, Type *type) {
    const TargetType *row = target_type_row(m, type);
    const TypeId *integers = m->type_members.items + type->members.first + type->members.count;
    uint64_t first_integer = type->count ? integers[0].id : 0;
    type->traits |= row->traits;
    switch (row->layout) {
    case LAID_OUT_AS_POINTER:
        measure_pointer(m, type, 0);
        break;
    case LAID_OUT_AS_INTEGER:
        measure_scalar(type, row->bits, &m->layout.integers, true);
        break;
    case LAID_OUT_AS_VECTOR:
        measure_scalar(type, row->bits, &m->layout.vectors, false);
        break;
    case LAID_OUT_AS_TUPLE: {
        uint64_t field = type->members.count ? type_primitive_bits(m, type_member(m, type, 0)) : 0;
        measure_scalar(type, MAX(row->bits, field) * first_integer, &m->layout.vectors, false);
        break;
    }
    case LAID_OUT_AS_PADDING:
        set_size(type, CHAR_BIT * first_integer, align_from_bytes(1), align_from_bytes(1));
        break;
    case LAID_OUT_AS_SPIRV_TYPE:
        measure_spirv_type(m, type, integers);
        break;
    default:
        break;
    }
}

static void measure_struct(Module *m, Type *type) {
    uint64_t bytes = 0;
    Align align = 1;
    bool sized = !(type->flags & TYPE_OPAQUE);
    bool uniform_vectors = release_has(m->release, FEATURE_SIZED_SCALABLE_STRUCT);
    vector_extend(&m->member_offsets, m->type_members.count);
    FOR_SPAN (i, type->members) {
        TypeId id = m->type_members.items[i];
        const Type *member = type_get(m, id);
        Align own = type->flags & TYPE_PACKED ? 1 : member->abi_align;
        type->traits |= member->traits & INHERITED;
        sized &= !!(member->traits & TRAIT_SIZED);
        uniform_vectors &= member->flags & TYPE_SCALABLE && id.id == type_member(m, type, 0).id;
        m->member_offsets.items[i] = round_up(bytes, own);
        bytes = m->member_offsets.items[i] + type_alloc_size(m, id);
        align = MAX(align, own);
    }
    if (sized && (uniform_vectors || !(type->traits & TRAIT_HOLDS_SCALABLE)))
        set_size(type, CHAR_BIT * round_up(bytes, align),
                 type->flags & TYPE_PACKED ? 1 : MAX(align, m->layout.aggregate_abi_align),
                 MAX(align, m->layout.aggregate_preferred_align));
}

/* Its parts have been measured. */
static void measure_one(Module *m, TypeId id, Type *type) {
    enum { TILE_ROW_BYTES = 64 };
    const Type *element = type_get(m, type->element);
    switch (type->kind) {
    case TYPE_TOKEN:
        type->traits |= TRAIT_TOKEN_LIKE;
        break;
    case TYPE_X86_AMX:
        set_size(type, type_primitive_bits(m, id), align_from_bytes(TILE_ROW_BYTES),
                 align_from_bytes(TILE_ROW_BYTES));
        break;
    case TYPE_INTEGER:
    case TYPE_BYTE:
        measure_scalar(type, type->count, &m->layout.integers, true);
        break;
    case TYPE_POINTER:
        measure_pointer(m, type, (uint32_t)type->count);
        break;
    case TYPE_VECTOR:
        type->traits |= type->flags & TYPE_SCALABLE ? TRAIT_HOLDS_SCALABLE : 0;
        measure_scalar(type, type->count * element->size_bits, &m->layout.vectors, false);
        if (!release_has(m->release, FEATURE_PACKED_LANES_ALIGN))
            align_by_lanes(m, type);
        if (m->layout.vectors_align_like_elements &&
            !has_own_entry(&m->layout.vectors, type->size_bits))
            set_size(type, type->size_bits, element->abi_align, element->preferred_align);
        break;
    case TYPE_ARRAY:
        type->traits |= element->traits & INHERITED;
        if (element->traits & TRAIT_SIZED)
            set_size(type, CHAR_BIT * type->count * type_alloc_size(m, type->element),
                     element->abi_align, element->preferred_align);
        break;
    case TYPE_STRUCT:
        measure_struct(m, type);
        break;
    case TYPE_TARGET:
        measure_target(m, type);
        break;
    default:
        if (type_primitive_bits(m, id))
            measure_scalar(type, type_primitive_bits(m, id),
                           type_is_float(id) ? &m->layout.floats : &m->layout.vectors, false);
    }
}

TypeId type_part(const Module *m, TypeId type, uint32_t index) {
    const Type *record = type_get(m, type);
    if (record->kind == TYPE_ARRAY || record->kind == TYPE_VECTOR)
        return index ? NO_TYPE : record->element;
    return record->kind == TYPE_STRUCT && index < record->members.count
               ? type_member(m, record, index)
               : NO_TYPE;
}

TypeId type_contained(const Module *m, TypeId type, uint32_t index) {
    const Type *record = type_get(m, type);
    if (index < record->members.count)
        return type_member(m, record, index);
    return index == record->members.count ? record->element : NO_TYPE;
}

typedef struct {
    TypeId type;
    uint32_t next_part;
} PendingType;

/* The struct without a body that keeps a type from having a size, as of when it was last measured;
 * or none. Until that struct gets its body, measuring again would tell nothing new. */
static TypeId awaited_struct(const Module *m, TypeId id) {
    const Type *type = type_get(m, id);
    if (type->flags & TYPE_OPAQUE)
        return id;
    TypeId awaited = {type->traits & TRAIT_SIZED ? 0 : (uint32_t)type->size_bits};
    return type_get(m, awaited)->flags & TYPE_OPAQUE ? awaited : NO_TYPE;
}

static TypeId awaited_by_parts(const Module *m, TypeId id) {
    TypeId awaited = NO_TYPE, part;
    for (uint32_t i = 0; !awaited.id && (part = type_part(m, id, i)).id; i++)
        awaited = awaited_struct(m, part);
    return awaited;
}

static bool is_settled(const Module *m, TypeId type, bool is_final) {
    return type_has_trait(m, type, TRAIT_MEASURED) || (!is_final && awaited_struct(m, type).id);
}

/* Unless it is final, a type that awaits a struct is left unmarked. */
static void finish_visit(Module *m, TypeId id, bool is_final) {
    Type *type = &m->types.items[id.id];
    measure_one(m, id, type);
    if (is_final || type->traits & TRAIT_SIZED)
        return;
    type->size_bits = awaited_by_parts(m, id).id;
    if (type->size_bits)
        type->traits &= (uint8_t)~TRAIT_MEASURED;
}

/* A type is marked on entry, so one that holds itself finds a part without size. */
static void measure_from(Module *m, TypeId root, bool is_final) {
    VECTOR(PendingType) path = {0};
    for (TypeId next = root;;
         next = type_part(m, vector_last(&path).type, vector_last(&path).next_part++)) {
        if (!next.id) {
            finish_visit(m, vector_pop(&path).type, is_final);
        } else if (!is_settled(m, next, is_final)) {
            Type *type = &m->types.items[next.id];
            type->traits = (type->traits & TRAIT_BROKEN) | TRAIT_MEASURED;
            type->size_bits = 0;
            vector_push(&path, (PendingType){next, 0});
        }
        if (!path.count)
            break;
    }
    vector_free(&path);
}

bool type_measure(Module *m, TypeId type) {
    if (type.id && !is_settled(m, type, false))
        measure_from(m, type, false);
    return type_has_trait(m, type, TRAIT_SIZED);
}

void types_measure_all(Module *m) {
    for (uint32_t id = 1; id < m->types.count; id++)
        if (!is_settled(m, (TypeId){id}, true))
            measure_from(m, (TypeId){id}, true);
}

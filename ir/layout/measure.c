#include "ir/module.h"

#include <sys/param.h>

enum {
    INHERITED = TRAIT_HOLDS_SCALABLE | TRAIT_NOT_GLOBAL | TRAIT_NOT_LOCAL | TRAIT_BROKEN,
    POINTER_SIZED = -1,
    ANY = -1
};

/* The target types that LLVM knows. A name that ends in a dot is a prefix; the first match counts.
 */
typedef struct {
    const char *name;
    int bits; /* 0 if it has no size */
    uint8_t traits;
    int types, integers; /* how many parameters it must have */
    const char *shape;
    Releases releases;
} TargetType;

static const TargetType target_types[] = {
    {"spirv.Image", POINTER_SIZED, 0, ANY, ANY, NULL, ALWAYS},
    {"spirv.SignedImage", POINTER_SIZED, 0, ANY, ANY, NULL, ALWAYS},
    {"spirv.Type", 32, 0, ANY, ANY, NULL, ALWAYS},
    {"spirv.IntegralConstant", 0, TRAIT_NOT_GLOBAL | TRAIT_NOT_LOCAL, ANY, ANY, NULL, ALWAYS},
    {"spirv.Literal", 0, TRAIT_NOT_GLOBAL | TRAIT_NOT_LOCAL, ANY, ANY, NULL, ALWAYS},
    {"spirv.Padding", 8, TRAIT_NOT_LOCAL, ANY, ANY, NULL, ALWAYS},
    {"spirv.", POINTER_SIZED, TRAIT_ZERO_TARGET, ANY, ANY, NULL, ALWAYS},
    {"aarch64.svcount", 16, TRAIT_ZERO_TARGET | TRAIT_NOT_GLOBAL | TRAIT_HOLDS_SCALABLE, 0, 0,
     "no parameters", ALWAYS},
    {"riscv.vector.tuple", 64, TRAIT_ZERO_TARGET | TRAIT_NOT_GLOBAL | TRAIT_HOLDS_SCALABLE, 1, 1,
     "one type and one integer as its parameters", ALWAYS},
    {"dx.Padding", 8, TRAIT_NOT_LOCAL, ANY, ANY, NULL, ALWAYS},
    {"dx.", POINTER_SIZED, TRAIT_TOKEN_LIKE, ANY, ANY, NULL, ALWAYS},
    {"amdgcn.named.barrier", 128, TRAIT_NOT_LOCAL, 0, 1, "one integer as its parameter", ALWAYS},
    {"llvm.test.vectorelement", 32, TRAIT_NOT_GLOBAL, ANY, ANY, NULL, ALWAYS},
    {"wasm.externref", POINTER_SIZED, TRAIT_ZERO_TARGET, ANY, ANY, NULL, SINCE(23)},
    {"wasm.funcref", POINTER_SIZED, TRAIT_ZERO_TARGET, ANY, ANY, NULL, SINCE(23)},
    {"amdgpu.stridemark", 0, TRAIT_NOT_GLOBAL | TRAIT_NOT_LOCAL | TRAIT_TOKEN_LIKE, 0, ANY,
     "at most one integer as its parameter", SINCE(23)},
    {".", 0, TRAIT_NOT_GLOBAL | TRAIT_NOT_LOCAL, ANY, ANY, NULL, ALWAYS},
};

static const TargetType *target_type_row(const Module *m, const Type *type) {
    Text name = name_text(m, type->name);
    const TargetType *row = target_types;
    for (; row < target_types + COUNT_OF(target_types) - 1; row++) {
        bool is_prefix = text_ends_with(text_of(row->name), ".");
        if ((is_prefix ? text_starts_with(name, row->name) : text_is(name, row->name)) &&
            dialect_admits(m->dialect, row->releases))
            break;
    }
    return row;
}

const char *target_type_fault(const Module *m, TypeId id) {
    const Type *type = type_get(m, id);
    const TargetType *row = target_type_row(m, type);
    bool fits = type->members.count == (uint32_t)row->types &&
                (row->integers == ANY ? type->count <= 1 : type->count == (uint32_t)row->integers);
    return fits ? NULL : row->shape;
}

Releases target_type_releases(const Module *m, TypeId type) {
    return target_type_row(m, type_get(m, type))->releases;
}

static uint64_t round_up(uint64_t bytes, Align align) {
    uint64_t step = align ? align_bytes(align) : 1;
    return (bytes + step - 1) & ~(step - 1);
}

uint64_t type_alloc_size(const Module *m, TypeId type) {
    return round_up((type_get(m, type)->size_bits + 7) / 8, type_get(m, type)->abi_align);
}

static void set_size(Type *type, uint64_t bits, Align abi, Align preferred) {
    type->size_bits = bits;
    type->abi_align = abi;
    type->preferred_align = preferred;
    type->traits |= TRAIT_SIZED;
}

/* An integer takes the next larger entry or the last. The others take an exact one, or else the
 * power of two that holds them. */
static void measure_scalar(Type *type, uint64_t bits, const ScalarLayouts *list, bool is_integer) {
    uint32_t at = 0;
    while (at + 1 < list->count && list->items[at].bits < bits)
        at++;
    Align natural = 1;
    while (natural < 61 && align_bytes(natural) * 8 < bits)
        natural++;
    if (is_integer || list->items[at].bits == bits)
        set_size(type, bits, list->items[at].abi_align, list->items[at].preferred_align);
    else
        set_size(type, bits, natural, natural);
}

static void measure_pointer(const Module *m, Type *type, uint32_t space) {
    const PointerLayout *pointer = data_layout_pointer(&m->layout, space);
    set_size(type, pointer->bits, pointer->abi_align, pointer->preferred_align);
}

static void measure_target(const Module *m, Type *type) {
    const TargetType *row = target_type_row(m, type);
    const TypeId *integers = m->type_members.items + type->members.first + type->members.count;
    uint64_t bits = (uint64_t)row->bits;
    type->traits |= row->traits;
    if (row->bits == POINTER_SIZED) {
        measure_pointer(m, type, 0);
    } else if (row->types == 1 && type->members.count == 1 && type->count == 1) {
        bits = MAX(bits, type_primitive_bits(m, type_member(m, type, 0))) * integers[0].id;
        measure_scalar(type, bits, &m->layout.vectors, false);
    } else if (row->shape && bits) {
        measure_scalar(type, bits, &m->layout.vectors, false);
    } else if (bits == 8 && type->count) { /* padding, in bytes */
        set_size(type, bits * integers[0].id, 1, 1);
    } else if (type->count == 3 && integers[1].id && integers[2].id &&
               bits) { /* opcode, size, alignment */
        measure_scalar(type, 8 * (uint64_t)integers[2].id, &m->layout.integers, true);
        type->size_bits = 8 * (uint64_t)integers[1].id;
    } else if (bits) {
        measure_scalar(type, bits, &m->layout.integers, true);
    }
}

static void measure_struct(const Module *m, Type *type) {
    uint64_t bytes = 0;
    Align align = 1;
    bool sized = !(type->flags & TYPE_OPAQUE), uniform_vectors = true;
    FOR_SPAN (i, type->members) {
        TypeId id = m->type_members.items[i];
        const Type *member = type_get(m, id);
        Align own = type->flags & TYPE_PACKED ? 1 : member->abi_align;
        type->traits |= member->traits & INHERITED;
        sized &= !!(member->traits & TRAIT_SIZED);
        uniform_vectors &= member->flags & TYPE_SCALABLE && id.id == type_member(m, type, 0).id;
        bytes = round_up(bytes, own) + type_alloc_size(m, id);
        align = MAX(align, own);
    }
    if (sized && (uniform_vectors || !(type->traits & TRAIT_HOLDS_SCALABLE)))
        set_size(type, 8 * round_up(bytes, align),
                 type->flags & TYPE_PACKED ? 1 : MAX(align, m->layout.aggregate_abi_align),
                 MAX(align, m->layout.aggregate_preferred_align));
}

/* Its parts have been measured. */
static void measure_one(const Module *m, TypeId id, Type *type) {
    const Type *element = type_get(m, type->element);
    switch (type->kind) {
    case TYPE_TOKEN:
        type->traits |= TRAIT_TOKEN_LIKE;
        break;
    case TYPE_X86_AMX:
        set_size(type, type_primitive_bits(m, id), align_from_bytes(64), align_from_bytes(64));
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
        if (m->layout.vectors_align_like_elements)
            set_size(type, type->size_bits, element->abi_align, element->preferred_align);
        break;
    case TYPE_ARRAY:
        type->traits |= element->traits & INHERITED;
        if (element->traits & TRAIT_SIZED)
            set_size(type, 8 * type->count * type_alloc_size(m, type->element), element->abi_align,
                     element->preferred_align);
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

typedef struct {
    TypeId type;
    uint32_t next_part;
} Visit;

/* A type is marked on entry, so one that holds itself finds a part without size. */
static void measure_from(Module *m, TypeId root, TypeVector *unsized) {
    VECTOR(Visit) path = {0};
    for (TypeId next = root;;
         next = type_part(m, vector_last(&path).type, vector_last(&path).next_part++)) {
        if (next.id && !type_has_trait(m, next, TRAIT_MEASURED)) {
            Type *type = &m->types.items[next.id];
            type->traits = (type->traits & TRAIT_BROKEN) | TRAIT_MEASURED;
            vector_push(&path, (Visit){next, 0});
        } else if (!next.id) {
            TypeId done = vector_pop(&path).type;
            measure_one(m, done, &m->types.items[done.id]);
            if (unsized && !type_has_trait(m, done, TRAIT_SIZED))
                vector_push(unsized, done);
        }
        if (!path.count)
            break;
    }
    vector_free(&path);
}

bool type_measure(Module *m, TypeId type) {
    if (type.id && !type_has_trait(m, type, TRAIT_MEASURED)) {
        TypeVector unsized = {0};
        measure_from(m, type, &unsized);
        for (uint32_t i = 0; i < unsized.count; i++)
            m->types.items[unsized.items[i].id].traits &= (uint8_t)~TRAIT_MEASURED;
        vector_free(&unsized);
    }
    return type_has_trait(m, type, TRAIT_SIZED);
}

void types_measure_all(Module *m) {
    for (uint32_t id = 1; id < m->types.count; id++)
        if (!type_has_trait(m, (TypeId){id}, TRAIT_MEASURED))
            measure_from(m, (TypeId){id}, NULL);
}

/* The table of target types. */
#include "ir/layout/target_types.h"

#include "ir/module.h"

enum {
    IN_NO_MEMORY = TRAIT_NOT_GLOBAL | TRAIT_NOT_LOCAL,
    SCALABLE_REGISTER = TRAIT_ZERO_TARGET | TRAIT_NOT_GLOBAL | TRAIT_HOLDS_SCALABLE,
};

static const TargetShape bare = {0, 0, 0, "no parameters"},
                         one_integer = {0, 1, 1, "one integer as its parameter"},
                         optional_integer = {0, 0, 1, "at most one integer as its parameter"},
                         tuple = {1, 1, 1, "one type and one integer as its parameters"};

/* The first match that the release has counts. */
static const TargetType rows[] = {
    {"spirv.Image", LAID_OUT_AS_POINTER, 0, 0, NULL, SINCE(18)},
    {"spirv.SignedImage", LAID_OUT_AS_POINTER, 0, 0, NULL, SINCE(21)},
    {"spirv.Type", LAID_OUT_AS_SPIRV_TYPE, 0, 0, NULL, SINCE(21)},
    {"spirv.IntegralConstant", LAID_OUT_NOT_AT_ALL, 0, IN_NO_MEMORY, NULL, SINCE(21)},
    {"spirv.Literal", LAID_OUT_NOT_AT_ALL, 0, IN_NO_MEMORY, NULL, SINCE(21)},
    {"spirv.Padding", LAID_OUT_AS_PADDING, 0, TRAIT_NOT_LOCAL, NULL, SINCE(22)},
    {"spirv.", LAID_OUT_AS_POINTER, 0, TRAIT_ZERO_TARGET, NULL, ALWAYS},
    {"aarch64.svcount", LAID_OUT_AS_VECTOR, 16, SCALABLE_REGISTER, &bare, SINCE(20)},
    {"aarch64.svcount", LAID_OUT_AS_VECTOR, 16, SCALABLE_REGISTER, NULL, BETWEEN(18, 19)},
    {"aarch64.svcount", LAID_OUT_AS_VECTOR, 16, TRAIT_NOT_GLOBAL | TRAIT_HOLDS_SCALABLE, NULL,
     BETWEEN(17, 17)},
    {"riscv.vector.tuple", LAID_OUT_AS_TUPLE, 64, SCALABLE_REGISTER, &tuple, SINCE(20)},
    {"dx.Padding", LAID_OUT_AS_PADDING, 0, TRAIT_NOT_LOCAL, NULL, SINCE(22)},
    {"dx.", LAID_OUT_AS_POINTER, 0, TRAIT_TOKEN_LIKE, NULL, SINCE(22)},
    {"dx.", LAID_OUT_AS_POINTER, 0, 0, NULL, BETWEEN(20, 21)},
    {"amdgcn.named.barrier", LAID_OUT_AS_VECTOR, 128, TRAIT_NOT_LOCAL, &one_integer, SINCE(20)},
    {"llvm.test.vectorelement", LAID_OUT_AS_INTEGER, 32, TRAIT_NOT_GLOBAL, NULL, SINCE(21)},
    {"wasm.externref", LAID_OUT_AS_POINTER, 0, TRAIT_ZERO_TARGET, NULL, SINCE(23)},
    {"wasm.funcref", LAID_OUT_AS_POINTER, 0, TRAIT_ZERO_TARGET, NULL, SINCE(23)},
    {"amdgpu.stridemark", LAID_OUT_NOT_AT_ALL, 0, IN_NO_MEMORY | TRAIT_TOKEN_LIKE,
     &optional_integer, SINCE(23)},
};

static const TargetType unknown = {"", LAID_OUT_NOT_AT_ALL, 0, IN_NO_MEMORY, NULL, ALWAYS};

static const TargetType *row_in(const Module *m, const Type *type, unsigned release) {
    Text name = name_text(m, type->name);
    for (const TargetType *row = rows; row < rows + COUNT_OF(rows); row++) {
        bool is_prefix = text_ends_with(text_of(row->name), ".");
        if (releases_include(row->releases, release) &&
            (is_prefix ? text_starts_with(name, row->name) : text_is(name, row->name)))
            return row;
    }
    return &unknown;
}

const TargetType *target_type_row(const Module *m, const Type *type) {
    return row_in(m, type, m->release);
}

ReleaseSet target_type_differences(const Module *m, TypeId type) {
    const Type *record = type_get(m, type);
    ReleaseSet differing = 0;
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        differing |= (ReleaseSet)(row_in(m, record, release) != target_type_row(m, record))
                     << release;
    return differing;
}

ReleaseSet target_type_releases(const Module *m, TypeId type) {
    ReleaseSet knowing = 0;
    for (unsigned release = RELEASE_OLDEST; release <= RELEASE_NEWEST; release++)
        knowing |= (ReleaseSet)(row_in(m, type_get(m, type), release) != &unknown) << release;
    return knowing;
}

const char *target_type_fault(const Module *m, TypeId id) {
    const Type *type = type_get(m, id);
    const TargetShape *shape = target_type_row(m, type)->shape;
    if (!shape)
        return NULL;
    bool fits = type->members.count == shape->types && type->count >= shape->least_integers &&
                type->count <= shape->most_integers;
    return fits ? NULL : shape->description;
}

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

/* The first match counts. */
static const TargetType rows[] = {
    {"spirv.Image", LAID_OUT_AS_POINTER, 0, 0, NULL, ALWAYS},
    {"spirv.SignedImage", LAID_OUT_AS_POINTER, 0, 0, NULL, ALWAYS},
    {"spirv.Type", LAID_OUT_AS_SPIRV_TYPE, 0, 0, NULL, ALWAYS},
    {"spirv.IntegralConstant", LAID_OUT_NOT_AT_ALL, 0, IN_NO_MEMORY, NULL, ALWAYS},
    {"spirv.Literal", LAID_OUT_NOT_AT_ALL, 0, IN_NO_MEMORY, NULL, ALWAYS},
    {"spirv.Padding", LAID_OUT_AS_PADDING, 0, TRAIT_NOT_LOCAL, NULL, ALWAYS},
    {"spirv.", LAID_OUT_AS_POINTER, 0, TRAIT_ZERO_TARGET, NULL, ALWAYS},
    {"aarch64.svcount", LAID_OUT_AS_VECTOR, 16, SCALABLE_REGISTER, &bare, ALWAYS},
    {"riscv.vector.tuple", LAID_OUT_AS_TUPLE, 64, SCALABLE_REGISTER, &tuple, ALWAYS},
    {"dx.Padding", LAID_OUT_AS_PADDING, 0, TRAIT_NOT_LOCAL, NULL, ALWAYS},
    {"dx.", LAID_OUT_AS_POINTER, 0, TRAIT_TOKEN_LIKE, NULL, ALWAYS},
    {"amdgcn.named.barrier", LAID_OUT_AS_VECTOR, 128, TRAIT_NOT_LOCAL, &one_integer, ALWAYS},
    {"llvm.test.vectorelement", LAID_OUT_AS_INTEGER, 32, TRAIT_NOT_GLOBAL, NULL, ALWAYS},
    {"wasm.externref", LAID_OUT_AS_POINTER, 0, TRAIT_ZERO_TARGET, NULL, SINCE(23)},
    {"wasm.funcref", LAID_OUT_AS_POINTER, 0, TRAIT_ZERO_TARGET, NULL, SINCE(23)},
    {"amdgpu.stridemark", LAID_OUT_NOT_AT_ALL, 0, IN_NO_MEMORY | TRAIT_TOKEN_LIKE,
     &optional_integer, SINCE(23)},
};

static const TargetType unknown = {"", LAID_OUT_NOT_AT_ALL, 0, IN_NO_MEMORY, NULL, ALWAYS};

static const TargetType *row_in_any_release(const Module *m, const Type *type) {
    Text name = name_text(m, type->name);
    for (const TargetType *row = rows; row < rows + COUNT_OF(rows); row++) {
        bool is_prefix = text_ends_with(text_of(row->name), ".");
        if (is_prefix ? text_starts_with(name, row->name) : text_is(name, row->name))
            return row;
    }
    return &unknown;
}

static bool is_known(const Module *m, const TargetType *row) {
    return releases_include(row->releases, dialect_release(m->dialect));
}

const TargetType *target_type_row(const Module *m, const Type *type) {
    const TargetType *row = row_in_any_release(m, type);
    return is_known(m, row) ? row : &unknown;
}

bool target_type_is_later(const Module *m, TypeId type) {
    return !is_known(m, row_in_any_release(m, type_get(m, type)));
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

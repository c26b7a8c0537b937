/* Replaces or refuses the types that a release lacks. */
#include "ir/transform/convert/converter.h"

#include "ir/layout/target_types.h"

static const struct {
    const char *name;
    uint32_t address_space;
} wasm_references[] = {{"wasm.externref", 10}, {"wasm.funcref", 20}};

static void replace_type(Converter *c, Step step, TypeId old, TypeId new) {
    Loc loc;
    if (!type_first_use(c, old, &loc))
        return;
    note_change(c, step, loc);
    edit_replace_type(&c->edit, old, new);
}

static void convert_wasm_reference(Converter *c, TypeId id) {
    Module *m = c->m;
    for (size_t i = 0; i < COUNT_OF(wasm_references); i++) {
        const Type *type = type_get(m, id);
        Text name = text_of(wasm_references[i].name);
        uint32_t space = wasm_references[i].address_space;
        if (step_is_needed(c, STEP_WASM_TYPE) && type->kind == TYPE_TARGET &&
            text_equal(name_text(m, type->name), name))
            replace_type(c, STEP_WASM_TYPE, id, type_pointer(m, space));
        else if (step_is_needed(c, STEP_WASM_POINTER) && m->target.arch == ARCH_WASM &&
                 type->kind == TYPE_POINTER && type->count == space)
            replace_type(c, STEP_WASM_POINTER, id,
                         type_target(m, string_intern(m, name), NULL, 0, 0));
    }
}

/* Every release reads any target type, but a back end stops at one that it does not know. The other
 * families only describe handles to a driver. */
static void check_target_type(Converter *c, TypeId id) {
    const Module *m = c->m;
    Text name = name_text(m, type_get(m, id)->name), rest = name;
    ReleaseSet knowing = target_type_releases(m, id);
    Loc loc;
    if (text_is_among(text_split(&rest, '.'), "aarch64 amdgcn amdgpu riscv") &&
        !release_set_has(knowing, c->to) && source_may_be_in(c, knowing) &&
        type_first_use(c, id, &loc))
        refuse_row(c, STEP_TARGET_TYPE, diagnostics_fragment(c->diagnostics, name),
                   (Releases)SINCE((uint8_t)__builtin_ctz(knowing)), range_token(loc));
}

/* STEP_COUNT for a type that no release lacks. */
static Step step_against_type(const Module *m, TypeId id) {
    switch (type_kind(m, id)) {
    case TYPE_BYTE: /* an integer is no equivalent: one poison bit would spoil all the others */
        return STEP_BYTE_TYPE;
    case TYPE_BFLOAT:
        return STEP_BFLOAT;
    case TYPE_X86_AMX:
        return STEP_AMX;
    case TYPE_VECTOR:
        return type_get(m, id)->flags & TYPE_SCALABLE ? STEP_SCALABLE_VECTOR : STEP_COUNT;
    default:
        return STEP_COUNT;
    }
}

void convert_types(Converter *c) {
    Module *m = c->m;
    if (c->applies[STEP_MMX])
        replace_type(c, STEP_MMX, TYPE_OF(TYPE_X86_MMX), type_vector(m, I64, 1, false));
    for (uint32_t count = m->types.count, i = 1; i < count; i++) {
        TypeId id = {i};
        Loc loc;
        if (type_kind(m, id) == TYPE_TARGET || type_is_pointer(m, id))
            convert_wasm_reference(c, id);
        if (type_kind(m, id) == TYPE_TARGET)
            check_target_type(c, id);
        Step step = step_against_type(m, id);
        if (step != STEP_COUNT && c->applies[step] && type_first_use(c, id, &loc))
            refuse(c, step, range_token(loc));
    }
    commit(c);
}

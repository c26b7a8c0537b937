/* Types that a release lacks. Each is changed where it is stored, and so for all its users. */
#include "ir/transform/convert/converter.h"

static const struct {
    const char *name;
    uint32_t address_space;
} wasm_references[] = {{"wasm.externref", 10}, {"wasm.funcref", 20}};

static void become(Converter *c, Step step, TypeId old, TypeId new) {
    Loc loc;
    if (!type_first_use(c, old, &loc))
        return;
    note_change(c, step, loc);
    c->has_merged_types = true;
    type_measure(c->m, new);
    c->m->types.items[old.id] = *type_get(c->m, new);
}

static void convert_wasm_reference(Converter *c, TypeId id) {
    Module *m = c->m;
    for (size_t i = 0; i < COUNT_OF(wasm_references); i++) {
        const Type *type = type_get(m, id);
        Text name = text_of(wasm_references[i].name);
        uint32_t space = wasm_references[i].address_space;
        if (step_is_crossed(c, STEP_WASM_TYPE) && type->kind == TYPE_TARGET &&
            text_equal(name_text(m, type->name), name))
            become(c, STEP_WASM_TYPE, id, type_pointer(m, space));
        else if (step_is_crossed(c, STEP_WASM_POINTER) && target_is(m, "wasm") &&
                 type->kind == TYPE_POINTER && type->count == space)
            become(c, STEP_WASM_POINTER, id, type_target(m, string_intern(m, name), NULL, 0, 0));
    }
}

void convert_types(Converter *c) {
    Module *m = c->m;
    if (step_is_crossed(c, STEP_MMX))
        become(c, STEP_MMX, TYPE_OF(TYPE_X86_MMX), type_vector(m, I64, 1, false));
    for (uint32_t count = m->types.count, i = 1; i < count; i++) {
        TypeId id = {i};
        Loc loc;
        if (type_kind(m, id) == TYPE_TARGET || type_is_pointer(m, id))
            convert_wasm_reference(c, id);
        /* An integer is no equivalent: one poison bit would spoil all the others. */
        if (type_kind(m, id) == TYPE_BYTE && c->applies[STEP_BYTE_TYPE] &&
            type_first_use(c, id, &loc))
            refuse(c, STEP_BYTE_TYPE, place_token(loc));
    }
}

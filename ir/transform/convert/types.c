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
    case TYPE_VECTOR: /* the first releases that read it give some operations a fixed result */
        return type_get(m, id)->flags & TYPE_SCALABLE ? STEP_SCALABLE_VECTOR : STEP_COUNT;
    default:
        return STEP_COUNT;
    }
}

static bool has_ambiguous_intrinsic(Module *m) {
    bool is_ambiguous = false;
    for (uint32_t i = 1; i < m->globals.count && !is_ambiguous; i++)
        if (m->globals.items[i].intrinsic.id)
            intrinsic_mangled_name(m, m->globals.items[i].intrinsic, m->release,
                                   m->globals.items[i].value_type, &is_ambiguous);
    return is_ambiguous;
}

/* Structs without names mangle alike, and an older release then takes two intrinsics for one. */
static void name_numbered_structs(Converter *c) {
    Module *m = c->m;
    Buffer name = {0};
    uint32_t number = 0;
    for (Type *type = m->types.items; type < m->types.items + m->types.count; type++) {
        if (!(type->flags & TYPE_NAMED) || name_string(type->name).id)
            continue;
        do {
            name.size = 0;
            buffer_format(&name, "anon.%u", number++);
        } while (string_find(m, buffer_text(&name)).id);
        type->name = name_from_string(string_intern_copy(m, buffer_text(&name)));
        note_change(c, STEP_UNNAMED_STRUCT, type->loc);
    }
    buffer_free(&name);
}

/* An older release has one address space for the stack, which the data layout names. */
void state_stack_space(Converter *c) {
    Module *m = c->m;
    const Inst *first = NULL;
    if (!c->applies[STEP_STACK_SPACE] || m->triple.id ||
        text_contains(string_get(m, m->layout_string), "A"))
        return;
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++) {
        if (inst->opcode != OP_ALLOCA)
            continue;
        first = first ? first : inst;
        if (type_address_space(m, inst->type) != type_address_space(m, first->type))
            return;
    }
    if (!first || !type_address_space(m, first->type))
        return;
    Buffer layout = {0};
    m->layout.alloca_space = type_address_space(m, first->type);
    buffer_add_text(&layout, string_get(m, m->layout_string));
    buffer_format(&layout, "%sA%u", layout.size ? "-" : "", m->layout.alloca_space);
    m->layout_string = string_intern_copy(m, buffer_text(&layout));
    note_change(c, STEP_STACK_SPACE, first->loc);
    buffer_free(&layout);
}

void convert_types(Converter *c) {
    Module *m = c->m;
    if (c->applies[STEP_UNNAMED_STRUCT] && has_ambiguous_intrinsic(m))
        name_numbered_structs(c);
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
        if (step != STEP_COUNT && c->applies[step] && m->release != c->to &&
            type_first_use(c, id, &loc))
            refuse(c, step, range_token(loc));
    }
    commit(c);
}

/* Converts the top level of a module: the properties of globals, calling conventions and module
 * asm. */
#include "ir/transform/convert/converter.h"

/* A release takes the number of a convention that it lacks, and then follows another. */
static void check_convention(Converter *c, uint32_t convention, Loc loc) {
    bool has_length = convention >= CC_RISCV_VLS && convention < CC_AMDGPU_GFX_WHOLE_WAVE;
    const Word *word =
        convention ? word_of_value(WORDS_CC, has_length ? CC_RISCV_VLS : convention) : NULL;
    if (!word || target_has(c, word->releases) ||
        !source_may_be_in(c, release_set_of(word->releases)))
        return;
    if (convention == CC_WASM_EMSCRIPTEN_INVOKE) /* only its name is new */
        note_change(c, STEP_EMSCRIPTEN_CONVENTION, loc);
    else
        refuse_row(c, STEP_CONVENTION, word->spelling, word->releases,
                   range_word(loc, word->spelling));
}

/* AddressSanitizer read these from a list of the variable, its place, its name and two flags. */
static void list_for_sanitizer(Converter *c, Global *variable) {
    enum {
        EXCLUDED = GLOBAL_NO_SANITIZE_ADDRESS | GLOBAL_NO_SANITIZE_HWADDRESS,
        LISTED = EXCLUDED | GLOBAL_SANITIZE_ADDRESS_DYNINIT,
    };
    Module *m = c->m;
    if (variable->flags & GLOBAL_SANITIZE_MEMTAG)
        refuse(c, STEP_TAGGED_GLOBAL, range_word(variable->loc, "sanitize_memtag"));
    if (variable->flags & LISTED) {
        Value parts[] = {
            global_value(m, variable), NO_VALUE, NO_VALUE,
            constant_integer(m, I1, (variable->flags & GLOBAL_SANITIZE_ADDRESS_DYNINIT) != 0),
            constant_integer(m, I1, (variable->flags & EXCLUDED) != 0)};
        Value entry = node_intern(m, MD_TUPLE, parts, COUNT_OF(parts), variable->loc);
        StrId name = string_intern(m, TEXT("llvm.asan.globals"));
        NamedMetadata *list = named_metadata_intern(m, name, variable->loc);
        vector_push(&list->nodes, entry);
        note_change(c, STEP_GLOBAL_SANITIZERS, variable->loc);
    }
    variable->flags &= ~(uint32_t)(LISTED | GLOBAL_SANITIZE_MEMTAG);
}

/* Each release reads the kind, but an older back end stops at it. */
static void check_comdat(Converter *c, const Global *global) {
    const Module *m = c->m;
    if (global->comdat.id &&
        m->comdats.items[global->comdat.id].selection == COMDAT_NODEDUPLICATE &&
        m->target.format == OBJECT_ELF && step_fits_text(c, STEP_UNMERGED_COMDAT))
        refuse(c, STEP_UNMERGED_COMDAT, range_word(global->loc, "comdat"));
}

static void convert_global(Converter *c, Global *global) {
    check_convention(c, global->convention, global->start_loc);
    if (global->preferred_align && c->applies[STEP_PREFALIGN]) {
        note_change(c, STEP_PREFALIGN, global->loc);
        if (global->preferred_align > global->align)
            global->align = global->preferred_align;
        global->preferred_align = 0;
    }
    if (c->applies[STEP_GLOBAL_SANITIZERS])
        list_for_sanitizer(c, global);
    check_comdat(c, global);
    if (global->partition.id && c->applies[STEP_PARTITION]) {
        refuse(c, STEP_PARTITION, range_word(global->loc, "partition"));
        global->partition = (StrId){0};
    }
    if (align_bytes(global->align) > OLDER_MOST_ALIGNMENT && c->applies[STEP_HUGE_PLACEMENT])
        refuse(c, STEP_HUGE_PLACEMENT, range_word(global->loc, "align"));
    if (global->code_model && c->applies[STEP_CODE_MODEL]) {
        refuse(c, STEP_CODE_MODEL, range_word(global->loc, "code_model"));
        global->code_model = 0;
    }
}

void convert_globals(Converter *c) {
    Module *m = c->m;
    for (uint32_t i = 0; i < m->global_order.count; i++)
        convert_global(c, &m->globals.items[value_index(m->global_order.items[i])]);
    for (const Inst *inst = m->insts.items + 1; inst < m->insts.items + m->insts.count; inst++)
        if (opcode_is_call(inst->opcode))
            check_convention(c, inst_call(m, inst)->convention, inst->loc);
    for (uint32_t i = 0; c->applies[STEP_ASM_KEYS] && i < m->assembly.count; i++) {
        ModuleAsm *block = &m->assembly.items[i];
        if (block->cpu.id || block->features.id)
            note_change(c, STEP_ASM_KEYS, block->loc);
        block->cpu = block->features = (StrId){0};
    }
}

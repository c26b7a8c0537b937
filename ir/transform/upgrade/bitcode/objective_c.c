/* The older forms of Objective-C's reference counting, which LLVM upgrades in bitcode only. */
#include "ir/builder.h"
#include "ir/intrinsics/intrinsic.h"
#include "ir/transform/upgrade/upgrade.h"
#include "ir/uses.h"

#define MARKER_KEY "clang.arc.retainAutoreleasedReturnValueMarker"

/* The marker is an instruction with a comment, which once began with '#'. */
static Value with_new_comment(Module *m, Value string) {
    Text text = md_text(m, string), code = text_before(text, "#");
    if (code.size == text.size)
        return string;
    Buffer changed = {0};
    buffer_add_text(&changed, text);
    changed.bytes[code.size] = ';';
    string = md_string(m, buffer_text(&changed));
    buffer_free(&changed);
    return string;
}

static void upgrade_marker_asm(Module *m) {
    for (uint32_t id = 1; id < m->constants.count; id++) {
        if (m->constants.items[id].kind != CONST_INLINE_ASM)
            continue;
        Value *code = &m->constant_operands.items[m->constants.items[id].operands.first];
        Text text = md_text(m, *code);
        if (text_starts_with(text, "mov\tfp") && text_contains(text, "# marker") &&
            text_contains(text, "objc_retainAutoreleaseReturnValue")) {
            *code = with_new_comment(m, *code);
            constant_rehash(m, id);
        }
    }
}

/* Named metadata becomes a module flag. Returns whether there was any. */
static bool upgrade_marker(Edit *edit) {
    Module *m = edit->m;
    NamedMetadata *list = named_metadata_find(m, TEXT(MARKER_KEY));
    Value code = list && list->nodes.count ? node_operand(m, value_node(m, list->nodes.items[0]), 0)
                                           : NO_VALUE;
    if (value_kind(code) != VALUE_STRING)
        return false;
    Loc loc = list->loc;
    edit_remove_named_metadata(edit, list);
    Value parts[MODULE_FLAG_SIZE] = {constant_integer(m, I32, BEHAVIOUR_ERROR),
                                     md_string(m, TEXT(MARKER_KEY)), with_new_comment(m, code)};
    Value flag = node_intern(m, MD_TUPLE, parts, MODULE_FLAG_SIZE, loc);
    NamedMetadata *flags =
        named_metadata_intern(m, string_intern(m, TEXT("llvm.module.flags")), loc);
    vector_push(&flags->nodes, flag);
    return true;
}

/* The intrinsic that takes the place of a function of the runtime, declared; or none. */
static Value intrinsic_for(Module *m, Value function) {
    Global old = *value_global(m, function);
    Text rest = name_text(m, old.name);
    Buffer name = {0};
    text_consume(&rest, "objc_");
    buffer_add(&name, "llvm.objc.");
    for (size_t i = 0; i < rest.size; i++)
        buffer_add_char(&name, (char)(rest.bytes[i] == '_' ? '.' : rest.bytes[i]));
    IntrinsicId intrinsic = intrinsic_find(buffer_text(&name), m->release);
    Value found = global_find(m, buffer_text(&name));
    bool fits = intrinsic.id && intrinsic_fits_in(m, intrinsic, m->release, old.value_type);
    if (fits && !found.id) {
        found =
            declare_function(m, string_intern_copy(m, buffer_text(&name)), old.value_type, old.loc);
        global_to_edit(m, found)->flags |= GLOBAL_RESERVED_NAME;
    }
    buffer_free(&name);
    return fits && value_type(m, found).id == old.type.id ? found : NO_VALUE;
}

static void note_use(Use use, void *used) {
    if (value_kind(*use.operand) == VALUE_GLOBAL)
        *map_at(used, use.operand->id) = true;
}

static void call_intrinsics(Edit *edit, const Map *successors) {
    Module *m = edit->m;
    for (uint32_t i = 1; i < m->insts.count; i++) {
        Inst *inst = &m->insts.items[i];
        Value successor = {
            inst->opcode == OP_CALL ? map_get(successors, inst_operand(m, inst, 0).id) : 0};
        if (!successor.id)
            continue;
        set_operand(m, inst_value(m, inst), 0, successor);
        Call *call = &m->calls.items[inst->call];
        *call =
            (Call){.function_type = call->function_type, .argument_count = call->argument_count};
        inst->operands.count = 1 + call->argument_count; /* LLVM loses the bundles too */
    }
    Map used = {0};
    module_visit_uses(m, USES_ANYWHERE, note_use, &used);
    for (uint32_t i = 0; i < successors->entries.count; i++)
        if (!map_get(&used, successors->entries.items[i].key))
            edit_remove_global(edit, (Value){(uint32_t)successors->entries.items[i].key});
    map_free(&used);
}

void upgrade_objective_c_of_bitcode(Module *m) {
    upgrade_marker_asm(m);
    Edit edit = {.m = m};
    bool is_old =
        release_has(m->release, FEATURE_BITCODE_UPGRADES_ARC_MARKER) && upgrade_marker(&edit);
    if (!is_old && !global_find(m, TEXT("clang.arc.use")).id)
        return;
    Map successors = {0};
    uint32_t count =
        release_has(m->release, FEATURE_BITCODE_UPGRADES_ARC_CALLS) ? m->globals.count : 0;
    for (uint32_t i = 1; i < count; i++) {
        const Global *function = &m->globals.items[i];
        Text name = name_text(m, function->name);
        if (function->kind != GLOBAL_FUNCTION || function->blocks.count ||
            !(text_is(name, "clang.arc.use") || (is_old && text_starts_with(name, "objc_"))))
            continue;
        Value old = value_make(VALUE_GLOBAL, i), successor = intrinsic_for(m, old);
        if (successor.id)
            *map_at(&successors, old.id) = successor.id;
    }
    call_intrinsics(&edit, &successors);
    edit_commit(&edit);
    map_free(&successors);
}

/* Takes each function named llvm.* in turn, and gives it its intrinsic and the release's form. */
#include "ir/transform/upgrade/rewrites.h"
#include "ir/transform/upgrade/upgrade.h"

static void rewrite_struct_result(Upgrader *u, Value function, TypeId plain) {
    Module *m = u->m;
    Global old = *global_to_edit(u->m, function);
    global_rename(m, function, (StrId){0});
    Value successor = declaration_for(u, name_text(m, old.name), plain, &old);
    edit_replace_uses(&u->edit, function, successor);
    for (uint32_t at = first_call(u, function); at; at = u->next_call[at]) {
        const Inst *call = &m->insts.items[at];
        if (call->opcode == OP_CALL && inst_call(m, call)->function_type.id == old.value_type.id)
            rewrite_struct_call(u, value_make(VALUE_INST, at), successor);
    }
    edit_remove_global(&u->edit, function);
}

/* If no upgrade makes the type suit, the verifier reports it. */
static void upgrade_mismatch(Upgrader *u, Value function, const IntrinsicForm *written) {
    TypeId plain = with_plain_result(u->m, written->intrinsic, written->type);
    if (plain.id) {
        rewrite_struct_result(u, function, plain);
        return;
    }
    global_to_edit(u->m, function)->intrinsic = written->intrinsic;
    if (written->intrinsic.id)
        u->m->built_otherwise |= releases_that_differ(u->m, written);
}

static void upgrade_function(Upgrader *u, Value function) {
    Global *record = global_to_edit(u->m, function);
    IntrinsicForm written = intrinsic_form(u->m, name_text(u->m, record->name), record->value_type);
    if (record->blocks.count) {
        record->intrinsic = written.intrinsic;
        return;
    }
    if (written.rewrite) {
        rewrite_function(u, written.rewrite, function);
    } else if (written.is_removed) {
        record->flags |= GLOBAL_REMOVED_INTRINSIC;
    } else if (type_suits(u->m, written.intrinsic, written.type)) {
        normalize_declaration(u, function, written.intrinsic);
    } else {
        upgrade_mismatch(u, function, &written);
    }
}

void upgrade_intrinsics(Module *m, Diagnostics *diagnostics, uint32_t most_suggestions) {
    Upgrader u = {
        .m = m, .diagnostics = diagnostics, .edit = {.m = m}, .searches_left = most_suggestions};
    uint32_t written = m->global_order.count;
    declare_undeclared(&u);
    for (uint32_t i = 0; i < written; i++) {
        const Global *function = value_function(m, m->global_order.items[i]);
        if (function && function->flags & GLOBAL_RESERVED_NAME)
            upgrade_function(&u, m->global_order.items[i]);
    }
    edit_commit(&u.edit);
    upgrader_free(&u);
    hold_debug_calls_as_records(m);
}

/* Takes each function named llvm.* in turn, and gives it its intrinsic and today's form. */
#include "parser/upgrade/rewriter.h"
#include "parser/upgrade/undeclared.h"
#include "parser/upgrade/upgrade.h"
#include "parser/upgrade/verdict.h"

static void rewrite_struct_result(Upgrader *u, Value function, TypeId plain) {
    Module *m = u->m;
    Global old = *record_of(u, function);
    global_rename(m, function, (StrId){0});
    edit_replace_uses(&u->edit, function, declaration_for(u, name_text(m, old.name), plain, &old));
    for (uint32_t at = first_call(u, function); at; at = u->next_call[at]) {
        const Inst *call = &m->insts.items[at];
        if (call->opcode == OP_CALL && inst_call(m, call)->function_type.id == old.value_type.id)
            rewrite_struct_call(u, value_make(VALUE_INST, at), plain);
    }
    edit_remove_global(&u->edit, function);
}

/* If no upgrade makes the type suit, the verifier reports it. */
static void upgrade_misfit(Upgrader *u, Value function, const Written *written) {
    TypeId plain = with_plain_result(u->m, written->intrinsic, written->type);
    if (plain.id)
        rewrite_struct_result(u, function, plain);
    else
        record_of(u, function)->intrinsic = written->intrinsic;
}

static void upgrade_function(Upgrader *u, Value function) {
    Global *record = record_of(u, function);
    Written written = written_intrinsic(u->m, name_text(u->m, record->name), record->value_type);
    if (record->blocks.count) {
        record->intrinsic = written.intrinsic;
        return;
    }
    /* Before LLVM 23, only a call has its signature checked. */
    if (form_is_in_doubt(u->m, &written) && first_call(u, function))
        report_form(u, &written, record->loc);
    if (written.rewrite) {
        rewrite_function(u, written.rewrite, function);
    } else if (written.is_retired) {
        record->flags |= GLOBAL_RETIRED;
    } else if (type_suits(u->m, written.intrinsic, written.type)) {
        Value settled = settle_declaration(u, function, written.intrinsic);
        if (written.is_foreign)
            record_of(u, settled)->flags |= GLOBAL_NOT_IN_RELEASE;
    } else {
        upgrade_misfit(u, function, &written);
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
}

/* Removes the provenance operands and intrinsics, and the scopes that only they gave meaning. */
#include "ir/transform/lower_provenance.h"

#include "ir/intrinsics/intrinsic.h"
#include "ir/transform/edit.h"

/* Of a load or store, without the provenance. */
static uint32_t stock_operand_count(const Inst *access) {
    return access->opcode == OP_LOAD ? 1 : 2;
}

bool inst_uses_provenance(const Module *m, const Inst *inst) {
    if (inst->opcode == OP_LOAD || inst->opcode == OP_STORE)
        return inst->operands.count > stock_operand_count(inst);
    return intrinsic_is_provenance(inst_intrinsic(m, inst));
}

bool module_has_provenance(const Module *m) {
    for (uint32_t i = 1; i < m->insts.count; i++)
        if (inst_uses_provenance(m, &m->insts.items[i]))
            return true;
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (intrinsic_is_provenance(m->globals.items[i].intrinsic.id))
            return true;
    for (uint32_t i = 1; i < m->constants.count; i++)
        if (m->constants.items[i].kind == CONST_UNKNOWN_PROVENANCE)
            return true;
    return false;
}

static bool refuse_if_unsound(Diagnostics *findings) {
    bool is_unsound = false;
    for (uint32_t i = 0; i < findings->list.count; i++) {
        Diagnostic *finding = &findings->list.items[i];
        if (finding->rule != RULE_PROV_PATH_ESCAPE && finding->rule != RULE_PROV_UNKNOWN_CONSTANT &&
            finding->rule != RULE_PROV_OBJECT_MISMATCH)
            continue;
        finding->severity = SEVERITY_ERROR;
        diagnostic_note(finding, finding->at.loc,
                        "so removing the provenance could change what the program does");
        is_unsound = true;
    }
    return is_unsound;
}

/* Drops the !noalias attachments, or only those that name a restrict scope. */
static void drop_noalias(Module *m, Span *attachments, const Map *restrict_scopes) {
    uint32_t kept = 0;
    Attachment *items = m->attachments.items + attachments->first;
    for (uint32_t i = 0; i < attachments->count; i++) {
        const Node *list = items[i].kind == ATTACH_NOALIAS ? value_node(m, items[i].node) : NULL;
        bool is_dropped = list && !restrict_scopes;
        for (uint32_t k = 0; list && restrict_scopes && k < list->operands.count; k++)
            is_dropped |= map_get(restrict_scopes, node_operand(m, list, k).id) != 0;
        if (!is_dropped)
            items[kept++] = items[i];
    }
    attachments->count = kept;
}

static void note_scopes(const Module *m, Value list, Map *scopes) {
    const Node *node = md_node(m, list);
    for (uint32_t i = 0; node && i < node->operands.count; i++)
        *map_at(scopes, node_operand(m, node, i).id) = true;
}

static void lower_inst(Edit *edit, Inst *inst, Map *scopes) {
    Module *m = edit->m;
    uint32_t row = inst_intrinsic(m, inst);
    if (inst->opcode == OP_LOAD || inst->opcode == OP_STORE)
        inst->operands.count = stock_operand_count(inst);
    if (!intrinsic_is_provenance(row))
        return;
    Value call = inst_value(m, inst), first = call_argument(m, inst, 0);
    note_scopes(m, call_argument(m, inst, inst_call(m, inst)->argument_count - 1), scopes);
    edit_replace_uses(edit, call,
                      row == INTRINSIC_NOALIAS_DECL ? constant_simple(m, CONST_POISON, inst->type)
                                                    : first);
    edit_remove(edit, call);
}

bool lower_provenance(Module *m, Diagnostics *findings) {
    if (refuse_if_unsound(findings))
        return false;
    Edit edit = {.m = m};
    Map scopes = {0};
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Global *function = &m->globals.items[value_index(m->global_order.items[i])];
        FOR_SPAN (at, function->insts)
            lower_inst(&edit, &m->insts.items[at], &scopes);
        if (function->blocks.count) {
            note_scopes(m, global_attachment(m, function, ATTACH_NOALIAS), &scopes);
            drop_noalias(m, &function->attachments, NULL);
        }
    }
    /* Only now, because a call is known by its callee. */
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (intrinsic_is_provenance(m->globals.items[i].intrinsic.id))
            edit_remove_global(&edit, value_make(VALUE_GLOBAL, i));
    for (uint32_t i = 1; i < m->insts.count && scopes.entries.count; i++)
        drop_noalias(m, &m->insts.items[i].attachments, &scopes);
    for (uint32_t i = 1; i < m->constants.count; i++)
        if (m->constants.items[i].kind == CONST_UNKNOWN_PROVENANCE)
            edit_replace_uses(&edit, value_make(VALUE_CONSTANT, i),
                              constant_simple(m, CONST_POISON, m->constants.items[i].type));
    edit_commit(&edit);
    map_free(&scopes);
    return true;
}

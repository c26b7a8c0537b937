/* Removes the provenance operands and intrinsics, and the scopes that only they gave meaning. */
#include "ir/transform/lower_provenance.h"

#include "ir/edit.h"
#include "ir/intrinsics/intrinsic.h"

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

static bool refuse_if_unsound(Diagnostics *diagnostics) {
    bool is_unsound = false;
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        Diagnostic *diagnostic = &diagnostics->list.items[i];
        if (diagnostic->rule != RULE_PROV_PATH_ESCAPE &&
            diagnostic->rule != RULE_PROV_UNKNOWN_CONSTANT &&
            diagnostic->rule != RULE_PROV_OBJECT_MISMATCH)
            continue;
        diagnostic->severity = SEVERITY_ERROR;
        diagnostic_note(diagnostic, diagnostic->at.loc,
                        "so removing the provenance could change what the program does");
        is_unsound = true;
    }
    return is_unsound;
}

/* The scopes that represent `restrict`. Many instructions share a list, so each is read once. */
typedef struct {
    Map members;      /* by Value */
    Map lists_noted;  /* by Value */
    Map list_answers; /* by Value: whether it has a member, plus one */
} Scopes;

static void note_scopes(const Module *m, Value list, Scopes *scopes) {
    const Node *node = md_node(m, list);
    if (!node || (*map_at(&scopes->lists_noted, list.id))++)
        return;
    for (uint32_t i = 0; i < node->operands.count; i++)
        *map_at(&scopes->members, node_operand(m, node, i).id) = true;
}

/* Only once all scopes are noted. */
static bool names_restrict_scope(const Module *m, Value list, Scopes *scopes) {
    uint32_t *answer = map_at(&scopes->list_answers, list.id);
    if (!*answer) {
        const Node *node = value_node(m, list);
        bool has_member = false;
        for (uint32_t i = 0; i < node->operands.count && !has_member; i++)
            has_member = map_get(&scopes->members, node_operand(m, node, i).id) != 0;
        *answer = 1U + has_member;
    }
    return *answer > 1;
}

/* Drops the !noalias attachments, or with `scopes` only those that name one of them. */
static void drop_noalias(Module *m, Span *attachments, Scopes *scopes) {
    uint32_t kept = 0;
    Attachment *items = m->attachments.items + attachments->first;
    for (uint32_t i = 0; i < attachments->count; i++) {
        bool is_list = items[i].kind == ATTACH_NOALIAS && value_node(m, items[i].node);
        if (!is_list || (scopes && !names_restrict_scope(m, items[i].node, scopes)))
            items[kept++] = items[i];
    }
    attachments->count = kept;
}

static void lower_inst(Edit *edit, Inst *inst, Scopes *scopes) {
    Module *m = edit->m;
    uint32_t row = inst_intrinsic(m, inst);
    if ((inst->opcode == OP_LOAD || inst->opcode == OP_STORE) && inst_uses_provenance(m, inst))
        m->operands.items[inst->operands.first + --inst->operands.count] = NO_VALUE;
    if (!intrinsic_is_provenance(row))
        return;
    Value call = inst_value(m, inst), first = call_argument(m, inst, 0);
    note_scopes(m, call_argument(m, inst, inst_call(m, inst)->argument_count - 1), scopes);
    if (row != INTRINSIC_NOALIAS_DECL)
        edit_replace_uses(edit, call, first);
    edit_remove(edit, call);
}

bool lower_provenance(Module *m, Diagnostics *diagnostics) {
    if (refuse_if_unsound(diagnostics))
        return false;
    Edit edit = {.m = m};
    Scopes scopes = {0};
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
    for (uint32_t i = 1; i < m->insts.count && scopes.members.entries.count; i++)
        drop_noalias(m, &m->insts.items[i].attachments, &scopes);
    for (uint32_t i = 1; i < m->constants.count; i++)
        if (m->constants.items[i].kind == CONST_UNKNOWN_PROVENANCE)
            edit_replace_uses(&edit, value_make(VALUE_CONSTANT, i),
                              constant_simple(m, CONST_POISON, m->constants.items[i].type));
    edit_commit(&edit);
    map_free(&scopes.members);
    map_free(&scopes.lists_noted);
    map_free(&scopes.list_answers);
    return true;
}

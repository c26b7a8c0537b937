/* Runs a rewrite over a declaration or a call, and stores what comes of it in the module. */
#include "parser/upgrade/rewriter.h"

const Rewrite *rewrite_find(const Module *m, Text name, TypeId function_type) {
    const Rewrite *row = rewrite_find_generic(m, name, function_type);
    return row ? row : rewrite_find_target(m, name, function_type);
}

static Rewritten start_rewriting(Upgrader *u, const Rewrite *row, const Global *old) {
    const Type *type = type_get(u->m, old->value_type);
    Rewritten call = {.u = u,
                      .like = old,
                      .name = row->new_name,
                      .result = type->element,
                      .count = type->members.count};
    if (!call.name)
        call.name = intrinsic_name(
                        intrinsic_find(name_text(u->m, old->name), intrinsic_upgrade_release(u->m)))
                        .bytes;
    return call;
}

static Value declare_rewritten(const Rewritten *call) {
    Module *m = call->u->m;
    TypeId types[MOST_REWRITTEN_ARGUMENTS];
    for (uint32_t i = 0; i < call->count; i++)
        types[i] = value_type(m, call->arguments[i]);
    Buffer name = {0};
    buffer_add(&name, "llvm.");
    buffer_add(&name, call->name);
    Value function =
        declaration_for(call->u, buffer_text(&name),
                        type_function(m, call->result, types, call->count, false), call->like);
    buffer_free(&name);
    return function;
}

Value rewrite_declaration(Upgrader *u, const Rewrite *row, const Global *old) {
    Module *m = u->m;
    Rewritten call = start_rewriting(u, row, old);
    for (uint32_t i = 0; i < call.count; i++)
        call.arguments[i] = constant_zero(m, type_member(m, type_get(m, old->value_type), i));
    if (row->rewrite)
        row->rewrite(&call, row->place);
    return call.name ? declare_rewritten(&call) : NO_VALUE;
}

static void store_operands(const Rewritten *call, Value callee) {
    Module *m = call->u->m;
    const Inst *inst = value_inst(m, call->inst);
    Call *record = &m->calls.items[inst->call];
    ValueVector operands = {0};
    VECTOR(Loc) locs = {0};
    vector_push(&operands, callee);
    vector_push(&locs, inst_operand_loc(m, inst, 0));
    (void)vector_append(&operands, call->arguments, call->count);
    (void)vector_append(&locs, call->locs, call->count);
    for (uint32_t i = 1 + record->argument_count; i < inst->operands.count; i++) {
        vector_push(&operands, inst_operand(m, inst, i));
        vector_push(&locs, inst_operand_loc(m, inst, i));
    }
    FOR_SPAN (i, record->bundles)
        m->bundles.items[i].operands.first += call->count - record->argument_count;
    record->argument_count = call->count;
    record->function_type = value_global(m, callee)->value_type;
    record->attrs = attr_list_with_params(m, record->attrs, call->attrs, call->count);
    edit_set_operands(m, call->inst, operands.items, locs.items, operands.count);
    vector_free(&operands);
    vector_free(&locs);
}

/* Moves a call to a new instruction just before its old one, whose uses can then get another value.
 */
static Value move_call(Upgrader *u, Value call, TypeId result) {
    Module *m = u->m;
    Value moved = edit_insert_before(&u->edit, call, (Inst){0}, NULL, 0);
    m->insts.items[value_index(moved)] = *value_inst(m, call);
    m->insts.items[value_index(moved)].type = result;
    m->insts.items[value_index(call)].operands = (Span){0, 0};
    return moved;
}

static void replace_call(Upgrader *u, Value call, Value replacement) {
    edit_replace_uses(&u->edit, call, replacement);
    edit_remove(&u->edit, call);
}

static void store_call(Rewritten *call) {
    Module *m = call->u->m;
    store_operands(call, declare_rewritten(call));
    TypeId old = value_type(m, call->inst);
    if (call->restore && old.id != call->result.id) {
        Value moved = move_call(call->u, call->inst, call->result);
        replace_call(call->u, call->inst, call->restore(call, moved, old));
    } else {
        m->insts.items[value_index(call->inst)].type = call->result;
    }
}

bool rewrite_call(Upgrader *u, const Rewrite *row, Value inst, const Global *old) {
    const Module *m = u->m;
    const Inst *record = value_inst(m, inst);
    const Call *written = inst_call(m, record);
    Rewritten call = start_rewriting(u, row, old);
    call.inst = inst;
    if (written->function_type.id != old->value_type.id || written->argument_count != call.count ||
        (record->opcode != OP_CALL && row->rewrite))
        return false;
    for (uint32_t i = 0; i < MOST_REWRITTEN_ARGUMENTS; i++)
        call.locs[i] = inst_operand_loc(m, record, i < call.count ? i + 1 : 0);
    for (uint32_t i = 0; i < call.count; i++) {
        call.arguments[i] = call_argument(m, record, i);
        call.attrs[i] = attr_list_param(m, written->attrs, i);
        if (value_type(m, call.arguments[i]).id !=
            type_member(m, type_get(m, old->value_type), i).id)
            return false;
    }
    if (row->rewrite)
        row->rewrite(&call, row->place);
    if (call.name)
        store_call(&call);
    return true;
}

static bool rewrite_declared_call(Upgrader *u, const Rewrite *row, Value inst, Global old) {
    TypeId called = inst_call(u->m, value_inst(u->m, inst))->function_type;
    if (row->typed == AS_CALLED && called.id != old.value_type.id) {
        row = rewrite_find(u->m, name_text(u->m, old.name), called);
        old.value_type = called;
    }
    return row && rewrite_call(u, row, inst, &old);
}

void rewrite_function(Upgrader *u, const Rewrite *row, Value function) {
    Global old = *record_of(u, function);
    bool has_stray_calls = false;
    global_rename(u->m, function, (StrId){0});
    old.convention = CC_C;
    Value successor = rewrite_declaration(u, row, &old);
    for (uint32_t at = first_call(u, function); at; at = u->next_call[at])
        has_stray_calls |= !rewrite_declared_call(u, row, value_make(VALUE_INST, at), old);
    if (has_stray_calls) {
        /* It keeps its name for the messages about those calls, and its successor makes way. */
        free_name(u, name_string(old.name));
        global_rename(u->m, function, name_string(old.name));
        record_of(u, function)->flags |= GLOBAL_RETIRED;
        return;
    }
    edit_replace_uses(&u->edit, function,
                      successor.id ? successor : constant_simple(u->m, CONST_POISON, old.type));
    edit_remove_global(&u->edit, function);
}

TypeId with_plain_result(Module *m, IntrinsicId intrinsic, TypeId function_type) {
    Type type = *type_get(m, function_type), result = *type_get(m, type.element);
    if (result.kind != TYPE_STRUCT || !result.flags || result.members.count < 2)
        return NO_TYPE;
    TypeVector parts = {0};
    (void)vector_append(&parts, m->type_members.items + result.members.first, result.members.count);
    (void)vector_append(&parts, m->type_members.items + type.members.first, type.members.count);
    TypeId plain = type_function(m, type_struct(m, parts.items, result.members.count, false),
                                 parts.items + result.members.count, type.members.count,
                                 type.flags & TYPE_VARARG);
    vector_free(&parts);
    return type_suits(m, intrinsic, plain) ? plain : NO_TYPE;
}

void rewrite_struct_call(Upgrader *u, Value inst, TypeId plain_type) {
    Module *m = u->m;
    Inst old = *value_inst(m, inst);
    m->calls.items[old.call].function_type = plain_type;
    Value plain = move_call(u, inst, type_get(m, plain_type)->element);
    m->insts.items[value_index(plain)].name = (Name){0};
    m->insts.items[value_index(plain)].flags &= FLAG_FAST;
    Value whole = constant_simple(m, CONST_POISON, old.type);
    for (uint32_t i = 0; i < type_get(m, old.type)->members.count; i++) {
        Value index = constant_integer(m, I32, i);
        Inst extract = {
            .opcode = OP_EXTRACTVALUE, .type = type_member_at(m, old.type, i), .dbg = old.dbg};
        Inst insert = {.opcode = OP_INSERTVALUE, .type = old.type, .dbg = old.dbg};
        Value member = edit_insert_before(&u->edit, inst, extract, (Value[]){plain, index}, 2);
        whole = edit_insert_before(&u->edit, inst, insert, (Value[]){whole, member, index}, 3);
    }
    replace_call(u, inst, whole);
}

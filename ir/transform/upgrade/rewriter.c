/* Finds the rewrite for a declaration or a call, runs it, and stores the result in the module. */
#include "ir/intrinsics/removed.h"
#include "ir/transform/upgrade/rewrites.h"

/* The row for a function of this name and type, or NULL. */
static const UpgradeRow *rewrite_find(const Module *m, Text name, TypeId function_type) {
    const UpgradeRow *row = rewrite_find_generic(m, name, function_type);
    row = row ? row : rewrite_find_target(m, name, function_type);
    return row ? row : rewrite_find_replaced(m, name, function_type);
}

/* A removed name may extend that of a current intrinsic. One that is a current name is removed only
 * with its old type. */
static bool is_removed(const Module *m, const IntrinsicForm *written) {
    const RemovedIntrinsic *row = removed_intrinsic_find(written->name, m->release);
    bool is_current_name =
        written->intrinsic.id &&
        written->name.size == strlen("llvm.") + intrinsic_name(written->intrinsic).size;
    return row &&
           (!is_current_name || removed_intrinsic_admits(m, row, written->name, written->type));
}

IntrinsicForm intrinsic_form(const Module *m, Text name, TypeId type) {
    IntrinsicForm written = {.name = name,
                             .type = type,
                             .intrinsic = choose_intrinsic(m, name),
                             .rewrite = rewrite_find(m, name, type)};
    written.is_removed =
        !written.rewrite && !type_suits(m, written.intrinsic, type) && is_removed(m, &written);
    return written;
}

ReleaseSet releases_that_differ(const Module *m, const IntrinsicForm *written) {
    ReleaseSet differing = 0;
    Module view = *m;
    for (view.release = RELEASE_OLDEST; view.release <= RELEASE_NEWEST; view.release++) {
        IntrinsicForm other = intrinsic_form(&view, written->name, written->type);
        if (other.intrinsic.id != written->intrinsic.id || other.rewrite || other.is_removed ||
            type_suits(&view, other.intrinsic, other.type))
            differing |= 1U << view.release;
    }
    return differing;
}

static Rewritten start_rewriting(Upgrader *u, const UpgradeRow *row, const Global *old) {
    const Type *type = type_get(u->m, old->value_type);
    Rewritten call = {.u = u,
                      .like = old,
                      .name = row->new_name,
                      .result = type->element,
                      .count = type->members.count};
    if (!call.name)
        call.name = intrinsic_name(intrinsic_find(name_text(u->m, old->name), u->m->release)).bytes;
    return call;
}

static Value declare_rewritten(const Rewritten *call) {
    Module *m = call->u->m;
    TypeId types[MOST_REWRITTEN_ARGUMENTS];
    const Type *old = type_get(m, call->like->value_type);
    bool is_variadic = old->flags & TYPE_VARARG;
    uint32_t count = is_variadic ? old->members.count : call->count;
    for (uint32_t i = 0; i < count; i++)
        types[i] = value_type(m, call->arguments[i].value);
    Buffer name = {0};
    buffer_add(&name, "llvm.");
    buffer_add(&name, call->name);
    Value function =
        declaration_for(call->u, buffer_text(&name),
                        type_function(m, call->result, types, count, is_variadic), call->like);
    buffer_free(&name);
    return function;
}

Value rewrite_declaration(Upgrader *u, const UpgradeRow *row, const Global *old) {
    Module *m = u->m;
    Rewritten call = start_rewriting(u, row, old);
    for (uint32_t i = 0; i < call.count; i++)
        call.arguments[i].value = constant_zero(m, type_member(m, type_get(m, old->value_type), i));
    if (row->rewrite)
        row->rewrite(&call, row->index);
    return call.name ? declare_rewritten(&call) : NO_VALUE;
}

/* Moves a call to a new instruction just before its old one, whose uses can then get another value.
 */
static Value move_call(const Builder *b) {
    Value moved = emit(b, (Inst){0}, NULL, 0);
    *inst_to_edit(b->m, moved) = *value_inst(b->m, b->before);
    inst_to_edit(b->m, b->before)->operands = (Span){0, 0};
    inst_to_edit(b->m, b->before)->name = (Name){0};
    return moved;
}

static void store_call(Rewritten *call) {
    Module *m = call->u->m;
    Value callee = declare_rewritten(call), inst = call->inst;
    TypeId old = value_type(m, inst);
    if (call->restore && old.id != call->result.id)
        inst = move_call(&call->b);
    call_replace_arguments(m, inst, (Span){0, call_to_edit(m, inst)->argument_count},
                           call->arguments, call->count);
    call_set_callee(m, inst, callee);
    if (inst.id != call->inst.id)
        replace_inst(&call->b, call->restore(call, inst, old));
}

bool rewrite_call(Upgrader *u, const UpgradeRow *row, Value inst, const Global *old) {
    const Module *m = u->m;
    const Inst *record = value_inst(m, inst);
    const Call *written = inst_call(m, record);
    Rewritten call = start_rewriting(u, row, old);
    uint32_t fixed = call.count;
    call.inst = inst;
    call.b = builder_at(&u->edit, NO_VALUE, inst);
    if (type_get(m, old->value_type)->flags & TYPE_VARARG && written->argument_count > fixed &&
        written->argument_count < MOST_REWRITTEN_ARGUMENTS)
        call.count = written->argument_count;
    if (written->function_type.id != old->value_type.id || written->argument_count != call.count ||
        (record->opcode != OP_CALL && row->rewrite))
        return false;
    for (uint32_t i = 0; i < MOST_REWRITTEN_ARGUMENTS; i++)
        call.arguments[i].loc = inst_operand_loc(m, record, i < call.count ? i + 1 : 0);
    for (uint32_t i = 0; i < call.count; i++) {
        call.arguments[i].value = call_argument(m, record, i);
        call.arguments[i].attrs = attr_list_param(m, written->attrs, i);
        if (i < fixed && value_type(m, call.arguments[i].value).id !=
                             type_member(m, type_get(m, old->value_type), i).id)
            return false;
    }
    if (row->rewrite)
        row->rewrite(&call, row->index);
    if (call.name)
        store_call(&call);
    return true;
}

static bool rewrite_declared_call(Upgrader *u, const UpgradeRow *row, Value inst, Global old) {
    TypeId called = inst_call(u->m, value_inst(u->m, inst))->function_type;
    if (row->typed == AS_CALLED && called.id != old.value_type.id) {
        row = rewrite_find(u->m, name_text(u->m, old.name), called);
        old.value_type = called;
    }
    return row && rewrite_call(u, row, inst, &old);
}

void rewrite_function(Upgrader *u, const UpgradeRow *row, Value function) {
    Global old = *global_to_edit(u->m, function);
    bool has_stray_calls = false;
    global_rename(u->m, function, (StrId){0});
    old.convention = CC_C;
    Value successor = rewrite_declaration(u, row, &old);
    for (uint32_t at = first_call(u, function); at; at = u->next_call[at])
        has_stray_calls |= !rewrite_declared_call(u, row, value_make(VALUE_INST, at), old);
    if (has_stray_calls) {
        /* It keeps its name for the messages about those calls, and its successor is renamed. */
        free_name(u, name_string(old.name));
        global_rename(u->m, function, name_string(old.name));
        global_to_edit(u->m, function)->flags |= GLOBAL_REMOVED_INTRINSIC;
        return;
    }
    if (successor.id)
        edit_replace_uses(&u->edit, function, successor);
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

void rewrite_struct_call(Upgrader *u, Value inst, Value function) {
    Module *m = u->m;
    Builder b = builder_at(&u->edit, NO_VALUE, inst);
    TypeId old = value_type(m, inst);
    Value plain = move_call(&b), whole = constant_simple(m, CONST_POISON, old);
    call_set_callee(m, plain, function);
    inst_to_edit(m, plain)->name = (Name){0};
    inst_to_edit(m, plain)->flags &= FLAG_FAST;
    for (uint32_t i = 0; i < type_get(m, old)->members.count; i++)
        whole = emit_insert(&b, whole, emit_extract(&b, plain, i), i);
    replace_inst(&b, whole);
}

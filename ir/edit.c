/* Makes and collects changes. The order of an edited body is kept in linked lists until the commit.
 */
#include "ir/builder.h"
#include "ir/uses.h"

void set_operands(Module *m, Value inst, const Value *operands, const Loc *locs, uint32_t count) {
    Inst *record = inst_to_edit(m, inst);
    FOR_SPAN (i, record->operands)
        m->operands.items[i] = NO_VALUE;
    record->operands = (Span){m->operands.count, count};
    for (uint32_t i = 0; i < count; i++)
        module_append_operand(m, operands[i], locs ? locs[i] : record->loc);
}

/* Calls */

/* Replaces a run of operands, and moves the bundles from `first_moved` on. */
static void splice_operands(Module *m, Value call, Span old, const CallArgument *added,
                            uint32_t count, uint32_t first_moved) {
    Span from = value_inst(m, call)->operands, bundles = call_to_edit(m, call)->bundles;
    inst_to_edit(m, call)->operands = (Span){m->operands.count, from.count - old.count + count};
    for (uint32_t i = 0; i <= from.count; i++) {
        for (uint32_t k = 0; i == old.first && k < count; k++)
            module_append_operand(m, added[k].value, added[k].loc);
        if (i < from.count && (i < old.first || i >= old.first + old.count))
            module_append_operand(m, m->operands.items[from.first + i],
                                  m->operand_locs.items[from.first + i]);
    }
    FOR_SPAN (i, from)
        m->operands.items[i] = NO_VALUE;
    for (uint32_t i = first_moved; i < bundles.count; i++)
        m->bundles.items[bundles.first + i].operands.first += count - old.count;
}

void call_replace_arguments(Module *m, Value call, Span old, const CallArgument *arguments,
                            uint32_t count) {
    splice_operands(m, call, (Span){old.first + 1, old.count}, arguments, count, 0);
    Call *record = call_to_edit(m, call);
    VECTOR(AttrSetId) sets = {0};
    record->argument_count += count - old.count;
    for (uint32_t i = 0; i < record->argument_count; i++) {
        bool is_new = i >= old.first && i < old.first + count;
        AttrSetId set =
            is_new ? arguments[i - old.first].attrs
                   : attr_list_param(m, record->attrs, i < old.first ? i : i - count + old.count);
        if (set.id) {
            vector_extend(&sets, i);
            vector_push(&sets, set);
        }
    }
    if (record->attrs.id || sets.count)
        record->attrs = attr_list_with_params(m, record->attrs, sets.items, sets.count);
    vector_free(&sets);
}

void call_insert_argument(Module *m, Value call, uint32_t index, Value argument) {
    CallArgument added = {.value = argument, .loc = value_loc(m, call)};
    call_replace_arguments(m, call, (Span){index, 0}, &added, 1);
}

void call_remove_argument(Module *m, Value call, uint32_t index) {
    call_replace_arguments(m, call, (Span){index, 1}, NULL, 0);
}

void call_add_bundle(Module *m, Value call, StrId tag, const Value *operands, uint32_t count) {
    const Inst *inst = value_inst(m, call);
    Span old = call_to_edit(m, call)->bundles;
    Bundle bundle = {tag, {inst->operands.count - inst_successor_count(m, inst), count}, inst->loc};
    CallArgument *added = memory_allocate(count, sizeof *added);
    for (uint32_t i = 0; i < count; i++)
        added[i] = (CallArgument){.value = operands[i], .loc = inst->loc};
    splice_operands(m, call, (Span){bundle.operands.first, 0}, added, count, old.count);
    free(added);
    call_to_edit(m, call)->bundles = (Span){m->bundles.count, old.count + 1};
    FOR_SPAN (i, old) {
        module_append_bundle(m, m->bundles.items[i]);
        m->bundles.items[i] = (Bundle){0};
    }
    module_append_bundle(m, bundle);
}

void call_remove_bundle(Module *m, Value call, uint32_t index) {
    Span *bundles = &call_to_edit(m, call)->bundles;
    Bundle *first = &m->bundles.items[bundles->first];
    splice_operands(m, call, first[index].operands, NULL, 0, index + 1);
    memmove(first + index, first + index + 1, (--bundles->count - index) * sizeof *first);
    first[bundles->count] = (Bundle){0};
}

void call_set_callee(Module *m, Value call, Value function) {
    TypeId type = value_global(m, function)->value_type;
    set_operand(m, call, 0, function);
    call_to_edit(m, call)->function_type = type;
    inst_to_edit(m, call)->type = type_get(m, type)->element;
}

/* Replacements */

void edit_replace_uses(Edit *edit, Value old, Value replacement) {
    if (old.id == replacement.id)
        return;
    *map_at(&edit->replacements, old.id) = replacement.id;
    edit->replaced_kinds |= 1U << value_kind(old);
}

void edit_replace_constant(Edit *edit, Value old, Constant changed) {
    Module *m = edit->m;
    uint32_t count = constant_operand_count(&changed);
    vector_reserve(&m->constant_operands, count + 1); /* so that the old operands do not move */
    edit_replace_uses(
        edit, old,
        constant_like(m, changed, m->constant_operands.items + (count ? changed.operands.first : 0),
                      count));
}

void edit_replace_type(Edit *edit, TypeId old, TypeId replacement) {
    if (old.id != replacement.id)
        *map_at(&edit->type_replacements, old.id) = replacement.id;
}

/* Shortens the chain as it goes. Replacements that form a cycle, as they can in unreachable code,
 * end in poison. */
Value edit_resolve(Edit *edit, Value value) {
    if (!(edit->replaced_kinds >> value_kind(value) & 1))
        return value;
    Value last = value;
    for (uint32_t steps = 0, next; (next = map_get(&edit->replacements, last.id)); steps++)
        last = steps > edit->replacements.entries.count
                   ? constant_simple(edit->m, CONST_POISON, value_type(edit->m, value))
                   : (Value){next};
    for (uint32_t next; (next = map_get(&edit->replacements, value.id)); value.id = next)
        *map_at(&edit->replacements, value.id) = last.id;
    return last;
}

/* Bodies */

static EditLink *stored_link(const Edit *edit, Value value) {
    if (value_kind(value) == VALUE_INST)
        return &edit->inst_links.items[value_index(value)];
    const EditLinks *links =
        value_kind(value) == VALUE_BLOCK ? &edit->block_links : &edit->function_links;
    return &links->items[value_index(value)];
}

static void link_pair(const Edit *edit, Value first, Value second) {
    stored_link(edit, first)->next = second;
    stored_link(edit, second)->previous = first;
}

static void link_body(const Edit *edit, Value function) {
    Value last_block = function;
    FOR_SPAN (i, value_global(edit->m, function)->blocks) {
        Value block = value_make(VALUE_BLOCK, i), last = block;
        stored_link(edit, last_block)->next_block = block;
        last_block = block;
        FOR_SPAN (at, edit->m->blocks.items[i].insts) {
            link_pair(edit, last, value_make(VALUE_INST, at));
            last = value_make(VALUE_INST, at);
        }
        link_pair(edit, last, block);
    }
}

EditLink *edit_link(Edit *edit, Value value) {
    const Module *m = edit->m;
    bool is_first_use = !edit->inst_links.count;
    vector_extend(&edit->inst_links, m->insts.count);
    vector_extend(&edit->block_links, m->blocks.count);
    vector_extend(&edit->function_links, m->globals.count);
    for (uint32_t i = 1; is_first_use && i < m->globals.count; i++)
        link_body(edit, value_make(VALUE_GLOBAL, i));
    return stored_link(edit, value);
}

static Value insert_between(Edit *edit, Value previous, Value next, Inst inst,
                            const Value *operands, uint32_t count) {
    Module *m = edit->m;
    inst.operands = (Span){0, 0};
    Value added = inst_value(m, module_append_inst(m, &inst));
    set_operands(m, added, operands, NULL, count);
    *edit_link(edit, added) = (EditLink){.previous = previous, .next = next};
    /* After a syntax error, an instruction may belong to no function, and has no neighbours. */
    if (previous.id && next.id) {
        link_pair(edit, previous, added);
        link_pair(edit, added, next);
    }
    return added;
}

Value edit_insert_after(Edit *edit, Value after, Inst inst, const Value *operands, uint32_t count) {
    inst.loc = value_loc(edit->m, after);
    return insert_between(edit, after, edit_link(edit, after)->next, inst, operands, count);
}

Value edit_insert_before(Edit *edit, Value before, Inst inst, const Value *operands,
                         uint32_t count) {
    inst.loc = value_loc(edit->m, before);
    return insert_between(edit, edit_link(edit, before)->previous, before, inst, operands, count);
}

Value edit_insert_block(Edit *edit, Value after, Name name) {
    Value next = edit_link(edit, after)->next_block;
    Value block = module_append_block(edit->m, value_loc(edit->m, after));
    vector_last(&edit->m->blocks).name = name;
    *edit_link(edit, block) = (EditLink){.previous = block, .next = block, .next_block = next};
    edit_link(edit, after)->next_block = block;
    return block;
}

Value edit_split_block(Edit *edit, Value block, Value first_moved) {
    Value rest = edit_insert_block(edit, block, (Name){0});
    Value last_kept = edit_link(edit, first_moved)->previous;
    link_pair(edit, edit_link(edit, block)->previous, rest);
    link_pair(edit, rest, first_moved);
    link_pair(edit, last_kept, block);
    return rest;
}

static void release_node(Use use, void *context) {
    Edit *edit = context;
    if (value_kind(*use.operand) == VALUE_NODE)
        vector_push(&edit->released_nodes, *use.operand);
}

/* Disconnects an instruction or a global from its users and its metadata. */
static void disconnect(Edit *edit, Value value) {
    Module *m = edit->m;
    TypeId type = value_type(m, value);
    if (type.id && type.id != TYPE_VOID && !map_get(&edit->replacements, value.id))
        edit_replace_uses(edit, value, constant_simple(m, CONST_POISON, type));
    if (m->is_finished)
        value_visit_operands(m, value, USES_ANYWHERE, release_node, edit);
}

void edit_remove(Edit *edit, Value inst) {
    Module *m = edit->m;
    disconnect(edit, inst);
    edit_link(edit, inst)->is_removed = true;
    edit->has_removed_edges |= opcode_is_terminator(value_inst(m, inst)->opcode);
    set_operands(m, inst, NULL, NULL, 0);
    inst_to_edit(m, inst)->opcode = OP_BROKEN;
}

void edit_remove_block(Edit *edit, Value block) {
    for (Value at = edit_link(edit, block)->next; at.id != block.id; at = edit_link(edit, at)->next)
        edit_remove(edit, at);
    edit_link(edit, block)->is_removed = true;
}

/* Globals */

Value add_global(Module *m, Global global) {
    const Type *type = type_get(m, global.value_type);
    global.arguments = (Span){m->arguments.count, 0};
    while (global.kind == GLOBAL_FUNCTION && global.arguments.count < type->members.count)
        module_append_argument(m, type_member(m, type, global.arguments.count++), global.loc);
    Value added = module_append_global(m, &global);
    if (name_string(global.name).id)
        global_rename(m, added, name_string(global.name));
    vector_push(&m->global_order, added);
    return added;
}

Value declare_function(Module *m, StrId name, TypeId type, Loc loc) {
    return add_global(m, (Global){.kind = GLOBAL_FUNCTION,
                                  .name = name_from_string(name),
                                  .type = type_pointer_to(m, type, m->layout.program_space),
                                  .value_type = type,
                                  .loc = loc,
                                  .start_loc = loc});
}

void edit_remove_body(Edit *edit, Value function) {
    edit_link(edit, function)->next_block = NO_VALUE;
}

void edit_remove_global(Edit *edit, Value global) {
    Module *m = edit->m;
    Global *record = global_to_edit(m, global);
    disconnect(edit, global);
    /* Removing a declaration does not need the bodies to be linked and laid out again. */
    if (record->blocks.count || edit->inst_links.count)
        for (Value at = global; (at = edit_link(edit, at)->next_block).id;)
            edit_remove_block(edit, at);
    FOR_SPAN (i, record->arguments)
        m->arguments.items[i] = (Argument){0};
    global_rename(m, global, (StrId){0});
    *record = (Global){.kind = GLOBAL_REMOVED};
}

/* Metadata */

void edit_remove_named_metadata(Edit *edit, NamedMetadata *list) {
    *map_at(&edit->m->named_metadata_by_name, list->name.id) = 0;
    vector_free(&list->nodes);
    edit->has_removed_named_metadata = true;
}

void edit_release_all_nodes(Edit *edit) {
    for (uint32_t id = 1; id < edit->m->nodes.count; id++)
        vector_push(&edit->released_nodes, value_make(VALUE_NODE, id));
}

/* Keeps the order of edited bodies as linked lists, and lays them out again at the commit. */
#include "ir/transform/edit.h"

void edit_set_operands(Module *m, Value inst, const Value *operands, const Loc *locs,
                       uint32_t count) {
    Inst *record = &m->insts.items[value_index(inst)];
    FOR_SPAN (i, record->operands)
        m->operands.items[i] = NO_VALUE;
    record->operands = vector_append(&m->operands, operands, count);
    for (uint32_t i = 0; i < count; i++)
        vector_push(&m->operand_locs, locs ? locs[i] : record->loc);
}

void edit_replace_uses(Edit *edit, Value old, Value replacement) {
    *map_at(&edit->replacements, old.id) = replacement.id;
    edit->replaced_kinds |= 1U << value_kind(old);
}

/* The first use links the instructions of every block. */
static EditLink *link_of(Edit *edit, Value inst) {
    const Module *m = edit->m;
    bool is_first_use = !edit->links.count;
    vector_extend(&edit->links, m->insts.count);
    for (uint32_t block = 1; is_first_use && block < m->blocks.count; block++) {
        Span insts = m->blocks.items[block].insts;
        for (uint32_t i = insts.first + 1; i < insts.first + insts.count; i++) {
            edit->links.items[i].previous = i - 1;
            edit->links.items[i - 1].next = i;
        }
    }
    return &edit->links.items[value_index(inst)];
}

void edit_remove(Edit *edit, Value inst) {
    link_of(edit, inst)->is_removed = true;
    edit_set_operands(edit->m, inst, NULL, NULL, 0);
}

/* Either neighbour may be 0. */
static Value insert_between(Edit *edit, uint32_t previous, uint32_t next, Inst inst) {
    Module *m = edit->m;
    vector_push(&m->insts, inst);
    Value added = inst_value(m, &vector_last(&m->insts));
    *link_of(edit, added) = (EditLink){.previous = previous, .next = next};
    edit->links.items[previous].next = value_index(added);
    edit->links.items[next].previous = value_index(added);
    return added;
}

Value edit_insert_after(Edit *edit, Value after, Inst inst, const Value *operands, uint32_t count) {
    inst.loc = value_inst(edit->m, after)->loc;
    Value added = insert_between(edit, value_index(after), link_of(edit, after)->next, inst);
    edit_set_operands(edit->m, added, operands, NULL, count);
    return added;
}

Value edit_insert_before(Edit *edit, Value before, Inst inst, const Value *operands,
                         uint32_t count) {
    inst.loc = value_inst(edit->m, before)->loc;
    Value added = insert_between(edit, link_of(edit, before)->previous, value_index(before), inst);
    edit_set_operands(edit->m, added, operands, NULL, count);
    return added;
}

Value edit_declare(Module *m, StrId name, TypeId type, Loc loc) {
    Global record = {.kind = GLOBAL_FUNCTION,
                     .type = type_pointer(m, m->layout.program_space),
                     .value_type = type,
                     .loc = loc,
                     .start_loc = loc,
                     .arguments = {m->arguments.count, type_get(m, type)->members.count}};
    for (uint32_t i = 0; i < record.arguments.count; i++)
        vector_push(&m->arguments,
                    (Argument){.type = type_member(m, type_get(m, type), i), .loc = loc});
    vector_push(&m->globals, record);
    Value function = global_value(m, &vector_last(&m->globals));
    global_rename(m, function, name);
    vector_push(&m->global_order, function);
    return function;
}

void edit_remove_global(Edit *edit, Value global) {
    global_rename(edit->m, global, (StrId){0});
    edit->m->globals.items[value_index(global)] = (Global){.kind = GLOBAL_REMOVED};
}

/* The instruction that now opens a block; 0 if it is empty, as it can be after an error. */
static uint32_t block_head(const Edit *edit, const Block *block) {
    uint32_t head = block->insts.count ? block->insts.first : 0;
    while (head && edit->links.items[head].previous)
        head = edit->links.items[head].previous;
    return head;
}

/* Returns each instruction's new index, or 0. */
static uint32_t *lay_out_bodies(const Edit *edit) {
    Module *m = edit->m;
    const EditLink *links = edit->links.items;
    uint32_t *moved = memory_zeroed(m->insts.count, sizeof *moved), count = 1;
    Inst *insts = memory_allocate(m->insts.count, sizeof *insts);
    insts[0] = (Inst){0};
    for (Global *function = m->globals.items; function < m->globals.items + m->globals.count;
         function++) {
        uint32_t function_start = count;
        FOR_SPAN (block, function->blocks) {
            uint32_t block_start = count;
            for (uint32_t at = block_head(edit, &m->blocks.items[block]); at; at = links[at].next)
                if (!links[at].is_removed)
                    insts[moved[at] = count++] = m->insts.items[at];
            m->blocks.items[block].insts = (Span){block_start, count - block_start};
        }
        function->insts = (Span){function_start, count - function_start};
    }
    free(m->insts.items);
    m->insts.items = insts;
    m->insts.capacity = m->insts.count;
    m->insts.count = count;
    return moved;
}

/* Shortens the chain as it goes. Replacements that form a cycle, as they can in unreachable code,
 * end in poison. */
static Value final_replacement(Edit *edit, Value value) {
    Value last = value;
    for (uint32_t steps = 0, next; (next = map_get(&edit->replacements, last.id)); steps++)
        last = steps > edit->replacements.entries.count
                   ? constant_simple(edit->m, CONST_POISON, value_type(edit->m, value))
                   : (Value){next};
    for (uint32_t next; (next = map_get(&edit->replacements, value.id)); value.id = next)
        *map_at(&edit->replacements, value.id) = last.id;
    return last;
}

static void update(const Edit *edit, const uint32_t *moved, Value *values, uint32_t count) {
    for (Value *value = values; value < values + count; value++) {
        bool may_be_replaced = edit->replaced_kinds >> value_kind(*value) & 1;
        uint32_t replacement = may_be_replaced ? map_get(&edit->replacements, value->id) : 0;
        value->id = replacement ? replacement : value->id;
        if (moved && value_kind(*value) == VALUE_INST)
            *value = moved[value_index(*value)] ? value_make(VALUE_INST, moved[value_index(*value)])
                                                : value_make(VALUE_BROKEN, 0);
    }
}

static void update_all(const Edit *edit, const uint32_t *moved) {
    Module *m = edit->m;
    update(edit, moved, m->operands.items, m->operands.count);
    update(edit, moved, m->node_operands.items, m->node_operands.count);
    update(edit, moved, m->constant_operands.items, m->constant_operands.count);
    for (uint32_t i = 0; i < m->use_list_orders.count; i++)
        update(edit, moved, &m->use_list_orders.items[i].value, 1);
    for (Global *global = m->globals.items; global < m->globals.items + m->globals.count;
         global++) {
        Value *parts[] = {&global->value, &global->prefix, &global->prologue, &global->personality};
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            update(edit, moved, parts[i], 1);
    }
}

/* A global that stands in the order twice has moved to its later place. */
static void tidy_global_order(Module *m) {
    uint32_t *places = memory_zeroed(m->globals.count, sizeof *places), kept = 0;
    for (uint32_t i = 0; i < m->global_order.count; i++)
        places[value_index(m->global_order.items[i])] = i;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Value global = m->global_order.items[i];
        if (places[value_index(global)] == i && value_global(m, global)->kind != GLOBAL_REMOVED)
            m->global_order.items[kept++] = global;
    }
    m->global_order.count = kept;
    free(places);
}

void edit_commit(Edit *edit) {
    for (uint32_t i = 0; i < edit->replacements.entries.count; i++)
        final_replacement(edit, (Value){(uint32_t)edit->replacements.entries.items[i].key});
    uint32_t *moved = edit->links.count ? lay_out_bodies(edit) : NULL;
    if (moved || edit->replacements.entries.count)
        update_all(edit, moved);
    tidy_global_order(edit->m);
    free(moved);
    map_free(&edit->replacements);
    vector_free(&edit->links);
    edit->replaced_kinds = 0;
}

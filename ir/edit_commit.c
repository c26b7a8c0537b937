/* Applies the changes that an Edit has collected. */
#include "ir/builder.h"
#include "ir/intrinsics/statepoint.h"
#include "ir/uses.h"

/* Phis */

/* A phi keeps one entry for each edge. With no entry left, it is removed. */
static void repair_phi(Edit *edit, Value phi, Value block, const Map *edges) {
    Module *m = edit->m;
    Span entries = value_inst(m, phi)->operands;
    Map seen = {0};
    uint32_t kept = entries.first;
    for (uint32_t i = entries.first; i < entries.first + entries.count; i += PHI_ENTRY_SIZE) {
        Value from = edit_resolve(edit, m->operands.items[i + 1]);
        if ((*map_at(&seen, from.id))++ >= map_get(edges, pair_key(from.id, block.id)))
            continue;
        for (uint32_t k = i; k < i + PHI_ENTRY_SIZE; k++, kept++) {
            m->operands.items[kept] = m->operands.items[k];
            m->operand_locs.items[kept] = m->operand_locs.items[k];
        }
    }
    inst_to_edit(m, phi)->operands.count = kept - entries.first;
    if (entries.count && kept == entries.first)
        edit_remove(edit, phi);
    map_free(&seen);
}

/* The next instruction that is not removed; none at the end of the block. */
static Value next_inst(Edit *edit, Value at) {
    do
        at = edit_link(edit, at)->next;
    while (value_kind(at) == VALUE_INST && edit_link(edit, at)->is_removed);
    return value_kind(at) == VALUE_INST ? at : NO_VALUE;
}

static Value next_block(Edit *edit, Value at) {
    do
        at = edit_link(edit, at)->next_block;
    while (at.id && edit_link(edit, at)->is_removed);
    return at;
}

static void repair_phis(Edit *edit, Value function) {
    const Module *m = edit->m;
    Map edges = {0};
    for (Value block = function; (block = next_block(edit, block)).id;)
        for (Value at = block; (at = next_inst(edit, at)).id;) {
            const Inst *inst = value_inst(m, at);
            uint32_t last = inst->operands.count - 1;
            for (uint32_t i = 0, count = inst_successor_count(m, inst); i < count; i++)
                ++*map_at(&edges, pair_key(block.id,
                                           edit_resolve(edit, inst_operand(m, inst, last - i)).id));
        }
    for (Value block = function; (block = next_block(edit, block)).id;)
        for (Value at = block; (at = next_inst(edit, at)).id;)
            if (value_is_inst(m, at, OP_PHI))
                repair_phi(edit, at, block, &edges);
    map_free(&edges);
}

/* Bodies */

typedef struct {
    Edit *edit;
    /* By the kind and the old index of a local: its new index, or 0. NULL if the bodies stay. */
    uint32_t *moved[VALUE_BLOCK + 1];
    bool has_changed_nodes;
} Commit;

static void copy_inst(Module *to, const Module *m, Inst inst) {
    Span operands = inst.operands;
    inst.operands.first = to->operands.count;
    FOR_SPAN (i, operands)
        module_append_operand(to, m->operands.items[i], m->operand_locs.items[i]);
    if (opcode_is_call(inst.opcode) || record_was_call(&inst)) {
        Call call = *inst_call(m, &inst);
        call.bundles.first = to->bundles.count;
        FOR_SPAN (i, inst_call(m, &inst)->bundles)
            module_append_bundle(to, m->bundles.items[i]);
        inst.call = module_append_call(to, call);
    }
    module_append_inst(to, &inst);
}

static void copy_body(Commit *c, Module *to, Value value) {
    Module *m = c->edit->m;
    Global *function = global_to_edit(m, value);
    uint32_t first_block = to->blocks.count, first_inst = to->insts.count;
    FOR_SPAN (i, function->arguments) {
        c->moved[VALUE_ARGUMENT][i] = to->arguments.count;
        vector_push(&to->arguments, m->arguments.items[i]);
    }
    for (Value block = value; (block = next_block(c->edit, block)).id;) {
        c->moved[VALUE_BLOCK][value_index(block)] = to->blocks.count;
        module_append_block(to, value_loc(m, block));
        for (Value at = block; (at = next_inst(c->edit, at)).id;) {
            c->moved[VALUE_INST][value_index(at)] = to->insts.count;
            copy_inst(to, m, *value_inst(m, at));
        }
        Block *copy = &vector_last(&to->blocks);
        copy->name = value_name(m, block);
        copy->insts.count = to->insts.count - copy->insts.first;
    }
    function->arguments.first = to->arguments.count - function->arguments.count;
    function->blocks = (Span){first_block, to->blocks.count - first_block};
    function->insts = (Span){first_inst, to->insts.count - first_inst};
}

#define FOR_BODY_ARRAYS(apply)                                                                     \
    (apply(arguments), apply(blocks), apply(insts), apply(operands), apply(operand_locs),          \
     apply(calls), apply(bundles))

/* Copies what remains of the bodies to new arrays. */
static void lay_out_bodies(Commit *c) {
    Module *m = c->edit->m, to = {0};
    c->moved[VALUE_ARGUMENT] = memory_zeroed(m->arguments.count, sizeof(uint32_t));
    c->moved[VALUE_INST] = memory_zeroed(m->insts.count, sizeof(uint32_t));
    c->moved[VALUE_BLOCK] = memory_zeroed(m->blocks.count, sizeof(uint32_t));
#define START(array) (vector_reserve(&to.array, m->array.count + 1), vector_extend(&to.array, 1))
    FOR_BODY_ARRAYS(START);
    for (uint32_t i = 1; i < m->globals.count; i++)
        copy_body(c, &to, value_make(VALUE_GLOBAL, i));
#define ADOPT(array) (free(m->array.items), m->array = to.array)
    FOR_BODY_ARRAYS(ADOPT);
}

static void renumber(const Commit *c, Value *value) {
    if (!value_is_local(*value) || !c->moved[VALUE_INST])
        return;
    uint32_t index = c->moved[value_kind(*value)][value_index(*value)];
    *value = value_make(index ? value_kind(*value) : VALUE_BROKEN, index);
}

static inline void update_use(Use use, void *context) {
    Commit *c = context;
    Value value = *use.operand;
    if (c->edit->replaced_kinds >> value_kind(value) & 1) {
        *use.operand = edit_resolve(c->edit, value);
        c->has_changed_nodes |= value_kind(use.user) == VALUE_NODE && use.operand->id != value.id;
    }
    renumber(c, use.operand);
}

static void update_uses(Commit *c) {
    Module *m = c->edit->m;
    module_visit_uses(m, USES_ANYWHERE & ~(USES_IN_CONSTANTS | USES_IN_ATTACHMENTS), update_use, c);
    if (c->edit->replaced_kinds >> VALUE_NODE & 1)
        module_visit_uses(m, USES_IN_ATTACHMENTS, update_use, c);
    for (uint32_t i = 1; c->moved[VALUE_BLOCK] && i < m->constants.count; i++) {
        if (m->constants.items[i].kind == CONST_BLOCKADDRESS) {
            renumber(c, &m->constant_operands.items[m->constants.items[i].operands.first + 1]);
            constant_rehash(m, i);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < m->use_list_orders.count; i++) {
        UseListOrder order = m->use_list_orders.items[i];
        if (value_kind(order.value) != VALUE_BROKEN && !constant_is(m, order.value, CONST_POISON) &&
            (!order.function.id || value_global(m, order.function)->kind != GLOBAL_REMOVED))
            m->use_list_orders.items[kept++] = order;
    }
    m->use_list_orders.count = kept;
}

/* A global that is in the order twice has moved to its later position. */
static void update_global_order(Module *m) {
    uint32_t *positions = memory_zeroed(m->globals.count, sizeof *positions), kept = 0;
    for (uint32_t i = 0; i < m->global_order.count; i++)
        positions[value_index(m->global_order.items[i])] = i;
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        Value global = m->global_order.items[i];
        if (positions[value_index(global)] == i && value_global(m, global)->kind != GLOBAL_REMOVED)
            m->global_order.items[kept++] = global;
    }
    m->global_order.count = kept;
    free(positions);
}

/* Metadata */

typedef struct {
    Module *m;
    bool *is_unused; /* by node */
    ValueVector pending;
} NodeSweep;

/* Gives the mark to the pending nodes and to all that they reach. */
static void mark_pending(NodeSweep *s, bool is_unused) {
    while (s->pending.count) {
        Value value = vector_pop(&s->pending);
        const Node *node = value_node(s->m, value);
        if (!node || s->is_unused[value_index(value)] == is_unused)
            continue;
        s->is_unused[value_index(value)] = is_unused;
        (void)vector_append(&s->pending, s->m->node_operands.items + node->operands.first,
                            node->operands.count);
    }
}

static inline void keep_used_node(Use use, void *context) {
    NodeSweep *s = context;
    const Node *user = value_node(s->m, use.user);
    if (value_kind(*use.operand) == VALUE_NODE && s->is_unused[value_index(*use.operand)] &&
        !(user && (s->is_unused[value_index(use.user)] || user->flags & NODE_MERGED))) {
        vector_push(&s->pending, *use.operand);
        mark_pending(s, false);
    }
}

/* They keep their kinds and locations, because the first mention of a kind decides the order in
 * which attachments are printed. */
static void clear_unowned_attachments(Module *m) {
    bool *is_owned = memory_zeroed(m->attachments.count, sizeof *is_owned);
    for (uint32_t i = 1; i < m->insts.count; i++)
        FOR_SPAN (at, m->insts.items[i].attachments)
            is_owned[at] = true;
    for (uint32_t i = 1; i < m->globals.count; i++)
        FOR_SPAN (at, m->globals.items[i].attachments)
            is_owned[at] = true;
    for (uint32_t at = 0; at < m->attachments.count; at++)
        if (!is_owned[at])
            m->attachments.items[at].node = NO_VALUE;
    free(is_owned);
}

/* Empties the nodes that only removed instructions and globals led to. */
static void remove_unused_metadata(Edit *edit) {
    Module *m = edit->m;
    NodeSweep s = {m, memory_zeroed(m->nodes.count, sizeof(bool)), edit->released_nodes};
    mark_pending(&s, true);
    module_visit_uses(m, USES_IN_INSTS | USES_IN_NODES | USES_IN_ATTACHMENTS, keep_used_node, &s);
    for (uint32_t id = 1; id < m->nodes.count; id++) {
        if (!s.is_unused[id])
            continue;
        FOR_SPAN (i, m->nodes.items[id].operands)
            m->node_operands.items[i] = NO_VALUE;
        m->nodes.items[id] = (Node){.kind = MD_TUPLE, .flags = NODE_MERGED};
    }
    clear_unowned_attachments(m);
    edit->released_nodes = s.pending;
    free(s.is_unused);
}

static void update_named_metadata(Module *m) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < m->named_metadata.count; i++) {
        uint32_t *position = map_at(&m->named_metadata_by_name, m->named_metadata.items[i].name.id);
        if (*position != i + 1)
            continue;
        m->named_metadata.items[kept++] = m->named_metadata.items[i];
        *position = kept;
    }
    m->named_metadata.count = kept;
}

static void update_derived_tables(Module *m) {
    statepoints_index(m);
    types_measure_all(m);
}

void edit_commit(Edit *edit) {
    Module *m = edit->m;
    Commit c = {.edit = edit};
    for (uint32_t i = 1; edit->has_removed_edges && i < m->globals.count; i++)
        repair_phis(edit, value_make(VALUE_GLOBAL, i));
    /* A cycle needs the types of its locals, which are about to move. */
    for (uint32_t i = 0; i < edit->replacements.entries.count; i++)
        edit_resolve(edit, (Value){(uint32_t)edit->replacements.entries.items[i].key});
    if (edit->replaced_kinds || edit->type_replacements.entries.count || edit->inst_links.count) {
        edit_intern_again(edit);
        if (edit->inst_links.count)
            lay_out_bodies(&c);
        update_uses(&c);
    }
    update_global_order(m);
    if (edit->has_removed_named_metadata)
        update_named_metadata(m);
    if (edit->released_nodes.count)
        remove_unused_metadata(edit);
    if (m->is_finished && c.has_changed_nodes)
        nodes_unique(m, 1);
    if (m->is_finished)
        update_derived_tables(m);
    for (size_t i = 0; i < COUNT_OF(c.moved); i++)
        free(c.moved[i]);
    map_free(&edit->replacements);
    map_free(&edit->type_replacements);
    free(edit->inst_links.items);
    free(edit->block_links.items);
    free(edit->function_links.items);
    free(edit->released_nodes.items);
    *edit = (Edit){.m = m};
}

void module_finish(Module *m, unsigned threads) {
    nodes_unique(m, threads);
    update_derived_tables(m);
    m->is_finished = true;
}

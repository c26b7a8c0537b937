/* Numbers the unnamed values, metadata nodes and attribute groups in the order in which LLVM meets
 * them. The walks for nodes, for structs and for the rest share nothing, and run side by side. */
#include "ir/print/printer.h"
#include "ir/support/parallel.h"

typedef struct {
    const Module *m;
    Numbering *n;
    /* For each kind of node, the fields that may hold a node, in the order of numbering. */
    uint8_t indexes[NODE_KIND_COUNT][NODE_MAX_FIELDS];
    uint32_t index_counts[NODE_KIND_COUNT];
    IndexVector pending, order;
} SlotCounter;

static inline bool is_new_node(const SlotCounter *c, Value value) {
    return value_kind(value) == VALUE_NODE && !c->n->values[VALUE_NODE][value_index(value)];
}

static inline void push_node(SlotCounter *c, Value value) {
    if (is_new_node(c, value))
        vector_push(&c->pending, value_index(value));
}

/* Depth first, each node before its operands. */
static void number_from(SlotCounter *c, uint32_t root) {
    uint32_t *numbers = c->n->values[VALUE_NODE];
    vector_push(&c->pending, root);
    while (c->pending.count) {
        uint32_t id = vector_pop(&c->pending);
        const Node *node = &c->m->nodes.items[id];
        if (numbers[id] || node_is_inline(node))
            continue;
        vector_push(&c->order, id);
        numbers[id] = c->order.count;
        if (node->kind == MD_TUPLE || node->kind == MD_GENERIC || node->kind == MD_LAYER_LIST)
            for (uint32_t i = node->operands.count; i--;)
                push_node(c, node_operand(c->m, node, i));
        else
            for (uint32_t i = c->index_counts[node->kind]; i--;)
                push_node(c, node_operand(c->m, node, c->indexes[node->kind][i]));
    }
}

static inline void number_node(SlotCounter *c, Value value) {
    if (is_new_node(c, value))
        number_from(c, value_index(value));
}

static void number_attachments(SlotCounter *c, Span attachments) {
    FOR_SPAN (i, attachments)
        number_node(c, c->m->attachments.items[i].node);
}

static void number_nodes_of_body(SlotCounter *c, Span insts) {
    FOR_SPAN (i, insts) {
        const Inst *inst = &c->m->insts.items[i];
        FOR_SPAN (at, inst->operands)
            number_node(c, c->m->operands.items[at]);
        number_node(c, inst->dbg);
        number_attachments(c, inst->attachments);
    }
}

static void number_nodes_of_globals(SlotCounter *c, bool of_functions) {
    for (uint32_t i = 0; i < c->n->global_order.count; i++) {
        const Global *global = value_global(c->m, c->n->global_order.items[i]);
        if ((global->kind == GLOBAL_FUNCTION) == of_functions) {
            number_attachments(c, global->attachments);
            number_nodes_of_body(c, global->insts);
        }
    }
}

static void number_nodes(Numbering *n, const Module *m, unsigned release) {
    SlotCounter c = {.m = m, .n = n};
    for (NodeKind kind = 0; kind < NODE_KIND_COUNT; kind++)
        c.index_counts[kind] = node_numbering_order(kind, release, c.indexes[kind]);
    number_nodes_of_globals(&c, false);
    for (uint32_t i = 0; i < m->named_metadata.count; i++)
        for (uint32_t at = 0; at < m->named_metadata.items[i].nodes.count; at++)
            number_node(&c, m->named_metadata.items[i].nodes.items[at]);
    number_nodes_of_globals(&c, true);
    n->node_order = c.order;
    vector_free(&c.pending);
}

static void number_group(Numbering *n, const Module *m, AttrListId list) {
    AttrSetId set = attr_list_get(m, list)->function;
    if (set.id && !n->groups[set.id]) {
        vector_push(&n->group_order, set.id);
        n->groups[set.id] = n->group_order.count;
    }
}

static void number_body(Numbering *n, const Module *m, const Global *function) {
    uint32_t next = 0;
    FOR_SPAN (i, function->arguments)
        if (!name_string(m->arguments.items[i].name).id)
            n->values[VALUE_ARGUMENT][i] = next++;
    FOR_SPAN (block, function->blocks) {
        if (!name_string(m->blocks.items[block].name).id)
            n->values[VALUE_BLOCK][block] = next++;
        FOR_SPAN (i, m->blocks.items[block].insts) {
            const Inst *inst = &m->insts.items[i];
            n->values[VALUE_INST][i] = next;
            next += inst->type.id != TYPE_VOID && !name_string(inst->name).id;
            if (opcode_is_call(inst->opcode) || record_was_call(inst))
                number_group(n, m, inst_call(m, inst)->attrs);
        }
    }
}

static void number_values_and_groups(Numbering *n, const Module *m) {
    for (uint32_t i = 0, next = 0; i < n->global_order.count; i++) {
        const Global *global = value_global(m, n->global_order.items[i]);
        if (!name_string(global->name).id)
            n->values[VALUE_GLOBAL][global - m->globals.items] = next++;
        number_group(n, m, global->attrs);
    }
    for (uint32_t i = 0; i < n->global_order.count; i++)
        number_body(n, m, value_global(m, n->global_order.items[i]));
}

static void number_types(Numbering *n, const Module *m) {
    n->structs = structs_in_use(m);
    n->types = memory_zeroed(m->types.count, sizeof *n->types);
    for (uint32_t i = 0, next = 0; i < n->structs.count; i++)
        if (!name_string(type_get(m, n->structs.items[i])->name).id)
            n->types[n->structs.items[i].id] = next++;
}

static void order_globals(Numbering *n, const Module *m) {
    static const GlobalKind kinds[] = {GLOBAL_VARIABLE, GLOBAL_ALIAS, GLOBAL_IFUNC,
                                       GLOBAL_FUNCTION};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        for (uint32_t i = 0; i < m->global_order.count; i++)
            if (value_global(m, m->global_order.items[i])->kind == kinds[kind])
                vector_push(&n->global_order, m->global_order.items[i]);
}

/* A directive moves each use from where the one before it has left that use. */
static void sort_uses(Numbering *n, const Module *m, const UseListOrder *directive) {
    uint32_t *latest = map_at(&n->block_orders, directive->value.id);
    Span before = *latest ? n->use_orders.items[*latest - 1] : (Span){0};
    Span after = {n->use_ages.count, directive->indexes.count};
    const uint32_t *indexes = m->use_list_indexes.items + directive->indexes.first;
    (void)vector_append(&n->use_ages, indexes, after.count);
    for (uint32_t i = 0; i < after.count; i++)
        n->use_ages.items[after.first + indexes[i]] =
            before.count == after.count ? n->use_ages.items[before.first + i] : i;
    vector_push(&n->use_orders, after);
    *latest = n->use_orders.count;
}

enum { WALK_NODES, WALK_TYPES, WALK_VALUES, WALK_COUNT };

typedef struct {
    Numbering *n;
    const Module *m;
    unsigned release;
} Walks;

static void walk(void *context, unsigned worker, uint32_t task) {
    const Walks *walks = context;
    (void)worker;
    if (task == WALK_NODES)
        number_nodes(walks->n, walks->m, walks->release);
    else if (task == WALK_TYPES)
        number_types(walks->n, walks->m);
    else
        number_values_and_groups(walks->n, walks->m);
}

void numbering_build(Numbering *n, const Module *m, unsigned release, unsigned threads) {
    const uint32_t counts[] = {[VALUE_GLOBAL] = m->globals.count,
                               [VALUE_ARGUMENT] = m->arguments.count,
                               [VALUE_INST] = m->insts.count,
                               [VALUE_BLOCK] = m->blocks.count,
                               [VALUE_NODE] = m->nodes.count};
    *n = (Numbering){.groups = memory_zeroed(m->attr_sets.count, sizeof *n->groups)};
    for (ValueKind kind = VALUE_GLOBAL; kind <= VALUE_NODE; kind++)
        n->values[kind] = memory_zeroed(counts[kind], sizeof(uint32_t));
    order_globals(n, m);
    parallel_run(threads, WALK_COUNT, walk, &(Walks){n, m, release});
    if (m->is_fragment)
        number_as_written(n, m);
    for (uint32_t i = 0; i < m->use_list_orders.count; i++)
        if (value_kind(m->use_list_orders.items[i].value) == VALUE_BLOCK)
            sort_uses(n, m, &m->use_list_orders.items[i]);
    if (!release_has(release, FEATURE_NUMBERED_LABEL))
        for (uint32_t i = 1; i < m->constants.count; i++)
            if (m->constants.items[i].kind == CONST_BLOCKADDRESS)
                *map_at(&n->addressed_blocks, constant_operand(m, &m->constants.items[i], 1).id) =
                    1;
}

void numbering_free(Numbering *n) {
    for (ValueKind kind = VALUE_GLOBAL; kind <= VALUE_NODE; kind++)
        free(n->values[kind]);
    free(n->groups);
    free(n->types);
    vector_free(&n->node_order);
    vector_free(&n->group_order);
    vector_free(&n->structs);
    vector_free(&n->global_order);
    map_free(&n->block_orders);
    map_free(&n->addressed_blocks);
    vector_free(&n->use_orders);
    vector_free(&n->use_ages);
}

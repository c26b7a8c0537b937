/* Numbers the unnamed values, metadata nodes and attribute groups in the order in which LLVM meets
 * them. */
#include "ir/print/printer.h"

typedef struct {
    const Module *m;
    Numbering *n;
    /* For each kind of node, the fields that may hold a node, in the order of numbering. */
    uint8_t places[NODE_KIND_COUNT][NODE_MAX_FIELDS];
    uint32_t place_counts[NODE_KIND_COUNT];
    IndexVector pending;
} Counter;

static void push_node(Counter *c, Value value) {
    if (value_kind(value) == VALUE_NODE && !c->n->values[VALUE_NODE][value_index(value)])
        vector_push(&c->pending, value_index(value));
}

/* Depth first, each node before its operands. */
static void number_node(Counter *c, Value root) {
    uint32_t *numbers = c->n->values[VALUE_NODE];
    for (push_node(c, root); c->pending.count;) {
        uint32_t id = vector_pop(&c->pending);
        const Node *node = &c->m->nodes.items[id];
        if (numbers[id] || node_is_inline(node))
            continue;
        vector_push(&c->n->node_order, id);
        numbers[id] = c->n->node_order.count;
        if (node->kind == MD_TUPLE || node->kind == MD_GENERIC)
            for (uint32_t i = node->operands.count; i--;)
                push_node(c, node_operand(c->m, node, i));
        else
            for (uint32_t i = c->place_counts[node->kind]; i--;)
                push_node(c, node_operand(c->m, node, c->places[node->kind][i]));
    }
}

static void number_attachments(Counter *c, Span attachments) {
    FOR_SPAN (i, attachments)
        number_node(c, c->m->attachments.items[i].node);
}

static void number_group(Counter *c, AttrListId list) {
    AttrSetId set = attr_list_get(c->m, list)->function;
    if (set.id && !c->n->groups[set.id]) {
        vector_push(&c->n->group_order, set.id);
        c->n->groups[set.id] = c->n->group_order.count;
    }
}

static void number_body(Counter *c, const Global *function) {
    const Module *m = c->m;
    uint32_t next = 0;
    FOR_SPAN (i, function->arguments)
        if (!name_string(m->arguments.items[i].name).id)
            c->n->values[VALUE_ARGUMENT][i] = next++;
    FOR_SPAN (block, function->blocks) {
        if (!name_string(m->blocks.items[block].name).id)
            c->n->values[VALUE_BLOCK][block] = next++;
        FOR_SPAN (i, m->blocks.items[block].insts) {
            const Inst *inst = &m->insts.items[i];
            if (inst->type.id != TYPE_VOID && !name_string(inst->name).id)
                c->n->values[VALUE_INST][i] = next++;
            if (opcode_is_call(inst->opcode))
                number_group(c, inst_call(m, inst)->attrs);
            FOR_SPAN (at, inst->operands)
                if (value_kind(m->operands.items[at]) == VALUE_NODE)
                    number_node(c, m->operands.items[at]);
            number_node(c, inst->dbg);
            number_attachments(c, inst->attachments);
        }
    }
}

static void number_globals(Counter *c, GlobalKind kind, uint32_t *next) {
    for (uint32_t i = 0; i < c->m->global_order.count; i++) {
        const Global *global = value_global(c->m, c->m->global_order.items[i]);
        if (global->kind != kind)
            continue;
        vector_push(&c->n->global_order, c->m->global_order.items[i]);
        if (!name_string(global->name).id)
            c->n->values[VALUE_GLOBAL][global - c->m->globals.items] = (*next)++;
        if (kind != GLOBAL_FUNCTION)
            number_attachments(c, global->attachments);
        number_group(c, global->attrs);
    }
}

static void number_types(Numbering *n, const Module *m) {
    n->structs = structs_in_use(m);
    n->types = memory_zeroed(m->types.count, sizeof *n->types);
    for (uint32_t i = 0, next = 0; i < n->structs.count; i++)
        if (!name_string(type_get(m, n->structs.items[i])->name).id)
            n->types[n->structs.items[i].id] = next++;
}

void numbering_build(Numbering *n, const Module *m, unsigned release) {
    const uint32_t counts[] = {[VALUE_GLOBAL] = m->globals.count,
                               [VALUE_ARGUMENT] = m->arguments.count,
                               [VALUE_INST] = m->insts.count,
                               [VALUE_BLOCK] = m->blocks.count,
                               [VALUE_NODE] = m->nodes.count};
    *n = (Numbering){.groups = memory_zeroed(m->attr_sets.count, sizeof *n->groups)};
    for (ValueKind kind = VALUE_GLOBAL; kind <= VALUE_NODE; kind++)
        n->values[kind] = memory_zeroed(counts[kind], sizeof(uint32_t));
    Counter c = {.m = m, .n = n};
    uint32_t next = 0;
    for (NodeKind kind = 0; kind < NODE_KIND_COUNT; kind++)
        c.place_counts[kind] = node_numbering_order(kind, release, c.places[kind]);
    number_globals(&c, GLOBAL_VARIABLE, &next);
    number_globals(&c, GLOBAL_ALIAS, &next);
    number_globals(&c, GLOBAL_IFUNC, &next);
    for (uint32_t i = 0; i < m->named_metadata.count; i++)
        for (uint32_t at = 0; at < m->named_metadata.items[i].nodes.count; at++)
            number_node(&c, m->named_metadata.items[i].nodes.items[at]);
    number_globals(&c, GLOBAL_FUNCTION, &next);
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *function = value_function(m, m->global_order.items[i]);
        if (function) {
            number_attachments(&c, function->attachments);
            number_body(&c, function);
        }
    }
    vector_free(&c.pending);
    number_types(n, m);
    for (uint32_t i = 0; i < m->use_list_orders.count; i++)
        *map_at(&n->block_orders, m->use_list_orders.items[i].value.id) = i + 1;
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
}

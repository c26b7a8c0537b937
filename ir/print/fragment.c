/* A fragment is printed to go back into the module that it came from. So its globals, types, nodes
 * and attribute groups keep their numbers, what it defines is printed even if it does not use it,
 * and what it only names is not defined. */
#include "ir/print/printer.h"

static int compare_node_numbers(const void *a, const void *b, void *numbers) {
    const uint32_t *number = numbers;
    return COMPARE(number[*(const uint32_t *)a], number[*(const uint32_t *)b]);
}

/* A node that was written where it is used stays there. A transform may have made one that cannot:
 * `sizes` has the number of operands that each of the earlier nodes expands to. */
static bool fits_inline(const Module *m, uint32_t id, uint32_t *sizes) {
    enum { MOST_OPERANDS = 1024 };
    const Node *node = &m->nodes.items[id];
    uint64_t size = node->operands.count;
    FOR_SPAN (i, node->operands) {
        Value operand = m->node_operands.items[i];
        if (value_node(m, operand) && !value_node(m, operand)->is_numbered)
            size += value_index(operand) < id ? sizes[value_index(operand)] : MOST_OPERANDS;
    }
    bool fits = size <= MOST_OPERANDS && !(node->flags & NODE_DISTINCT);
    sizes[id] = fits ? (uint32_t)size : 0;
    return fits || node_is_inline(node);
}

/* Named metadata takes no node in place. `next` is the first number that is free. */
static void number_listed_nodes(Numbering *n, const Module *m, uint32_t next) {
    for (uint32_t i = 0; i < m->named_metadata.count; i++) {
        const ValueVector *list = &m->named_metadata.items[i].nodes;
        for (uint32_t k = 0; k < list->count; k++) {
            uint32_t id = value_index(list->items[k]);
            if (n->values[VALUE_NODE][id] || node_is_inline(&m->nodes.items[id]))
                continue;
            n->values[VALUE_NODE][id] = ++next;
            vector_push(&n->node_order, id);
        }
    }
}

static void number_nodes_as_written(Numbering *n, const Module *m) {
    uint32_t *numbers = n->values[VALUE_NODE], next = 0;
    uint32_t *sizes = memory_zeroed(m->nodes.count, sizeof *sizes);
    for (uint32_t id = 1; id < m->nodes.count; id++)
        if (m->nodes.items[id].is_numbered)
            next = MAX(next, m->nodes.items[id].number + 1);
    n->node_order.count = 0;
    for (uint32_t id = 1; id < m->nodes.count; id++) {
        const Node *node = &m->nodes.items[id];
        bool has_number = node->is_numbered || !fits_inline(m, id, sizes);
        numbers[id] = !has_number ? 0 : node->is_numbered ? node->number + 1 : ++next;
        if (has_number && node->kind != MD_BROKEN && !(node->flags & NODE_MERGED))
            vector_push(&n->node_order, id);
    }
    number_listed_nodes(n, m, next);
    sort_items_with(n->node_order.items, n->node_order.count, sizeof *n->node_order.items,
                    compare_node_numbers, numbers);
    free(sizes);
}

static int compare_type_locs(const void *a, const void *b, void *module) {
    return COMPARE(type_get(module, *(const TypeId *)a)->loc,
                   type_get(module, *(const TypeId *)b)->loc);
}

static void number_types_as_written(Numbering *n, const Module *m) {
    n->structs.count = 0;
    for (uint32_t id = 1; id < m->types.count; id++) {
        const Type *type = &m->types.items[id];
        n->types[id] = type->name.id & ~NAME_NUMBERED;
        if (type->flags & TYPE_NAMED && !(type->flags & TYPE_UNKNOWN))
            vector_push(&n->structs, (TypeId){id});
    }
    sort_items_with(n->structs.items, n->structs.count, sizeof *n->structs.items, compare_type_locs,
                    (void *)m);
}

void number_as_written(Numbering *n, const Module *m) {
    uint32_t next = 0;
    for (uint32_t i = 1; i < m->globals.count; i++)
        if (m->globals.items[i].name.id & NAME_NUMBERED)
            next = MAX(next, (m->globals.items[i].name.id & ~NAME_NUMBERED) + 1);
    for (uint32_t i = 1; i < m->globals.count; i++) {
        Name name = m->globals.items[i].name;
        n->values[VALUE_GLOBAL][i] = name.id ? name.id & ~NAME_NUMBERED : next++;
    }
    number_nodes_as_written(n, m);
    number_types_as_written(n, m);
    n->group_order.count = 0;
}

/* The key of a string attribute that stands for the unknown group whose number follows. */
#define GROUP_KEY "\1llvet group "

void fragment_dissolve_groups(Module *m) {
    VECTOR(Attr) unknown = {0};
    for (uint32_t id = 1; id < m->attr_lists.count; id++) {
        AttrList *list = &m->attr_lists.items[id];
        unknown.count = 0;
        FOR_SPAN (i, list->written) {
            WrittenEffect item = m->written_effects.items[i];
            if (item.kind != ATTR_GROUP || m->attr_groups.items[item.value].defined)
                continue;
            char *key = string_format(GROUP_KEY "%u", m->attr_groups.items[item.value].number);
            Attr attr = attr_from_strings(m, key, TEXT(""));
            vector_push(&unknown, attr);
            free(key);
        }
        if (unknown.count) {
            AttrSetId sets[] = {list->function, attr_set_intern(m, unknown.items, unknown.count)};
            list->function = attr_sets_merge(m, sets, COUNT_OF(sets));
        }
    }
    for (uint32_t i = 0; i < m->attr_groups.count; i++)
        m->attr_groups.items[i] = (AttrGroup){.defined = true};
    vector_free(&unknown);
}

static bool is_dissolved(const AttrGroup *group) {
    return group->defined && !group->set.id;
}

void print_attributes_as_written(Printer *p, const AttrList *list) {
    const Module *m = p->m;
    FOR_SPAN (i, attr_set_get(m, list->function)->attrs) {
        const Attr *attr = &m->attrs.items[i];
        Text key = attr->kind == ATTR_STRING ? string_get(m, attr->key) : TEXT("");
        put_char(p, ' ');
        if (text_consume(&key, GROUP_KEY)) {
            put_char(p, '#');
            buffer_add_text(&p->out, key);
        } else {
            print_attribute(p, attr, ATTRS_INLINE);
        }
    }
    FOR_SPAN (i, list->written) {
        const WrittenEffect *item = &m->written_effects.items[i];
        if (item->kind == ATTR_GROUP && !is_dissolved(&m->attr_groups.items[item->value]))
            put_wrapped(p, " #", m->attr_groups.items[item->value].number, "");
    }
}

static int compare_groups(const void *a, const void *b) {
    return COMPARE(((const AttrGroup *)a)->number, ((const AttrGroup *)b)->number);
}

void print_groups_as_written(Printer *p) {
    VECTOR(AttrGroup) groups = {0};
    for (uint32_t i = 0; i < p->m->attr_groups.count; i++)
        if (p->m->attr_groups.items[i].set.id)
            vector_push(&groups, p->m->attr_groups.items[i]);
    vector_sort(&groups, compare_groups);
    for (uint32_t i = 0; i < groups.count; i++) {
        put_wrapped(p, i ? "attributes #" : "\nattributes #", groups.items[i].number, " = {");
        print_attribute_set(p, groups.items[i].set, ATTRS_IN_GROUP);
        put(p, " }\n");
        printer_may_spill(p);
    }
    vector_free(&groups);
}

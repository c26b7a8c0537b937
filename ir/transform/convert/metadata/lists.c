/* Who lists what is local to a function. Imports, and later types and static variables, moved from
 * the lists of the compile unit to the subprogram's `retainedNodes:`. */
#include "ir/transform/convert/converter.h"

/* An item that is to join a list. */
typedef struct {
    Value owner;
    uint32_t field, order;
    Value item;
} Move;

typedef struct {
    Converter *c;
    Module *m;
    VECTOR(Move) moves;
    Map subprograms; /* by block */
    Map settled;     /* by a list and a field: no item leaves it, for any of its owners */
    bool has_retained_local;
} Mover;

static void move(Mover *v, Step step, Value item, Value owner, uint32_t field) {
    note_change(v->c, step, value_loc(v->m, item));
    if (value_node(v->m, owner)) {
        Move added = {owner, field, v->moves.count, item};
        vector_push(&v->moves, added);
    }
}

/* Each of these returns whether the item leaves the list. */
typedef bool Sorter(Mover *v, Value owner, uint32_t field, Value item);

static bool leaves_subprogram(Mover *v, Value subprogram, uint32_t field, Value item) {
    const Module *m = v->m;
    const Node *node = value_node(m, item);
    Value unit = node_operand(m, value_node(m, subprogram), DI_SUBPROGRAM_UNIT);
    bool is_import = node->kind == MD_IMPORT;
    Step step = is_import ? STEP_RETAINED_IMPORT : STEP_RETAINED_LOCAL;
    if (is_import)
        field = DI_UNIT_IMPORTS;
    else if (node->kind == MD_GLOBAL_EXPRESSION)
        field = DI_UNIT_GLOBALS;
    else if (node->kind == MD_COMPOSITE_TYPE &&
             node_number(m, node, DI_COMPOSITE_TYPE_TAG) == DW_TAG_enumeration_type)
        field = DI_UNIT_ENUMS;
    else if (node_is_type(node))
        field = DI_UNIT_RETAINED_TYPES;
    else
        return false;
    v->has_retained_local |= !is_import;
    if (v->c->applies[step])
        move(v, step, item, unit, field);
    return v->c->applies[step];
}

static bool leaves_unit(Mover *v, Value unit, uint32_t field, Value item) {
    Step step = field == DI_UNIT_IMPORTS ? STEP_LISTED_IMPORT : STEP_LISTED_LOCAL;
    bool must_leave = v->c->applies[step];
    Value subprogram =
        scope_subprogram(v->m, &v->subprograms, node_scope(v->m, value_node(v->m, item)));
    (void)unit;
    if (must_leave && subprogram.id)
        move(v, step, item, subprogram, DI_SUBPROGRAM_RETAINED_NODES);
    return must_leave && subprogram.id;
}

static ValueVector items_of(const Module *m, Value owner, uint32_t field) {
    const Node *list = md_node_of(m, node_operand(m, value_node(m, owner), field), MD_TUPLE);
    ValueVector items = {0};
    if (list)
        (void)vector_append(&items, m->node_operands.items + list->operands.first,
                            list->operands.count);
    return items;
}

/* Equal lists are one node, so a changed list is a new one. */
static void set_items(Module *m, Value owner, uint32_t field, const ValueVector *items) {
    node_set_operand(m, owner, field,
                     node_intern(m, MD_TUPLE, items->items, items->count, value_loc(m, owner)));
}

static void sort_list(Mover *v, Value owner, uint32_t field, Sorter *leaves) {
    uint64_t key = pair_key(node_operand(v->m, value_node(v->m, owner), field).id, field);
    if (map_get(&v->settled, key))
        return;
    ValueVector items = items_of(v->m, owner, field);
    uint32_t count = items.count;
    items.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!value_node(v->m, items.items[i]) || !leaves(v, owner, field, items.items[i]))
            items.items[items.count++] = items.items[i];
    if (items.count != count)
        set_items(v->m, owner, field, &items);
    else
        *map_at(&v->settled, key) = true;
    vector_free(&items);
}

static bool is_same_list(const Move *a, const Move *b) {
    return a->owner.id == b->owner.id && a->field == b->field;
}

static int by_list(const void *left, const void *right) {
    const Move *a = left, *b = right;
    if (is_same_list(a, b))
        return COMPARE(a->order, b->order);
    return COMPARE(pair_key(a->owner.id, a->field), pair_key(b->owner.id, b->field));
}

static void finish_moves(Mover *v) {
    vector_sort(&v->moves, by_list);
    for (const Move *next = v->moves.items, *end = next + v->moves.count; next < end;) {
        const Move *first = next;
        ValueVector items = items_of(v->m, first->owner, first->field);
        Map listed = {0};
        for (uint32_t i = 0; i < items.count; i++)
            *map_at(&listed, items.items[i].id) = true;
        for (; next < end && is_same_list(first, next); next++)
            if (!(*map_at(&listed, next->item.id))++)
                vector_push(&items, next->item);
        set_items(v->m, first->owner, first->field, &items);
        vector_free(&items);
        map_free(&listed);
    }
    v->c->has_equal_nodes = true;
}

/* An older back end has no entry for a block when it writes a type or a static variable. */
static void lift_out_of_block(Mover *v, Value value) {
    const Node *node = value_node(v->m, value);
    const NodeInfo *info = &node_table[node->kind];
    if (!node_is_type(node) && node->kind != MD_GLOBAL_VARIABLE)
        return;
    Value scope = node_scope(v->m, node);
    if (!md_is_block(v->m, scope))
        return;
    note_change(v->c, STEP_BLOCK_SCOPE, node->loc);
    for (uint32_t i = 0; i < info->field_count; i++)
        if (strcmp(info->fields[i].spelling, "scope") == 0)
            node_set_operand(v->m, value, i, scope_subprogram(v->m, &v->subprograms, scope));
}

/* What an older release cannot describe at all */

/* The step that drops the item, or STEP_COUNT. A front end leaves a string literal without a name.
 */
static Step step_against_item(const Converter *c, const Node *item) {
    const Module *m = c->m;
    if (item->kind == MD_ENUMERATOR) {
        Value value = node_operand(m, item, DI_ENUMERATOR_VALUE);
        const Constant *number = value_constant(m, value);
        bool fits = !number || number->kind != CONST_WIDE_INT || number->limbs.count == 1 ||
                    (number->limbs.count == 2 && !m->limbs.items[number->limbs.first + 1]);
        return !fits && c->applies[STEP_WIDE_ENUMERATOR] ? STEP_WIDE_ENUMERATOR : STEP_COUNT;
    }
    const Node *variable =
        item->kind == MD_GLOBAL_EXPRESSION
            ? md_node_of(m, node_operand(m, item, DI_GLOBAL_EXPRESSION_VAR), MD_GLOBAL_VARIABLE)
            : NULL;
    return variable && c->applies[STEP_UNNAMED_GLOBAL] &&
                   !node_operand(m, variable, DI_GLOBAL_VARIABLE_NAME).id
               ? STEP_UNNAMED_GLOBAL
               : STEP_COUNT;
}

static bool is_indescribable(Mover *v, Value owner, uint32_t field, Value item) {
    Step step = step_against_item(v->c, value_node(v->m, item));
    (void)owner, (void)field;
    if (step != STEP_COUNT)
        note_change(v->c, step, value_loc(v->m, item));
    return step != STEP_COUNT;
}

static void drop_indescribable(Mover *v) {
    Module *m = v->m;
    for (uint32_t count = m->nodes.count, i = 1; i < count; i++) {
        Value node = value_make(VALUE_NODE, i);
        if (m->nodes.items[i].kind == MD_UNIT)
            sort_list(v, node, DI_UNIT_GLOBALS, is_indescribable);
        else if (m->nodes.items[i].kind == MD_COMPOSITE_TYPE &&
                 v->c->applies[STEP_WIDE_ENUMERATOR] &&
                 node_number(m, &m->nodes.items[i], DI_COMPOSITE_TYPE_TAG) ==
                     DW_TAG_enumeration_type)
            sort_list(v, node, DI_COMPOSITE_TYPE_ELEMENTS, is_indescribable);
    }
    for (Global *global = m->globals.items; global < m->globals.items + m->globals.count;
         global++) {
        uint32_t kept = 0;
        FOR_SPAN (i, global->attachments)
            if (step_against_item(v->c, value_node(m, m->attachments.items[i].node)) == STEP_COUNT)
                m->attachments.items[global->attachments.first + kept++] = m->attachments.items[i];
        global->attachments.count = kept;
    }
}

void convert_debug_lists(Converter *c) {
    Module *m = c->m;
    Mover v = {.c = c, .m = m};
    bool goes_down = c->applies[STEP_RETAINED_LOCAL] || c->applies[STEP_RETAINED_IMPORT];
    bool goes_up = c->applies[STEP_LISTED_LOCAL] || c->applies[STEP_LISTED_IMPORT];
    for (uint32_t count = m->nodes.count, i = 1; i < count; i++) {
        Value node = value_make(VALUE_NODE, i);
        NodeKind kind = m->nodes.items[i].kind;
        if (kind == MD_SUBPROGRAM && goes_down)
            sort_list(&v, node, DI_SUBPROGRAM_RETAINED_NODES, leaves_subprogram);
        if (kind == MD_UNIT && goes_up) {
            sort_list(&v, node, DI_UNIT_ENUMS, leaves_unit);
            sort_list(&v, node, DI_UNIT_GLOBALS, leaves_unit);
            sort_list(&v, node, DI_UNIT_IMPORTS, leaves_unit);
        }
    }
    /* The releases that write such scopes also list the types and variables in `retainedNodes:`. */
    if (c->applies[STEP_BLOCK_SCOPE] &&
        (v.has_retained_local || !step_applies(STEP_BLOCK_SCOPE, m->release)))
        for (uint32_t i = 1; i < m->nodes.count; i++)
            lift_out_of_block(&v, value_make(VALUE_NODE, i));
    if (v.moves.count)
        finish_moves(&v);
    map_free(&v.settled);
    if (c->applies[STEP_UNNAMED_GLOBAL])
        drop_indescribable(&v);
    map_free(&v.settled);
    vector_free(&v.moves);
    map_free(&v.subprograms);
}

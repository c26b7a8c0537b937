/* LLVM 23 lets a subprogram retain its local types, and silently drops any other type from the
 * list. Subprograms may share a list, so each list is read once and its items are assigned to their
 * owners. */
#include "ir/transform/upgrade/upgrade.h"

typedef struct {
    Value owner, item;
    uint32_t position;
} OwnedItem;

typedef struct {
    Module *m;
    Map owner_by_block;  /* for scope_subprogram */
    Map kept_by_owner;   /* the list that replaces a subprogram's */
    Map outcome_by_list; /* a ListOutcome */
    VECTOR(OwnedItem) owned;
} RetainedNodes;

/* What becomes of a list for a subprogram that owns nothing in it. */
typedef enum {
    LIST_UNREAD,
    LIST_EMPTIED, /* it holds only types */
    LIST_KEPT,    /* it is empty, or holds something else, which the verifier will refuse */
} ListOutcome;

static Value retained_list(const Module *m, const Node *node) {
    if (!node || node->kind != MD_SUBPROGRAM || !(node->flags & NODE_DISTINCT))
        return NO_VALUE;
    Value list = node_operand(m, node, DI_SUBPROGRAM_RETAINED_NODES);
    return md_node_of(m, list, MD_TUPLE) ? list : NO_VALUE;
}

static bool is_type(const Module *m, Value item) {
    return value_node(m, item) && node_is_type(value_node(m, item));
}

static uint32_t count_types(const Module *m, const Node *list) {
    uint32_t count = 0;
    FOR_SPAN (i, list->operands)
        count += is_type(m, m->node_operands.items[i]);
    return count;
}

static int by_owner(const void *left, const void *right) {
    const OwnedItem *a = left, *b = right;
    return a->owner.id != b->owner.id ? COMPARE(a->owner.id, b->owner.id)
                                      : COMPARE(a->position, b->position);
}

/* An owner gets a list of its own only if nothing but types would leave it. */
static void make_owner_lists(RetainedNodes *r, Node list, uint32_t others) {
    ValueVector kept = {0};
    uint32_t own_others = 0;
    for (uint32_t i = 0; i < r->owned.count; i++) {
        OwnedItem owned = r->owned.items[i];
        vector_push(&kept, owned.item);
        own_others += !is_type(r->m, owned.item);
        if (i + 1 < r->owned.count && r->owned.items[i + 1].owner.id == owned.owner.id)
            continue;
        if (own_others == others)
            *map_at(&r->kept_by_owner, owned.owner.id) =
                node_intern(r->m, MD_TUPLE, kept.items, kept.count, list.loc).id;
        kept.count = own_others = 0;
    }
    vector_free(&kept);
}

static ListOutcome split_list(RetainedNodes *r, Value handle) {
    const Module *m = r->m;
    Node list = *value_node(m, handle);
    uint32_t others = list.operands.count - count_types(m, &list);
    if (others == list.operands.count)
        return LIST_KEPT;
    r->owned.count = 0;
    for (uint32_t i = 0; i < list.operands.count; i++) {
        Value item = node_operand(m, &list, i);
        Value owner = value_node(m, item) ? scope_subprogram(m, &r->owner_by_block,
                                                             node_scope(m, value_node(m, item)))
                                          : NO_VALUE;
        if (retained_list(m, value_node(m, owner)).id == handle.id)
            vector_push(&r->owned, (OwnedItem){owner, item, i});
    }
    vector_sort(&r->owned, by_owner);
    bool has_one_owner = r->owned.count == list.operands.count &&
                         r->owned.items[0].owner.id == vector_last(&r->owned).owner.id;
    if (has_one_owner)
        *map_at(&r->kept_by_owner, r->owned.items[0].owner.id) = handle.id;
    else
        make_owner_lists(r, list, others);
    return others ? LIST_KEPT : LIST_EMPTIED;
}

/* Most lists are such, and are read faster than their outcome is looked up. */
static bool is_short_and_without_types(const Module *m, const Node *list) {
    enum { MOST_ITEMS = 64 };
    return list->operands.count <= MOST_ITEMS && !count_types(m, list);
}

void drop_foreign_retained_types(Module *m) {
    RetainedNodes r = {.m = m};
    for (uint32_t id = 1; id < m->nodes.count; id++) {
        Value list = retained_list(m, &m->nodes.items[id]);
        if (!list.id || is_short_and_without_types(m, value_node(m, list)))
            continue;
        uint32_t *outcome = map_at(&r.outcome_by_list, list.id);
        if (*outcome == LIST_UNREAD)
            *outcome = split_list(&r, list);
        Value kept = {map_get(&r.kept_by_owner, value_make(VALUE_NODE, id).id)};
        if (!kept.id && *outcome == LIST_EMPTIED)
            kept = node_intern(m, MD_TUPLE, &kept, 0, value_loc(m, list));
        if (kept.id)
            m->node_operands
                .items[m->nodes.items[id].operands.first + DI_SUBPROGRAM_RETAINED_NODES] = kept;
    }
    map_free(&r.owner_by_block);
    map_free(&r.kept_by_owner);
    map_free(&r.outcome_by_list);
    vector_free(&r.owned);
}

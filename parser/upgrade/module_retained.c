/* LLVM 23 lets a subprogram retain its local types, and silently drops any other type from the
 * list. Subprograms may share a list, so each list is read once and its items are dealt to their
 * owners. */
#include "parser/upgrade/module_retained.h"

typedef struct {
    Value owner, item;
    uint32_t position;
} Share;

typedef struct {
    Module *m;
    Map owner_by_block;  /* a Value; the block itself if it lies in no subprogram */
    Map kept_by_owner;   /* the list that replaces a subprogram's */
    Map verdict_by_list; /* a Verdict */
    IndexVector path;
    VECTOR(Share) shares;
} Dealer;

/* What becomes of a list for a subprogram that owns nothing in it. */
typedef enum {
    LIST_UNREAD,
    LIST_EMPTIED, /* it holds only types */
    LIST_KEPT,    /* it is empty, or holds something else, which the verifier will refuse */
} Verdict;

static bool is_block(const Module *m, Value scope) {
    return md_node_of(m, scope, MD_LEXICAL_BLOCK) || md_node_of(m, scope, MD_BLOCK_FILE);
}

/* Where the blocks around an item end: at its subprogram, if it has one. */
static Value owner_of(Dealer *d, const Node *item) {
    Value scope = node_scope(d->m, item);
    while (is_block(d->m, scope)) {
        uint32_t *known = map_at(&d->owner_by_block, scope.id);
        if (*known) {
            scope.id = *known;
            break;
        }
        *known = scope.id; /* which ends a circle */
        vector_push(&d->path, scope.id);
        scope = node_scope(d->m, value_node(d->m, scope));
    }
    while (d->path.count) {
        uint32_t block = vector_pop(&d->path);
        *map_at(&d->owner_by_block, block) = scope.id ? scope.id : block;
    }
    return scope;
}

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

static int share_order(const void *left, const void *right) {
    const Share *a = left, *b = right;
    if (a->owner.id != b->owner.id)
        return a->owner.id < b->owner.id ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

/* An owner gets a list of its own only if nothing but types would leave it. */
static void give_shares(Dealer *d, Node list, uint32_t others) {
    ValueVector kept = {0};
    uint32_t own_others = 0;
    for (uint32_t i = 0; i < d->shares.count; i++) {
        Share share = d->shares.items[i];
        vector_push(&kept, share.item);
        own_others += !is_type(d->m, share.item);
        if (i + 1 < d->shares.count && d->shares.items[i + 1].owner.id == share.owner.id)
            continue;
        if (own_others == others)
            *map_at(&d->kept_by_owner, share.owner.id) =
                node_intern(d->m, MD_TUPLE, kept.items, kept.count, list.loc).id;
        kept.count = own_others = 0;
    }
    vector_free(&kept);
}

static Verdict deal_list(Dealer *d, Value handle) {
    const Module *m = d->m;
    Node list = *value_node(m, handle);
    uint32_t others = list.operands.count - count_types(m, &list);
    if (others == list.operands.count)
        return LIST_KEPT;
    d->shares.count = 0;
    for (uint32_t i = 0; i < list.operands.count; i++) {
        Value item = node_operand(m, &list, i);
        Value owner = value_node(m, item) ? owner_of(d, value_node(m, item)) : NO_VALUE;
        if (retained_list(m, value_node(m, owner)).id == handle.id)
            vector_push(&d->shares, (Share){owner, item, i});
    }
    if (d->shares.count > 1)
        qsort(d->shares.items, d->shares.count, sizeof(Share), share_order);
    bool has_one_owner = d->shares.count == list.operands.count &&
                         d->shares.items[0].owner.id == vector_last(&d->shares).owner.id;
    if (has_one_owner)
        *map_at(&d->kept_by_owner, d->shares.items[0].owner.id) = handle.id;
    else
        give_shares(d, list, others);
    return others ? LIST_KEPT : LIST_EMPTIED;
}

void drop_foreign_retained_types(Module *m) {
    Dealer d = {.m = m};
    for (uint32_t id = 1; id < m->nodes.count; id++) {
        Value list = retained_list(m, &m->nodes.items[id]);
        if (!list.id)
            continue;
        uint32_t *verdict = map_at(&d.verdict_by_list, list.id);
        if (*verdict == LIST_UNREAD)
            *verdict = deal_list(&d, list);
        Value kept = {map_get(&d.kept_by_owner, value_make(VALUE_NODE, id).id)};
        if (!kept.id && *verdict == LIST_EMPTIED)
            kept = node_intern(m, MD_TUPLE, &kept, 0, value_loc(m, list));
        if (kept.id)
            m->node_operands
                .items[m->nodes.items[id].operands.first + DI_SUBPROGRAM_RETAINED_NODES] = kept;
    }
    map_free(&d.owner_by_block);
    map_free(&d.kept_by_owner);
    map_free(&d.verdict_by_list);
    vector_free(&d.path);
    vector_free(&d.shares);
}

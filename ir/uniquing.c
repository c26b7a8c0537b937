/* What follows from the metadata graph as a whole: which nodes are equal, and which lead to an
 * error. */
#include "ir/module.h"

typedef struct {
    Module *m;
    uint32_t *merged_into; /* by node; NULL until the first merge */
    HashIndex index;
} Uniquer;

static void redirect(const Uniquer *u, Value *value) {
    while (value_kind(*value) == VALUE_NODE && u->merged_into[value_index(*value)])
        *value = value_make(VALUE_NODE, u->merged_into[value_index(*value)]);
}

typedef struct {
    const Value *values;
    uint32_t count;
    uint32_t salt;
} Identity;

static bool has_identifier(const Module *m, Value scope) {
    const Node *type = md_node_of(m, scope, MD_COMPOSITE_TYPE);
    return type && node_operand(m, type, DI_COMPOSITE_TYPE_IDENTIFIER).id;
}

/* A node is known by all its operands, except that LLVM knows a member of a type that has an
 * identifier by its name alone: see print/metadata/uniquing.ll. */
static Identity identity_of(const Module *m, const Node *node, Value room[3]) {
    room[0] = room[2] = NO_VALUE;
    if (node->kind == MD_SUBPROGRAM &&
        !(node_number(m, node, DI_SUBPROGRAM_SP_FLAGS) & SP_FLAG_DEFINITION)) {
        room[0] = node_operand(m, node, DI_SUBPROGRAM_LINKAGE_NAME);
        room[1] = node_operand(m, node, DI_SUBPROGRAM_SCOPE);
        room[2] = node_operand(m, node, DI_SUBPROGRAM_TEMPLATE_PARAMS);
    } else if (node->kind == MD_DERIVED_TYPE &&
               node_number(m, node, DI_DERIVED_TYPE_TAG) == DW_TAG_member) {
        room[0] = node_operand(m, node, DI_DERIVED_TYPE_NAME);
        room[1] = node_operand(m, node, DI_DERIVED_TYPE_SCOPE);
    }
    if (room[0].id && has_identifier(m, room[1]))
        return (Identity){room, 3, NODE_KIND_COUNT + node->kind};
    return (Identity){m->node_operands.items + node->operands.first, node->operands.count,
                      node->kind};
}

static bool refers_to_itself(const Module *m, uint32_t id) {
    bool found = false;
    FOR_SPAN (i, m->nodes.items[id].operands)
        found |= m->node_operands.items[i].id == value_make(VALUE_NODE, id).id;
    return found;
}

/* Returns whether the node was merged into an earlier one. */
static bool enter(Uniquer *u, uint32_t id) {
    Module *m = u->m;
    Node *node = &m->nodes.items[id];
    if (node->flags || node->kind == MD_BROKEN)
        return false;
    if (u->merged_into)
        FOR_SPAN (i, node->operands)
            redirect(u, &m->node_operands.items[i]);
    if (refers_to_itself(m, id)) {
        node->flags = NODE_DISTINCT;
        return false;
    }
    Value room[3], other_room[3];
    Identity own = identity_of(m, node, room);
    HashProbe probe =
        hash_probe(&u->index, hash_bytes(own.values, own.count * sizeof(Value), own.salt));
    for (uint32_t other; (other = hash_next(&probe));) {
        Identity old = identity_of(m, &m->nodes.items[other], other_room);
        if (old.salt != own.salt || old.count != own.count ||
            memcmp(old.values, own.values, own.count * sizeof(Value)) != 0)
            continue;
        if (!u->merged_into)
            u->merged_into = memory_zeroed(m->nodes.count, sizeof *u->merged_into);
        u->merged_into[id] = other;
        node->flags = NODE_MERGED;
        return true;
    }
    hash_insert(&u->index, &probe, id);
    return false;
}

/* Each node after those that it refers to, cycles aside. */
static IndexVector operands_first(const Module *m) {
    IndexVector order = {0};
    VECTOR(Span) path = {0}; /* a node, and its next operand */
    bool *seen = memory_zeroed(m->nodes.count, sizeof *seen);
    for (uint32_t root = 1; root < m->nodes.count; root++) {
        if (!seen[root])
            vector_push(&path, (Span){root, 0});
        seen[root] = true;
        while (path.count) {
            const Node *node = &m->nodes.items[vector_last(&path).first];
            if (node->flags || vector_last(&path).count == node->operands.count) {
                vector_push(&order, vector_pop(&path).first);
                continue;
            }
            Value next = node_operand(m, node, vector_last(&path).count++);
            if (value_kind(next) == VALUE_NODE && !seen[value_index(next)]) {
                seen[value_index(next)] = true;
                vector_push(&path, (Span){value_index(next), 0});
            }
        }
    }
    free(seen);
    vector_free(&path);
    return order;
}

static void redirect_all(const Uniquer *u) {
    Module *m = u->m;
    for (uint32_t i = 0; i < m->node_operands.count; i++)
        redirect(u, &m->node_operands.items[i]);
    for (uint32_t i = 0; i < m->operands.count; i++)
        redirect(u, &m->operands.items[i]);
    for (uint32_t i = 0; i < m->insts.count; i++)
        redirect(u, &m->insts.items[i].dbg);
    for (uint32_t i = 0; i < m->attachments.count; i++)
        redirect(u, &m->attachments.items[i].node);
    for (uint32_t i = 0; i < m->named_metadata.count; i++)
        for (uint32_t at = 0; at < m->named_metadata.items[i].nodes.count; at++)
            redirect(u, &m->named_metadata.items[i].nodes.items[at]);
}

/* A compiler's output has no equal nodes, so one pass hashes each once. A merge can make the users
 * equal in turn; with operands first, only a cycle then needs a further pass. */
void nodes_unique(Module *m) {
    Uniquer u = {.m = m};
    IndexVector order = {0};
    for (bool again = m->nodes.count > 1; again;) {
        again = false;
        hash_reserve(&u.index, m->nodes.count);
        for (uint32_t i = 1; i < m->nodes.count; i++)
            again |= enter(&u, order.count ? order.items[i - 1] : i);
        hash_free(&u.index);
        if (again && !order.count) {
            redirect_all(&u);
            order = operands_first(m);
        }
    }
    if (u.merged_into)
        redirect_all(&u);
    free(u.merged_into);
    vector_free(&order);
}

static void taint(Module *m, uint32_t id, IndexVector *pending) {
    if (!(m->nodes.items[id].flags & NODE_TAINTED))
        vector_push(pending, id);
    m->nodes.items[id].flags |= NODE_TAINTED;
}

void nodes_taint(Module *m) {
    /* The users of each node, as a list through the operand slots. */
    uint32_t *last_use = memory_zeroed(m->nodes.count, sizeof *last_use);
    struct {
        uint32_t user, previous;
    } *uses = memory_allocate(m->node_operands.count + 1, sizeof *uses);
    IndexVector pending = {0};
    for (uint32_t id = 1; id < m->nodes.count; id++) {
        if (m->nodes.items[id].kind == MD_BROKEN)
            taint(m, id, &pending);
        FOR_SPAN (i, m->nodes.items[id].operands) {
            Value operand = m->node_operands.items[i];
            if (value_kind(operand) == VALUE_NODE) {
                uses[i + 1].user = id;
                uses[i + 1].previous = last_use[value_index(operand)];
                last_use[value_index(operand)] = i + 1;
            } else if (value_is_broken(m, operand)) {
                taint(m, id, &pending);
            }
        }
    }
    while (pending.count)
        for (uint32_t use = last_use[vector_pop(&pending)]; use; use = uses[use].previous)
            taint(m, uses[use].user, &pending);
    vector_free(&pending);
    free(uses);
    free(last_use);
}

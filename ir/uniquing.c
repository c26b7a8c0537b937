/* What follows from the metadata graph as a whole: which nodes are equal, and which lead to an
 * error. */
#include "ir/support/parallel.h"
#include "ir/uses.h"

#include <stdatomic.h>

/* The users of each node, as lists through the operand slots. A use is a slot's index plus one. */
typedef struct {
    uint32_t *last_use; /* by node */
    struct {
        uint32_t user, previous;
    } * uses;
} Users;

static Users users_build(const Module *m) {
    Users users = {memory_zeroed(m->nodes.count, sizeof *users.last_use),
                   memory_allocate(m->node_operands.count + 1, sizeof *users.uses)};
    for (uint32_t id = 1; id < m->nodes.count; id++)
        FOR_SPAN (i, m->nodes.items[id].operands) {
            Value operand = m->node_operands.items[i];
            if (value_kind(operand) != VALUE_NODE)
                continue;
            users.uses[i + 1].user = id;
            users.uses[i + 1].previous = users.last_use[value_index(operand)];
            users.last_use[value_index(operand)] = i + 1;
        }
    return users;
}

static void users_free(Users *users) {
    free(users->uses);
    free(users->last_use);
}

enum { SIZE_CLASSES = 32 };

typedef struct {
    Module *m;
    uint32_t *merged_into; /* by node; NULL until the first merge */
    HashIndex index;       /* it may also list a node under operands that it no longer has */
    /* While merges are passed on. */
    Users users;
    bool *is_waiting;
    IndexVector waiting[SIZE_CLASSES]; /* by the logarithm of the number of operands */
} Uniquer;

static void merge(Uniquer *u, uint32_t id, uint32_t into) {
    if (!u->merged_into)
        u->merged_into = memory_zeroed(u->m->nodes.count, sizeof *u->merged_into);
    u->merged_into[id] = into;
    u->m->nodes.items[id].flags = NODE_MERGED;
}

static void redirect(const Uniquer *u, Value *value) {
    while (value_kind(*value) == VALUE_NODE && u->merged_into[value_index(*value)])
        *value = value_make(VALUE_NODE, u->merged_into[value_index(*value)]);
}

enum { MEMBER_NAME, MEMBER_SCOPE, MEMBER_TEMPLATE_PARAMS, MEMBER_KEY_SIZE };

typedef struct {
    const Value *values;
    uint32_t count;
    uint32_t salt;
} Identity;

static bool has_identifier(const Module *m, Value scope) {
    const Node *type = md_node_of(m, scope, MD_COMPOSITE_TYPE);
    return type && node_operand(m, type, DI_COMPOSITE_TYPE_IDENTIFIER).id;
}

/* A node is identified by all its operands, except that LLVM identifies a member of a type that has
 * an identifier by its name alone: see print/metadata/uniquing.ll. */
ALWAYS_INLINE Identity identity_of(const Module *m, const Node *node,
                                   Value storage[MEMBER_KEY_SIZE]) {
    storage[MEMBER_NAME] = storage[MEMBER_TEMPLATE_PARAMS] = NO_VALUE;
    if (node->kind == MD_SUBPROGRAM &&
        !(node_number(m, node, DI_SUBPROGRAM_SP_FLAGS) & SP_FLAG_DEFINITION)) {
        storage[MEMBER_NAME] = node_operand(m, node, DI_SUBPROGRAM_LINKAGE_NAME);
        storage[MEMBER_SCOPE] = node_operand(m, node, DI_SUBPROGRAM_SCOPE);
        storage[MEMBER_TEMPLATE_PARAMS] = node_operand(m, node, DI_SUBPROGRAM_TEMPLATE_PARAMS);
    } else if (node->kind == MD_DERIVED_TYPE &&
               node_number(m, node, DI_DERIVED_TYPE_TAG) == DW_TAG_member) {
        storage[MEMBER_NAME] = node_operand(m, node, DI_DERIVED_TYPE_NAME);
        storage[MEMBER_SCOPE] = node_operand(m, node, DI_DERIVED_TYPE_SCOPE);
    }
    if (storage[MEMBER_NAME].id && has_identifier(m, storage[MEMBER_SCOPE]))
        return (Identity){storage, MEMBER_KEY_SIZE, NODE_KIND_COUNT + node->kind};
    return (Identity){m->node_operands.items + node->operands.first, node->operands.count,
                      node->kind};
}

static bool refers_to_itself(const Module *m, uint32_t id) {
    bool found = false;
    FOR_SPAN (i, m->nodes.items[id].operands)
        found |= m->node_operands.items[i].id == value_make(VALUE_NODE, id).id;
    return found;
}

static uint32_t identity_hash(Identity identity) {
    return hash_bytes(identity.values, identity.count * sizeof(Value), identity.salt);
}

NEVER_INLINE static bool have_one_identity(const Module *m, uint32_t a, uint32_t b) {
    Value storage[MEMBER_KEY_SIZE], other_storage[MEMBER_KEY_SIZE];
    Identity own = identity_of(m, &m->nodes.items[a], storage);
    Identity other = identity_of(m, &m->nodes.items[b], other_storage);
    return other.salt == own.salt && other.count == own.count &&
           (!own.count || memcmp(other.values, own.values, own.count * sizeof(Value)) == 0);
}

/* The listed node that equals this one, or 0, with `probe` ready for listing this one. */
static uint32_t find_equal(Uniquer *u, uint32_t id, HashProbe *probe) {
    const Module *m = u->m;
    Value storage[MEMBER_KEY_SIZE];
    *probe = hash_probe(&u->index, identity_hash(identity_of(m, &m->nodes.items[id], storage)));
    for (uint32_t other; (other = hash_next(probe));)
        if (other != id && !m->nodes.items[other].flags && have_one_identity(m, id, other))
            return other;
    return 0;
}

static bool is_uniqued(const Node *node) {
    return !node->flags && node->kind != MD_BROKEN;
}

/* Returns whether the node was merged into another. */
static bool enter(Uniquer *u, uint32_t id) {
    Module *m = u->m;
    Node *node = &m->nodes.items[id];
    if (!is_uniqued(node))
        return false;
    if (u->merged_into) {
        FOR_SPAN (i, node->operands)
            redirect(u, &m->node_operands.items[i]);
        if (refers_to_itself(m, id)) {
            node->flags = NODE_DISTINCT;
            return false;
        }
    }
    HashProbe probe;
    uint32_t equal = find_equal(u, id, &probe);
    if (equal)
        merge(u, id, equal);
    else
        hash_insert(&u->index, &probe, id);
    return equal;
}

/* A node that refers to itself becomes distinct, but only once LLVM has read it. By then it is one
 * with any earlier node of the same operands: see print/metadata/self-reference.ll. */
static void make_self_references_distinct(Uniquer *u) {
    Module *m = u->m;
    IndexVector selves = {0};
    HashProbe probe;
    for (uint32_t id = 1; id < m->nodes.count; id++)
        if (is_uniqued(&m->nodes.items[id]) && refers_to_itself(m, id)) {
            vector_push(&selves, id);
            find_equal(u, id, &probe);
            hash_insert(&u->index, &probe, id);
        }
    for (uint32_t id = 1; selves.count && id < m->nodes.count; id++) {
        const Node *node = &m->nodes.items[id];
        uint32_t self =
            is_uniqued(node) && !refers_to_itself(m, id) ? find_equal(u, id, &probe) : 0;
        if (self && node->loc < m->nodes.items[self].loc)
            merge(u, id, self);
    }
    for (uint32_t i = 0; i < selves.count; i++)
        m->nodes.items[selves.items[i]].flags = NODE_DISTINCT;
    vector_free(&selves);
    hash_free(&u->index);
}

/* The users of a merged node become those of the node that replaces it, and wait to be entered
 * again. */
static void transfer_users(Uniquer *u, uint32_t id) {
    Value survivor = value_make(VALUE_NODE, id);
    redirect(u, &survivor);
    Users *users = &u->users;
    for (uint32_t use; (use = users->last_use[id]);) {
        users->last_use[id] = users->uses[use].previous;
        users->uses[use].previous = users->last_use[value_index(survivor)];
        users->last_use[value_index(survivor)] = use;
        uint32_t user = users->uses[use].user;
        const Node *node = &u->m->nodes.items[user];
        if (is_uniqued(node) && !u->is_waiting[user])
            vector_push(&u->waiting[SIZE_CLASSES - 1 - __builtin_clz(node->operands.count)], user);
        u->is_waiting[user] = true;
    }
}

/* A merge can make users equal in turn. Small nodes go first, so that a long list is not hashed
 * again for each of its items that merges. */
static void propagate_merges(Uniquer *u) {
    Module *m = u->m;
    u->users = users_build(m);
    u->is_waiting = memory_zeroed(m->nodes.count, sizeof *u->is_waiting);
    for (uint32_t id = 1; id < m->nodes.count; id++)
        if (u->merged_into[id])
            transfer_users(u, id);
    for (unsigned size = 0; size < SIZE_CLASSES;) {
        if (!u->waiting[size].count) {
            size++;
            continue;
        }
        uint32_t id = vector_pop(&u->waiting[size]);
        u->is_waiting[id] = false;
        if (enter(u, id)) {
            transfer_users(u, id);
            size = 0;
        }
    }
    for (unsigned size = 0; size < SIZE_CLASSES; size++)
        vector_free(&u->waiting[size]);
    free(u->is_waiting);
    users_free(&u->users);
}

static void redirect_use(Use use, void *uniquer) {
    redirect(uniquer, use.operand);
}

/* A compiler's output has no equal nodes, and threads can make sure of that side by side. They
 * enter the nodes in one table. A slot holds an id in its low bits, and part of the hash above
 * them. */
typedef struct {
    const Module *m;
    _Atomic uint32_t *slots;
    uint32_t capacity, id_mask;
    atomic_bool has_work; /* two nodes are equal, or one refers to itself */
} DuplicateFilter;

enum { NODES_PER_TASK = 8192, NODES_AT_ONCE = 32 };

static uint32_t first_slot(const DuplicateFilter *s, uint32_t hash) {
    return (uint32_t)((uint64_t)hash * s->capacity >> 32);
}

static bool enters_as_new(DuplicateFilter *s, uint32_t id, uint32_t hash) {
    uint32_t mark = hash * (s->id_mask + 1); /* the bits that first_slot makes least use of */
    for (uint32_t at = first_slot(s, hash);; at = at + 1 < s->capacity ? at + 1 : 0) {
        uint32_t slot = atomic_load_explicit(&s->slots[at], memory_order_relaxed);
        if (!slot && atomic_compare_exchange_strong(&s->slots[at], &slot, mark | id))
            return true;
        if ((slot & ~s->id_mask) == mark && have_one_identity(s->m, id, slot & s->id_mask))
            return false;
    }
}

/* All slots are asked for before the first is used, since each is likely to miss the cache. */
static bool few_are_new(DuplicateFilter *s, Span ids) {
    uint32_t hashes[NODES_AT_ONCE] = {0};
    Value storage[MEMBER_KEY_SIZE];
    FOR_SPAN (id, ids) {
        const Node *node = &s->m->nodes.items[id];
        if (!is_uniqued(node))
            continue;
        if (refers_to_itself(s->m, id))
            return false;
        hashes[id - ids.first] = identity_hash(identity_of(s->m, node, storage));
        __builtin_prefetch(&s->slots[first_slot(s, hashes[id - ids.first])], true);
    }
    FOR_SPAN (id, ids)
        if (is_uniqued(&s->m->nodes.items[id]) && !enters_as_new(s, id, hashes[id - ids.first]))
            return false;
    return true;
}

static void filter_task(void *context, unsigned worker, uint32_t task) {
    DuplicateFilter *s = context;
    uint32_t end = MIN((task + 1) * NODES_PER_TASK, s->m->nodes.count);
    (void)worker;
    for (uint32_t id = task * NODES_PER_TASK; id < end && !s->has_work; id += NODES_AT_ONCE)
        if (!few_are_new(s, (Span){id, MIN(NODES_AT_ONCE, end - id)}))
            s->has_work = true;
}

static bool nodes_are_unique(const Module *m, unsigned threads) {
    uint32_t count = m->nodes.count;
    DuplicateFilter s = {
        .m = m, .capacity = 2 * count, .id_mask = UINT32_MAX >> __builtin_clz(count)};
    s.slots = parallel_zeroed_table(threads, s.capacity, sizeof *s.slots);
    parallel_run(threads, DIVIDE_UP(count, NODES_PER_TASK), filter_task, &s);
    free(s.slots);
    return !s.has_work;
}

void nodes_unique(Module *m, unsigned threads) {
    if (nodes_are_unique(m, threads))
        return;
    Uniquer u = {.m = m};
    make_self_references_distinct(&u);
    hash_reserve(&u.index, m->nodes.count);
    for (uint32_t id = 1; id < m->nodes.count; id++)
        enter(&u, id);
    if (u.merged_into) {
        propagate_merges(&u);
        module_visit_uses(m, USES_IN_INSTS | USES_IN_NODES | USES_IN_ATTACHMENTS, redirect_use, &u);
    }
    hash_free(&u.index);
    free(u.merged_into);
}

static void taint(Module *m, uint32_t id, IndexVector *pending) {
    if (!(m->nodes.items[id].flags & NODE_TAINTED))
        vector_push(pending, id);
    m->nodes.items[id].flags |= NODE_TAINTED;
}

void nodes_taint(Module *m) {
    Users users = users_build(m);
    IndexVector pending = {0};
    for (uint32_t id = 1; id < m->nodes.count; id++) {
        if (m->nodes.items[id].kind == MD_BROKEN)
            taint(m, id, &pending);
        FOR_SPAN (i, m->nodes.items[id].operands)
            if (value_is_broken(m, m->node_operands.items[i]))
                taint(m, id, &pending);
    }
    while (pending.count)
        for (uint32_t use = users.last_use[vector_pop(&pending)]; use;
             use = users.uses[use].previous)
            taint(m, users.uses[use].user, &pending);
    vector_free(&pending);
    users_free(&users);
}

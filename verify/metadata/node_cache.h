/* A node may have many users, and what a check computes about it is cached after the first.
 * Each thread has its own cache, so a diagnostic must not depend on which user came first. */
#ifndef VERIFY_METADATA_NODE_CACHE_H
#define VERIFY_METADATA_NODE_CACHE_H

#include "verify/verifier.h"

/* Each says what its `detail` is, if it has one. */
typedef enum {
    CACHE_SHAPE, /* the kind of attachment */
    CACHE_ONLY_STRINGS,
    CACHE_ONLY_INTEGERS, /* the first operand that counts */
    CACHE_CACHE_HINTS,
    CACHE_RANGES,        /* the type of the bounds */
    CACHE_SYMBOL_RANGES, /* the same */
    CACHE_PROFILED_VALUES,
    CACHE_MEMPROF,
    CACHE_MEMPROF_CONTEXT,
    CACHE_SCOPE_LIST,
    CACHE_TBAA_TAG,
    CACHE_TBAA_STRUCT,
    CACHE_TBAA_SCALAR,
    CACHE_TBAA_TYPE, /* whether the format is the new one */
    CACHE_TBAA_RANK,
    CACHE_LIST_MISFIT, /* the field that holds the list */
    CACHE_UNIT_LIST,   /* the same */
    CACHE_SIZED_TYPE,
    CACHE_FRAGMENT,
    CACHE_VARIABLE_EXPRESSION,
    CACHE_LOCATION_AFTER, /* the operand that holds an earlier location, or 0 */
    /* These three stay last, and repeat for each of 65 scales. Their detail is the format and the
     * type of the offsets. */
    CACHE_TBAA_DEPTH,
    CACHE_TBAA_JUMP,
    CACHE_TBAA_LEG,
} CacheKey;

/* What a slot holds for a result that is yes or no. */
enum { CACHED_UNKNOWN, CACHED_YES, CACHED_NO };

static inline uint32_t node_index(const Module *m, const Node *node) {
    return (uint32_t)(node - m->nodes.items);
}

/* The slot of a result, which starts as 0. The pointer holds until the next look-up. */
static inline uint32_t *cache_slot(Verifier *v, CacheKey kind, const Node *node, uint32_t detail) {
    uint64_t key = ((uint64_t)kind * VECTOR_LIMIT + detail) * VECTOR_LIMIT;
    return map_at(&v->node_cache, key + node_index(v->m, node));
}

/* Whether a check that reports at the node itself has yet to run. */
static inline bool is_first_check(Verifier *v, CacheKey kind, const Node *node, uint32_t detail) {
    uint32_t *slot = cache_slot(v, kind, node, detail);
    bool is_first = *slot == CACHED_UNKNOWN;
    *slot = CACHED_YES;
    return is_first;
}

/* Computes a result, which must be below UINT32_MAX, from the node's own operands. */
typedef uint32_t NodeFunction(Verifier *v, const Node *node, uint32_t detail);

static inline uint32_t cached_result(Verifier *v, CacheKey kind, const Node *node, uint32_t detail,
                                     NodeFunction *compute) {
    enum { WORTH_REMEMBERING = 16 }; /* operands; fewer are read faster than the cache */
    if (node->operands.count < WORTH_REMEMBERING)
        return compute(v, node, detail);
    uint32_t known = *cache_slot(v, kind, node, detail);
    if (!known) {
        known = compute(v, node, detail) + 1;
        *cache_slot(v, kind, node, detail) = known;
    }
    return known - 1;
}

#endif

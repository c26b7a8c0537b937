/* A node may have many users, and what a check finds out about it is worked out for the first only.
 * Each thread has its own memory, so a finding must not depend on which user came first. */
#ifndef VERIFY_METADATA_ANSWERS_H
#define VERIFY_METADATA_ANSWERS_H

#include "verify/verifier.h"

/* Each says what its `detail` is, if it has one. */
typedef enum {
    ASK_SHAPE, /* the kind of attachment */
    ASK_ONLY_STRINGS,
    ASK_ONLY_INTEGERS, /* the first operand that counts */
    ASK_CACHE_HINTS,
    ASK_RANGES,        /* the type of the bounds */
    ASK_SYMBOL_RANGES, /* the same */
    ASK_PROFILED_VALUES,
    ASK_MEMPROF,
    ASK_MEMPROF_CONTEXT,
    ASK_SCOPE_LIST,
    ASK_TBAA_TAG,
    ASK_TBAA_SCALAR,
    ASK_TBAA_TYPE,   /* whether the format is the new one */
    ASK_TBAA_DEPTH,  /* the format and the type of the offsets */
    ASK_TBAA_JUMP,   /* the same */
    ASK_LIST_MISFIT, /* the field that holds the list */
    ASK_UNIT_LIST,   /* the same */
    ASK_SIZED_TYPE,
    ASK_FRAGMENT,
    ASK_VARIABLE_EXPRESSION,
    ASK_LOCATION_AFTER, /* the operand that holds an earlier location, or 0 */
} Question;

/* What a slot holds for a question of yes or no. */
enum { ANSWER_UNKNOWN, ANSWER_YES, ANSWER_NO };

static inline uint32_t node_index(const Module *m, const Node *node) {
    return (uint32_t)(node - m->nodes.items);
}

/* The slot of an answer, which starts as 0. The pointer holds until the next question. */
static inline uint32_t *answer_slot(Verifier *v, Question question, const Node *node,
                                    uint32_t detail) {
    uint64_t key = ((uint64_t)question * VECTOR_LIMIT + detail) * VECTOR_LIMIT;
    return map_at(&v->node_answers, key + node_index(v->m, node));
}

/* Whether a check that reports at the node itself has yet to run. */
static inline bool is_first_asking(Verifier *v, Question question, const Node *node,
                                   uint32_t detail) {
    uint32_t *slot = answer_slot(v, question, node, detail);
    bool is_first = *slot == ANSWER_UNKNOWN;
    *slot = ANSWER_YES;
    return is_first;
}

/* Works out an answer, which must be below UINT32_MAX, from the node's own operands. */
typedef uint32_t Answerer(Verifier *v, const Node *node, uint32_t detail);

static inline uint32_t ask_once(Verifier *v, Question question, const Node *node, uint32_t detail,
                                Answerer *answerer) {
    enum { WORTH_REMEMBERING = 16 }; /* operands; fewer are read faster than an answer is found */
    if (node->operands.count < WORTH_REMEMBERING)
        return answerer(v, node, detail);
    uint32_t known = *answer_slot(v, question, node, detail);
    if (!known) {
        known = answerer(v, node, detail) + 1;
        *answer_slot(v, question, node, detail) = known;
    }
    return known - 1;
}

#endif

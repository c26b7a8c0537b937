/* A tree that grows at its leaves, and finds ancestors in logarithmic time. Nodes are numbered as
 * they are added, so a parent has a lower number than its children. */
#ifndef VERIFY_BODY_TREE_H
#define VERIFY_BODY_TREE_H

#include "ir/support/vector.h"

enum { TREE_ROOT };

typedef struct {
    uint32_t parent, depth;
    uint32_t leap; /* an ancestor at a distance of 2^k - 1, which depends on the depth alone */
} TreeNode;

typedef VECTOR(TreeNode) Tree;

/* It holds the root alone. Free it with vector_free. */
Tree tree_start(void);
uint32_t tree_add(Tree *tree, uint32_t parent);

/* Whether `inner` is `outer` or lies below it. */
bool tree_holds(const Tree *tree, uint32_t outer, uint32_t inner);
/* The deepest node that holds both. */
uint32_t tree_common(const Tree *tree, uint32_t a, uint32_t b);

#endif

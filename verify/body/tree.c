/* Ancestors by skew-binary jump pointers (Myers, 1983). */
#include "verify/body/tree.h"

Tree tree_start(void) {
    Tree tree = {0};
    vector_push(&tree, (TreeNode){TREE_ROOT, 0, TREE_ROOT});
    return tree;
}

uint32_t tree_add(Tree *tree, uint32_t parent) {
    TreeNode near = tree->items[parent], middle = tree->items[near.leap];
    uint32_t far_depth = tree->items[middle.leap].depth;
    bool joins_two_leaps = near.depth - middle.depth == middle.depth - far_depth;
    vector_push(tree, (TreeNode){parent, near.depth + 1, joins_two_leaps ? middle.leap : parent});
    return tree->count - 1;
}

/* The node itself if it is no deeper. */
static uint32_t ancestor_at(const TreeNode *nodes, uint32_t node, uint32_t depth) {
    while (nodes[node].depth > depth)
        node = nodes[nodes[node].leap].depth >= depth ? nodes[node].leap : nodes[node].parent;
    return node;
}

bool tree_holds(const Tree *tree, uint32_t outer, uint32_t inner) {
    return ancestor_at(tree->items, inner, tree->items[outer].depth) == outer;
}

uint32_t tree_common(const Tree *tree, uint32_t a, uint32_t b) {
    const TreeNode *nodes = tree->items;
    a = ancestor_at(nodes, a, nodes[b].depth);
    b = ancestor_at(nodes, b, nodes[a].depth);
    while (a != b) {
        bool can_leap = nodes[a].leap != nodes[b].leap;
        a = can_leap ? nodes[a].leap : nodes[a].parent;
        b = can_leap ? nodes[b].leap : nodes[b].parent;
    }
    return a;
}

/* One depth-first search, with a stack of its own. */
#include "ir/analysis/reverse_postorder.h"

static void enter(ReversePostorder *order, const Cfg *cfg, uint32_t block) {
    order->of.items[block] =
        (RpoBlock){.position = 1, .edges_left = cfg->blocks.items[block].successors.count};
    vector_push(&order->stack, block);
}

/* Successors are taken from the last to the first. Front ends name a loop's body before its exit,
 * so the body then comes first in the order, and the loop is a short run. */
static void find_postorder(ReversePostorder *order, const Module *m, const Cfg *cfg) {
    enter(order, cfg, 0);
    while (order->stack.count) {
        uint32_t block = vector_last(&order->stack);
        RpoBlock *own = &order->of.items[block];
        if (!own->edges_left) {
            vector_push(&order->blocks, vector_pop(&order->stack));
            continue;
        }
        uint32_t edge = cfg->blocks.items[block].successors.first + --own->edges_left;
        uint32_t next = cfg_target(cfg, m, edge);
        if (!order->of.items[next].position)
            enter(order, cfg, next);
    }
}

static void find_loops(ReversePostorder *order, const Cfg *cfg) {
    uint32_t furthest = 0;
    for (uint32_t i = 0; i < order->blocks.count; i++) {
        uint32_t block = order->blocks.items[i];
        RpoBlock *own = &order->of.items[block];
        FOR_SPAN (edge, cfg->blocks.items[block].predecessors) {
            uint32_t from = order->of.items[cfg->edges.items[edge]].position;
            if (from >= own->position)
                own->loop_end = MAX(own->loop_end, from);
        }
        furthest = MAX(furthest, own->loop_end);
        own->may_repeat = own->position <= furthest;
    }
}

void rpo_build(ReversePostorder *order, const Module *m, const Cfg *cfg) {
    order->blocks.count = order->of.count = 0;
    vector_extend(&order->of, cfg->blocks.count);
    find_postorder(order, m, cfg);
    uint32_t *blocks = order->blocks.items, count = order->blocks.count;
    for (uint32_t i = 0; i < count / 2; i++) {
        uint32_t early = blocks[i];
        blocks[i] = blocks[count - 1 - i];
        blocks[count - 1 - i] = early;
    }
    for (uint32_t i = 0; i < count; i++)
        order->of.items[blocks[i]].position = i + 1;
    find_loops(order, cfg);
}

void rpo_free(ReversePostorder *order) {
    vector_free(&order->blocks);
    vector_free(&order->of);
    vector_free(&order->stack);
}

#include "verify/module/cycles.h"

static IndexVector walk_depth_first(Cycles *cycles, const Module *m, const Flow *flow) {
    IndexVector preorder = {0}, stack = {0};
    uint32_t *taken = memory_zeroed(cycles->count, sizeof *taken);
    vector_push(&stack, 0);
    while (stack.count) {
        uint32_t block = vector_last(&stack);
        Span successors = flow->blocks.items[block].successors;
        if (!cycles->blocks[block].enter) {
            vector_push(&preorder, block);
            cycles->blocks[block].enter = preorder.count;
        }
        if (taken[block] == successors.count) {
            cycles->blocks[block].leave = preorder.count;
            vector_push(&cycles->postorder, block);
            stack.count--;
            continue;
        }
        uint32_t next = value_index(m->operands.items[successors.first + taken[block]++]) -
                        flow->function->blocks.first;
        if (!cycles->blocks[next].enter)
            vector_push(&stack, next);
    }
    vector_free(&stack);
    free(taken);
    return preorder;
}

static uint32_t find_outermost(CycleBlock *blocks, uint32_t block) {
    while (blocks[block].outermost != block)
        block = blocks[block].outermost = blocks[blocks[block].outermost].outermost;
    return block;
}

static bool is_below(const CycleBlock *header, const CycleBlock *block) {
    return header->enter <= block->enter && block->enter <= header->leave;
}

/* Walks backwards from the edges that return to `header`, and takes inner cycles as one block. */
static void gather_cycle(CycleBlock *blocks, const Flow *flow, uint32_t header, IndexVector *work) {
    FOR_SPAN (i, flow->blocks.items[header].predecessors)
        if (is_below(&blocks[header], &blocks[flow->edges.items[i]]))
            vector_push(work, flow->edges.items[i]);
    blocks[header].is_header = work->count;
    while (work->count) {
        uint32_t block = find_outermost(blocks, vector_pop(work));
        if (block == header || !blocks[block].enter)
            continue;
        if (!is_below(&blocks[header], &blocks[block])) {
            vector_push(&blocks[header].side_entries, block);
            continue;
        }
        blocks[block].parent = blocks[block].outermost = header;
        FOR_SPAN (i, flow->blocks.items[block].predecessors)
            vector_push(work, flow->edges.items[i]);
        for (uint32_t i = 0; i < blocks[block].side_entries.count; i++)
            vector_push(work, blocks[block].side_entries.items[i]);
    }
}

Cycles cycles_build(const Module *m, const Flow *flow) {
    Cycles cycles = {.count = flow->function->blocks.count};
    cycles.blocks = memory_zeroed(cycles.count, sizeof *cycles.blocks);
    for (uint32_t i = 0; i < cycles.count; i++)
        cycles.blocks[i] = (CycleBlock){.parent = NO_CYCLE, .outermost = i};
    IndexVector preorder = walk_depth_first(&cycles, m, flow), work = {0};
    while (preorder.count)
        gather_cycle(cycles.blocks, flow, vector_pop(&preorder), &work);
    vector_free(&preorder);
    vector_free(&work);
    return cycles;
}

void cycles_free(Cycles *cycles) {
    for (uint32_t i = 0; i < cycles->count; i++)
        vector_free(&cycles->blocks[i].side_entries);
    free(cycles->blocks);
    vector_free(&cycles->postorder);
}

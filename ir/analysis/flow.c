/* Gathers a function's edges, and numbers its dominator tree so that a query is two comparisons. */
#include "ir/analysis/flow.h"

static Span successors(const Flow *flow, const Module *m, uint32_t block) {
    const Inst *last = block_terminator(m, &m->blocks.items[flow->function->blocks.first + block]);
    uint32_t count = inst_successor_count(m, last);
    return (Span){last->operands.first + last->operands.count - count, count};
}

void flow_build_edges(Flow *flow, const Module *m, const Global *function) {
    uint32_t count = function->blocks.count, total = 0;
    flow->function = function;
    flow->blocks.count = flow->edges.count = 0;
    vector_extend(&flow->blocks, count);
    FlowBlock *blocks = flow->blocks.items;
    for (uint32_t block = 0; block < count; block++) {
        blocks[block].successors = successors(flow, m, block);
        FOR_SPAN (i, blocks[block].successors)
            blocks[flow_target(flow, m, i)].predecessors.count++;
    }
    for (uint32_t block = 0; block < count; block++) {
        uint32_t edges = blocks[block].predecessors.count;
        blocks[block].predecessors = (Span){total, 0};
        total += edges;
    }
    vector_extend(&flow->edges, total);
    for (uint32_t block = 0; block < count; block++) {
        FOR_SPAN (i, blocks[block].successors) {
            Span *edges = &blocks[flow_target(flow, m, i)].predecessors;
            flow->edges.items[edges->first + edges->count++] = block;
        }
    }
}

/* Lengauer and Tarjan's algorithm, over the reachable blocks numbered from 1 in depth-first order.
 * Until the end, FlowBlock.enter holds that number. */
typedef struct {
    uint32_t block, parent, semi, dominator;
    uint32_t ancestor, best; /* the forest, with path compression */
    uint32_t bucket, next;   /* those whose semidominator this is, as a list */
    uint32_t size, edges_taken;
} Vertex;

static uint32_t search(Flow *flow, const Module *m, Vertex *vertices) {
    uint32_t count = 1;
    vertices[1] = (Vertex){.semi = 1, .best = 1, .size = 1};
    flow->blocks.items[0].enter = 1;
    for (uint32_t at = 1; at;) {
        Span edges = flow->blocks.items[vertices[at].block].successors;
        if (vertices[at].edges_taken == edges.count) {
            at = vertices[at].parent;
            continue;
        }
        uint32_t block = flow_target(flow, m, edges.first + vertices[at].edges_taken++);
        if (!flow->blocks.items[block].enter) {
            flow->blocks.items[block].enter = ++count;
            vertices[count] =
                (Vertex){.block = block, .parent = at, .semi = count, .best = count, .size = 1};
            at = count;
        }
    }
    return count;
}

/* The vertex with the least semidominator on the path from `start` to just below its root. */
static uint32_t least_on_path(Vertex *vertices, IndexVector *path, uint32_t start) {
    for (uint32_t at = start; vertices[vertices[at].ancestor].ancestor; at = vertices[at].ancestor)
        vector_push(path, at);
    while (path->count) {
        Vertex *vertex = &vertices[vector_pop(path)], *above = &vertices[vertex->ancestor];
        if (vertices[above->best].semi < vertices[vertex->best].semi)
            vertex->best = above->best;
        vertex->ancestor = above->ancestor;
    }
    return vertices[start].best;
}

static void find_dominators(Flow *flow, Vertex *vertices, uint32_t count) {
    for (uint32_t at = count; at > 1; at--) {
        Vertex *vertex = &vertices[at], *parent = &vertices[vertex->parent];
        FOR_SPAN (i, flow->blocks.items[vertex->block].predecessors) {
            uint32_t from = flow->blocks.items[flow->edges.items[i]].enter;
            uint32_t semi =
                from ? vertices[least_on_path(vertices, &flow->scratch, from)].semi : at;
            vertex->semi = semi < vertex->semi ? semi : vertex->semi;
        }
        vertex->next = vertices[vertex->semi].bucket;
        vertices[vertex->semi].bucket = at;
        vertex->ancestor = vertex->parent;
        for (; parent->bucket; parent->bucket = vertices[parent->bucket].next) {
            uint32_t least = least_on_path(vertices, &flow->scratch, parent->bucket);
            vertices[parent->bucket].dominator =
                vertices[least].semi < vertices[parent->bucket].semi ? least : vertex->parent;
        }
    }
    for (uint32_t at = 2; at <= count; at++)
        if (vertices[at].dominator != vertices[at].semi)
            vertices[at].dominator = vertices[vertices[at].dominator].dominator;
}

/* A dominator precedes what it dominates, so sizes add up backwards and intervals go out forwards.
 */
static void assign_intervals(Flow *flow, Vertex *vertices, uint32_t count) {
    for (uint32_t at = count; at > 1; at--)
        vertices[vertices[at].dominator].size += vertices[at].size;
    vertices[0].next = 1;
    for (uint32_t at = 1; at <= count; at++) {
        Vertex *vertex = &vertices[at], *above = &vertices[vertex->dominator];
        FlowBlock *block = &flow->blocks.items[vertex->block];
        block->dominator = above->block;
        block->enter = above->next;
        block->leave = above->next += vertex->size;
        vertex->next = block->enter + 1;
    }
}

void flow_build(Flow *flow, const Module *m, const Global *function) {
    flow_build_edges(flow, m, function);
    flow->block_of_inst.count = 0;
    vector_reserve(&flow->block_of_inst, function->insts.count);
    for (uint32_t block = 0; block < function->blocks.count; block++)
        FOR_SPAN (i, m->blocks.items[function->blocks.first + block].insts)
            flow->block_of_inst.items[i - function->insts.first] = block;
    Vertex *vertices = memory_allocate(function->blocks.count + 1, sizeof *vertices);
    vertices[0] = (Vertex){0};
    uint32_t count = search(flow, m, vertices);
    find_dominators(flow, vertices, count);
    assign_intervals(flow, vertices, count);
    free(vertices);
}

void flow_free(Flow *flow) {
    vector_free(&flow->blocks);
    vector_free(&flow->edges);
    vector_free(&flow->block_of_inst);
    vector_free(&flow->scratch);
}

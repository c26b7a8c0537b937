/* Gathers a function's edges, and numbers its dominator tree so that a query is two comparisons. */
#include "ir/analysis/cfg.h"

static Span successors(const Cfg *cfg, const Module *m, uint32_t block) {
    const Inst *last = block_terminator(m, &m->blocks.items[cfg->function->blocks.first + block]);
    uint32_t count = inst_successor_count(m, last);
    return (Span){last->operands.first + last->operands.count - count, count};
}

void cfg_build_edges(Cfg *cfg, const Module *m, const Global *function) {
    uint32_t count = function->blocks.count, total = 0;
    cfg->function = function;
    cfg->blocks.count = cfg->edges.count = 0;
    vector_extend(&cfg->blocks, count);
    CfgBlock *blocks = cfg->blocks.items;
    for (uint32_t block = 0; block < count; block++) {
        blocks[block].successors = successors(cfg, m, block);
        FOR_SPAN (i, blocks[block].successors)
            blocks[cfg_target(cfg, m, i)].predecessors.count++;
    }
    for (uint32_t block = 0; block < count; block++) {
        uint32_t edges = blocks[block].predecessors.count;
        blocks[block].predecessors = (Span){total, 0};
        total += edges;
    }
    vector_extend(&cfg->edges, total);
    for (uint32_t block = 0; block < count; block++) {
        FOR_SPAN (i, blocks[block].successors) {
            Span *edges = &blocks[cfg_target(cfg, m, i)].predecessors;
            cfg->edges.items[edges->first + edges->count++] = block;
        }
    }
}

/* Lengauer and Tarjan's algorithm, over the reachable blocks numbered from 1 in depth-first order.
 * Until the end, CfgBlock.enter holds that number. */
typedef struct {
    uint32_t block, parent, semi, dominator;
    uint32_t ancestor, best; /* the forest, with path compression */
    uint32_t bucket, next;   /* those whose semidominator this is, as a list */
    uint32_t size, edges_taken;
} Vertex;

static uint32_t search(Cfg *cfg, const Module *m, Vertex *vertices) {
    uint32_t count = 1;
    vertices[1] = (Vertex){.semi = 1, .best = 1, .size = 1};
    cfg->blocks.items[0].enter = 1;
    for (uint32_t at = 1; at;) {
        Span edges = cfg->blocks.items[vertices[at].block].successors;
        if (vertices[at].edges_taken == edges.count) {
            at = vertices[at].parent;
            continue;
        }
        uint32_t block = cfg_target(cfg, m, edges.first + vertices[at].edges_taken++);
        if (!cfg->blocks.items[block].enter) {
            cfg->blocks.items[block].enter = ++count;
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

static void find_dominators(Cfg *cfg, Vertex *vertices, uint32_t count) {
    for (uint32_t at = count; at > 1; at--) {
        Vertex *vertex = &vertices[at], *parent = &vertices[vertex->parent];
        FOR_SPAN (i, cfg->blocks.items[vertex->block].predecessors) {
            uint32_t from = cfg->blocks.items[cfg->edges.items[i]].enter;
            uint32_t semi = from ? vertices[least_on_path(vertices, &cfg->scratch, from)].semi : at;
            vertex->semi = semi < vertex->semi ? semi : vertex->semi;
        }
        vertex->next = vertices[vertex->semi].bucket;
        vertices[vertex->semi].bucket = at;
        vertex->ancestor = vertex->parent;
        for (; parent->bucket; parent->bucket = vertices[parent->bucket].next) {
            uint32_t least = least_on_path(vertices, &cfg->scratch, parent->bucket);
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
static void assign_intervals(Cfg *cfg, Vertex *vertices, uint32_t count) {
    for (uint32_t at = count; at > 1; at--)
        vertices[vertices[at].dominator].size += vertices[at].size;
    vertices[0].next = 1;
    for (uint32_t at = 1; at <= count; at++) {
        Vertex *vertex = &vertices[at], *above = &vertices[vertex->dominator];
        CfgBlock *block = &cfg->blocks.items[vertex->block];
        block->dominator = above->block;
        block->enter = above->next;
        block->leave = above->next += vertex->size;
        vertex->next = block->enter + 1;
    }
}

void cfg_build(Cfg *cfg, const Module *m, const Global *function) {
    cfg_build_edges(cfg, m, function);
    cfg->block_of_inst.count = 0;
    vector_reserve(&cfg->block_of_inst, function->insts.count);
    for (uint32_t block = 0; block < function->blocks.count; block++)
        FOR_SPAN (i, m->blocks.items[function->blocks.first + block].insts)
            cfg->block_of_inst.items[i - function->insts.first] = block;
    Vertex *vertices = memory_allocate(function->blocks.count + 1, sizeof *vertices);
    vertices[0] = (Vertex){0};
    uint32_t count = search(cfg, m, vertices);
    find_dominators(cfg, vertices, count);
    assign_intervals(cfg, vertices, count);
    free(vertices);
}

void cfg_free(Cfg *cfg) {
    vector_free(&cfg->blocks);
    vector_free(&cfg->edges);
    vector_free(&cfg->block_of_inst);
    vector_free(&cfg->scratch);
}

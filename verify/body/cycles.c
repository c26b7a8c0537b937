/* Finds cycles from the inside out, by walking backwards from the edges that return to each header
 * and taking inner cycles as one block. An edge is put off until the walk reaches the block that is
 * above both of its ends (Ramalingam, 1999), so that none is looked at once for each level. */
#include "verify/body/cycles.h"

/* Edges are chained into lists. Edge 0 ends each. */
typedef struct {
    uint32_t from, to, next;
} Edge;

typedef struct {
    uint32_t outermost; /* towards the outermost cycle found so far that holds it */
    uint32_t put_off;   /* the edges that lie below it, and below none of its children */
    uint32_t incoming;  /* the edges into it, or into its cycle, that are no longer put off */
    /* The least and the greatest `enter` of the blocks that jump into it, or into its cycle. */
    uint32_t earliest, latest;
} Progress;

typedef struct {
    const Cfg *cfg;
    Cycles cycles;
    Progress *progress; /* by block */
    VECTOR(Edge) edges;
    IndexVector preorder, work;
} CycleFinder;

static void chain_edge(CycleFinder *b, uint32_t *list, uint32_t edge) {
    b->edges.items[edge].next = *list;
    *list = edge;
}

/* The deepest block of the walk's path that is above `block`, which has been entered. */
static uint32_t deepest_above(const CycleBlock *blocks, const IndexVector *path, uint32_t block) {
    uint32_t next =
        LOWER_BOUND(i, path->count, blocks[path->items[i]].enter <= blocks[block].enter);
    return path->items[next ? next - 1 : 0];
}

/* For an edge from the end of the path. */
static void record_edge(CycleFinder *b, const IndexVector *path, uint32_t to) {
    const CycleBlock *blocks = b->cycles.blocks;
    uint32_t from = vector_last(path);
    uint32_t top = blocks[to].enter ? deepest_above(blocks, path, to) : from;
    vector_push(&b->edges, (Edge){from, to, 0});
    chain_edge(b, &b->progress[top].put_off, b->edges.count - 1);
    b->progress[to].earliest = MIN(b->progress[to].earliest, blocks[from].enter);
    b->progress[to].latest = MAX(b->progress[to].latest, blocks[from].enter);
}

static void walk_depth_first(CycleFinder *b, const Module *m) {
    CycleBlock *blocks = b->cycles.blocks;
    Span all = b->cfg->function->blocks;
    IndexVector path = {0};
    uint32_t *taken = memory_zeroed(all.count, sizeof *taken);
    vector_push(&path, 0);
    while (path.count) {
        uint32_t block = vector_last(&path);
        Span successors = b->cfg->blocks.items[block].successors;
        if (!blocks[block].enter) {
            vector_push(&b->preorder, block);
            blocks[block].enter = b->preorder.count;
        }
        if (taken[block] == successors.count) {
            blocks[block].leave = b->preorder.count;
            vector_push(&b->cycles.postorder, block);
            path.count--;
            continue;
        }
        uint32_t next =
            value_index(m->operands.items[successors.first + taken[block]++]) - all.first;
        record_edge(b, &path, next);
        if (!blocks[next].enter)
            vector_push(&path, next);
    }
    vector_free(&path);
    free(taken);
}

static uint32_t find_outermost(Progress *progress, uint32_t block) {
    while (progress[block].outermost != block)
        block = progress[block].outermost = progress[progress[block].outermost].outermost;
    return block;
}

/* Hands out the edges that waited for `header`. Those that return to it start its cycle. */
static void release_edges(CycleFinder *b, uint32_t header) {
    for (uint32_t at = b->progress[header].put_off; at;) {
        Edge edge = b->edges.items[at];
        if (edge.to == header)
            vector_push(&b->work, edge.from);
        else
            chain_edge(b, &b->progress[find_outermost(b->progress, edge.to)].incoming, at);
        at = edge.next;
    }
}

static void gather_cycle(CycleFinder *b, uint32_t header) {
    CycleBlock *cycle = &b->cycles.blocks[header];
    Progress *whole = &b->progress[header];
    release_edges(b, header);
    cycle->is_header = b->work.count;
    while (b->work.count) {
        uint32_t block = find_outermost(b->progress, vector_pop(&b->work));
        Progress *part = &b->progress[block];
        if (block == header)
            continue;
        b->cycles.blocks[block].parent = part->outermost = header;
        cycle->has_side_entry |= part->earliest < cycle->enter || part->latest > cycle->leave;
        whole->earliest = MIN(whole->earliest, part->earliest);
        whole->latest = MAX(whole->latest, part->latest);
        for (uint32_t at = part->incoming; at; at = b->edges.items[at].next)
            vector_push(&b->work, b->edges.items[at].from);
    }
}

Cycles cycles_build(const Module *m, const Cfg *cfg) {
    uint32_t count = cfg->function->blocks.count;
    CycleFinder b = {.cfg = cfg,
                     .cycles.blocks = memory_zeroed(count, sizeof(CycleBlock)),
                     .progress = memory_zeroed(count, sizeof(Progress))};
    for (uint32_t i = 0; i < count; i++) {
        b.cycles.blocks[i].parent = NO_CYCLE;
        b.progress[i] = (Progress){.outermost = i, .earliest = UINT32_MAX};
    }
    vector_push(&b.edges, (Edge){0});
    walk_depth_first(&b, m);
    while (b.preorder.count)
        gather_cycle(&b, vector_pop(&b.preorder));
    free(b.progress);
    vector_free(&b.edges);
    vector_free(&b.preorder);
    vector_free(&b.work);
    return b.cycles;
}

void cycles_free(Cycles *cycles) {
    free(cycles->blocks);
    vector_free(&cycles->postorder);
}

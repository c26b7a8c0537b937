/* Pairs the blocks of a function before and after a pass, and asks of each block that has lost a
 * probe whether it is surely still the same block. */
#include "tools/passes/lost_probes.h"

#include "ir/analysis/cfg.h"
#include "ir/compare/pairing.h"
#include "ir/print/describe.h"
#include "lexer/locate.h"

#include <inttypes.h>

/* A GUID is a hash already. The factor keeps the probes of neighboring GUIDs apart. */
static uint64_t key_of(ProbeId id) {
    return id.guid + id.index * UINT64_C(0x9E3779B97F4A7C15);
}

Map probes_count(const Module *m, const Global *function) {
    Map counts = {0};
    ProbeId id;
    FOR_SPAN (i, function->insts)
        if (block_probe_of(m, &m->insts.items[i], &id))
            ++*map_at(&counts, key_of(id));
    return counts;
}

uint32_t probes_gone(const Map *before, const Map *after) {
    uint32_t gone = 0;
    for (uint32_t i = 0; i < before->entries.count; i++) {
        MapEntry entry = before->entries.items[i];
        uint32_t left = map_get(after, entry.key);
        gone += entry.value > left ? entry.value - left : 0;
    }
    return gone;
}

/* Block indices here start at 0 in each function. */
typedef struct {
    FunctionVersion before, after;
    Pairing pairing;
    Cfg old_cfg, new_cfg;
    bool has_same_shape; /* the pass has changed nothing but operands that are no blocks */
    bool *is_executable; /* by block of `after` */
    Map *held;           /* by block of `after`: its probes */
    /* The blocks of `after` that hold each probe: a place in `holders`, from 1. */
    Map holders_by_probe;
    VECTOR(IndexVector) holders;
    Map neighbors; /* by two blocks of `after`, in either order */
    LineIndex old_lines;
    Diagnostics *diagnostics;
} LossSearch;

#define NO_BLOCK UINT32_MAX

static const Block *block_of(FunctionVersion version, uint32_t block) {
    return &version.m->blocks.items[version.function->blocks.first + block];
}

static uint32_t block_index(FunctionVersion version, Value block) {
    return value_index(block) - version.function->blocks.first;
}

static uint32_t partner_of(const LossSearch *search, uint32_t block) {
    uint32_t partner = search->pairing.blocks[search->before.function->blocks.first + block];
    return partner ? partner - search->after.function->blocks.first : NO_BLOCK;
}

/* A pass that may not change the CFG marks unreachable code with a store to poison. */
static bool is_dead_end(const Module *m, const Block *block) {
    FOR_SPAN (i, block->insts) {
        const Inst *inst = &m->insts.items[i];
        if (inst->opcode == OP_STORE && constant_is_undefined(m, inst_operand(m, inst, 1)))
            return true;
    }
    return false;
}

/* A branch on a constant takes one edge, and a branch on poison none. */
static bool may_take_edge(const Module *m, const Inst *jump, uint32_t edge) {
    bool chooses = jump->opcode == OP_SWITCH || (jump->opcode == OP_BR && jump->operands.count > 1);
    Value condition = chooses ? inst_operand(m, jump, 0) : NO_VALUE;
    if (!constant_is_integer(m, condition))
        return !constant_is_undefined(m, condition);
    if (jump->opcode == OP_BR)
        return edge == constant_is_zero(m, condition);
    if (edge)
        return inst_operand(m, jump, edge).id == condition.id;
    for (uint32_t i = 1; i < inst_successor_count(m, jump); i++)
        if (inst_operand(m, jump, i).id == condition.id)
            return false;
    return true;
}

static bool *find_executable_blocks(FunctionVersion version, const Cfg *cfg) {
    const Module *m = version.m;
    uint32_t count = version.function->blocks.count;
    bool *is_executable = memory_zeroed(count, sizeof(bool)),
         *is_seen = memory_zeroed(count, sizeof(bool));
    IndexVector waiting = {0};
    vector_push(&waiting, 0);
    while (waiting.count) {
        uint32_t block = vector_pop(&waiting);
        if (is_seen[block])
            continue;
        is_seen[block] = true;
        is_executable[block] = !is_dead_end(m, block_of(version, block));
        Span successors = cfg->blocks.items[block].successors;
        for (uint32_t edge = 0; is_executable[block] && edge < successors.count; edge++)
            if (may_take_edge(m, block_terminator(m, block_of(version, block)), edge))
                vector_push(&waiting,
                            block_index(version, m->operands.items[successors.first + edge]));
    }
    vector_free(&waiting);
    free(is_seen);
    return is_executable;
}

static bool keeps_edges(const LossSearch *search, uint32_t block, uint32_t partner) {
    const CfgBlock *old = &search->old_cfg.blocks.items[block],
                   *new = &search->new_cfg.blocks.items[partner];
    if (old->predecessors.count != new->predecessors.count ||
        old->successors.count != new->successors.count)
        return false;
    for (uint32_t i = 0; i < old->predecessors.count; i++)
        if (partner_of(search, search->old_cfg.edges.items[old->predecessors.first + i]) !=
            search->new_cfg.edges.items[new->predecessors.first + i])
            return false;
    return true;
}

static bool has_same_shape(FunctionVersion a, FunctionVersion b) {
    if (a.function->insts.count != b.function->insts.count)
        return false;
    for (uint32_t i = 0; i < a.function->insts.count; i++) {
        const Inst *old = &a.m->insts.items[a.function->insts.first + i],
                   *new = &b.m->insts.items[b.function->insts.first + i];
        if (old->opcode != new->opcode || old->operands.count != new->operands.count)
            return false;
        for (uint32_t k = 0; k < old->operands.count; k++) {
            Value from = inst_operand(a.m, old, k), to = inst_operand(b.m, new, k);
            if (value_block(a.m, from) && block_index(a, from) != block_index(b, to))
                return false;
        }
    }
    return true;
}

static Map probes_of_block(const Module *m, const Block *block) {
    return probes_count(m, &(Global){.insts = block->insts});
}

/* A block is the same if it still holds the only copy of one of its probes, or if the same edges
 * lead to it and it has gained no probe from another block. */
static bool is_same_block(const LossSearch *search, uint32_t block, uint32_t partner,
                          const Map *old, const Map *new) {
    bool has_foreign_probe = false;
    for (uint32_t i = 0; i < new->entries.count; i++) {
        uint64_t key = new->entries.items[i].key;
        uint32_t copies = map_get(search->before.probes, key);
        if (map_get(old, key) && copies == 1)
            return true;
        has_foreign_probe |= copies && new->entries.items[i].value > map_get(old, key);
    }
    return !block || (search->has_same_shape && block == partner) ||
           (keeps_edges(search, block, partner) && !has_foreign_probe);
}

/* Equal code at the ends of several blocks is sunk or hoisted into one, and its probes with it. */
static bool is_in_neighbor(const LossSearch *search, uint32_t block, uint64_t key) {
    const CfgBlock *edges = &search->new_cfg.blocks.items[block];
    const IndexVector *holders =
        &search->holders.items[map_get(&search->holders_by_probe, key) - 1];
    if (holders->count < edges->predecessors.count + edges->successors.count) {
        for (uint32_t i = 0; i < holders->count; i++)
            if (map_get(&search->neighbors, pair_key(block, holders->items[i])))
                return true;
        return false;
    }
    FOR_SPAN (i, edges->predecessors)
        if (map_get(&search->held[search->new_cfg.edges.items[i]], key))
            return true;
    FOR_SPAN (i, edges->successors)
        if (map_get(&search->held[block_index(search->after, search->after.m->operands.items[i])],
                    key))
            return true;
    return false;
}

static bool is_missing(const LossSearch *search, uint32_t partner, const Map *old, uint64_t key) {
    uint32_t left = map_get(search->after.probes, key);
    return map_get(&search->held[partner], key) < map_get(old, key) &&
           left < map_get(search->before.probes, key) &&
           !(left && is_in_neighbor(search, partner, key));
}

static void report_probe(const LossSearch *search, const Inst *probe, ProbeId id,
                         const Block *block, const Inst *next) {
    Diagnostic *diagnostic = diagnostics_add_at(
        search->diagnostics, range_opcode(next->loc), RULE_PROBE_LOST,
        "probe %" PRIu64 " of GUID %" PRId64 " is lost, though its block %s is still there",
        id.index, (int64_t)id.guid,
        describe_name(search->diagnostics, search->after.m, '%', block->name));
    diagnostic_help(diagnostic, "it came before this instruction, and was last seen on line %u",
                    search->before.m->source->lines_before +
                        line_index_position(&search->old_lines, probe->loc).line);
}

static bool is_kept(const LossSearch *search, uint32_t inst, ProbeId id) {
    const Module *m = search->after.m;
    uint32_t partner = search->pairing.insts[inst];
    ProbeId now;
    return partner && block_probe_of(m, &m->insts.items[partner], &now) &&
           key_of(now) == key_of(id);
}

static void search_block(const LossSearch *search, uint32_t index) {
    uint32_t partner = partner_of(search, index);
    if (partner == NO_BLOCK || !search->is_executable[partner])
        return;
    const Module *m = search->before.m;
    const Block *block = block_of(search->before, index), *now = block_of(search->after, partner);
    const Inst *next = block_terminator(search->after.m, now);
    Map old = probes_of_block(m, block);
    bool has_losses = probes_gone(&old, &search->held[partner]) &&
                      is_same_block(search, index, partner, &old, &search->held[partner]);
    for (uint32_t i = block->insts.first + block->insts.count;
         has_losses && i-- > block->insts.first;) {
        ProbeId id;
        if (search->pairing.insts[i])
            next = &search->after.m->insts.items[search->pairing.insts[i]];
        /* Code directly before `unreachable` never runs, and passes remove it. */
        if (block_probe_of(m, &m->insts.items[i], &id) && !is_kept(search, i, id) &&
            next->opcode != OP_UNREACHABLE && is_missing(search, partner, &old, key_of(id)))
            report_probe(search, &m->insts.items[i], id, now, next);
    }
    map_free(&old);
}

static void index_block(LossSearch *search, uint32_t block) {
    Map held = search->held[block] =
        probes_of_block(search->after.m, block_of(search->after, block));
    for (uint32_t i = 0; i < held.entries.count; i++) {
        uint32_t *place = map_at(&search->holders_by_probe, held.entries.items[i].key);
        if (!*place)
            *place = search->holders.count + 1;
        vector_extend(&search->holders, *place);
        vector_push(&search->holders.items[*place - 1], block);
    }
    FOR_SPAN (i, search->new_cfg.blocks.items[block].predecessors) {
        uint32_t other = search->new_cfg.edges.items[i];
        *map_at(&search->neighbors, pair_key(block, other)) = true;
        *map_at(&search->neighbors, pair_key(other, block)) = true;
    }
}

void report_lost_probes(FunctionVersion before, FunctionVersion after, Diagnostics *diagnostics) {
    if ((before.function->flags | after.function->flags) & BODY_BROKEN)
        return;
    LossSearch search = {
        .before = before, .after = after, .pairing = pairing_start(before.m, true)};
    pairing_add(&search.pairing, before.m, before.function, after.m, after.function);
    cfg_build_edges(&search.old_cfg, before.m, before.function);
    cfg_build_edges(&search.new_cfg, after.m, after.function);
    search.has_same_shape = has_same_shape(before, after);
    search.is_executable = find_executable_blocks(after, &search.new_cfg);
    search.old_lines = line_index_build(before.m->source);
    search.diagnostics = diagnostics;
    search.held = memory_allocate(after.function->blocks.count, sizeof(Map));
    for (uint32_t block = 0; block < after.function->blocks.count; block++)
        index_block(&search, block);
    for (uint32_t block = 0; block < before.function->blocks.count; block++)
        search_block(&search, block);
    diagnostics_locate(after.m->source, diagnostics);
    for (uint32_t block = 0; block < after.function->blocks.count; block++)
        map_free(&search.held[block]);
    free(search.held);
    while (search.holders.count)
        free(vector_pop(&search.holders).items);
    vector_free(&search.holders);
    map_free(&search.holders_by_probe);
    map_free(&search.neighbors);
    vector_free(&search.old_lines);
    free(search.is_executable);
    cfg_free(&search.old_cfg);
    cfg_free(&search.new_cfg);
    pairing_free(&search.pairing);
}

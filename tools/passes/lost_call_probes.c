/* Many passes may run between two dumps of a module, and correct ones delete, merge, hoist and copy
 * calls. A probe therefore counts as lost only if one of these shows that its call is still there:
 *
 * - The function has the same calls in the same blocks as before.
 * - A call of that callee at that line and column now has no probe.
 * - A call of that callee after the same block probe now has no probe, or an unknown one.
 * - A call of that callee now has no debug location. */
#include "tools/passes/lost_probes.h"

#include <inttypes.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t combine(uint64_t a, uint64_t b) {
    return XXH3_64bits_withSeed(&a, sizeof a, b);
}

static uint64_t probe_hash(const Inventory *inventory, const Probe *probe) {
    return combine(inventory->sites.items[probe->inlined_at].hash,
                   combine(probe->id.guid, probe->id.index));
}

/* `block_probe` is the hash of the nearest block probe above the call. */
static CallSite describe_site(const Inventory *inventory, const Inst *inst, const Probe *probe,
                              uint64_t block_probe) {
    const Module *m = inventory->m;
    const Global *callee = call_callee(m, inst);
    const Node *location = md_node_of(m, inst->dbg, MD_LOCATION);
    Text name = callee ? name_text(m, callee->name) : TEXT("");
    uint64_t key = XXH3_64bits(name.bytes, name.size),
             line = location ? node_number(m, location, DI_LOCATION_LINE) : 0,
             column = location ? node_number(m, location, DI_LOCATION_COLUMN) : 0;
    CallSite site = {.loc = inst->loc, .has_location = location, .has_column = column};
    if (probe) {
        site.id = probe->id;
        site.probe = probe_hash(inventory, probe);
        site.is_block_probe = probe->kind == PROBE_BLOCK;
    }
    if (site.is_block_probe)
        key = combine(probe->id.guid, probe->id.index);
    site.keys[MATCH_POSITION] = combine(combine(key, line), column);
    site.keys[MATCH_BLOCK] = combine(key, block_probe);
    site.keys[MATCH_CALLEE] = key;
    return site;
}

CallSites call_sites_find(const Inventory *inventory, const Global *function, Span probes) {
    const Module *m = inventory->m;
    CallSites sites = {0};
    uint64_t sequence = 0, block_probe = 0;
    uint32_t next = probes.first;
    FOR_SPAN (block, function->blocks)
        FOR_SPAN (i, m->blocks.items[block].insts) {
            const Inst *inst = &m->insts.items[i];
            const Probe *probe = NULL;
            if (next < probes.first + probes.count && inventory->probes.items[next].inst == inst)
                probe = &inventory->probes.items[next++];
            if (!probe && !is_real_call(m, inst))
                continue;
            CallSite site = describe_site(inventory, inst, probe, block_probe);
            block_probe = site.is_block_probe ? site.probe : block_probe;
            sequence =
                combine(combine(sequence, site.keys[MATCH_CALLEE]), block - function->blocks.first);
            vector_push(&sites, site);
        }
    for (uint32_t i = 0; i < sites.count; i++)
        sites.items[i].keys[MATCH_SEQUENCE] = combine(sequence, i);
    return sites;
}

/* How many calls have each probe, and each key. */
typedef struct {
    Map probes, keys[MATCH_COUNT];
} SiteCounts;

static SiteCounts count_sites(const CallSites *sites) {
    SiteCounts counts = {0};
    for (uint32_t i = 0; i < sites->count; i++) {
        ++*map_at(&counts.probes, sites->items[i].probe);
        for (int match = 0; match < MATCH_COUNT; match++)
            ++*map_at(&counts.keys[match], sites->items[i].keys[match]);
    }
    return counts;
}

static void counts_free(SiteCounts *counts) {
    map_free(&counts->probes);
    for (int match = 0; match < MATCH_COUNT; match++)
        map_free(&counts->keys[match]);
}

/* Whether the call may be one that has lost its probe. Merged and hoisted calls have column 0. */
static bool is_suspect(const CallSite *site, int match, const SiteCounts *before) {
    switch (match) {
    case MATCH_POSITION:
        return !site->probe;
    case MATCH_BLOCK:
        return !site->is_block_probe && site->has_column &&
               (!site->probe || !map_get(&before->probes, site->probe));
    case MATCH_CALLEE:
        return !site->has_location && (!site->probe || !map_get(&before->probes, site->probe));
    default:
        return true;
    }
}

/* For each key: the index, plus one, of a suspect call that has it. A key is left out if it had as
 * many suspects before, or if calls with that key or that callee may have been merged. */
static Map find_suspects(const CallSites *before, const CallSites *after, int match,
                         const SiteCounts counts[2]) {
    Map suspects = {0}, earlier = {0};
    for (uint32_t i = 0; match != MATCH_SEQUENCE && i < before->count; i++)
        *map_at(&earlier, before->items[i].keys[match]) +=
            is_suspect(&before->items[i], match, &counts[0]);
    for (uint32_t i = 0; i < after->count; i++) {
        const CallSite *site = &after->items[i];
        uint64_t key = site->keys[match], callee = site->keys[MATCH_CALLEE];
        if (!is_suspect(site, match, &counts[0]) ||
            map_get(&counts[1].keys[match], key) < map_get(&counts[0].keys[match], key) ||
            (match == MATCH_BLOCK && map_get(&counts[1].keys[MATCH_CALLEE], callee) <
                                         map_get(&counts[0].keys[MATCH_CALLEE], callee)))
            continue;
        if (map_get(&earlier, key))
            --*map_at(&earlier, key);
        else
            *map_at(&suspects, key) = i + 1;
    }
    map_free(&earlier);
    return suspects;
}

static void report_site(const CallSite *old, const CallSite *new, Diagnostics *lost) {
    Diagnostic *diagnostic = diagnostics_add_at(lost, range_opcode(new->loc), RULE_PROBE_LOST,
                                                "probe %" PRIu64 " of GUID %" PRId64
                                                " is lost, though its call is still there",
                                                old->id.index, (int64_t)old->id.guid);
    if (!new->has_location)
        diagnostic_help(diagnostic, "this call has lost its !dbg, which identified the probe");
    else if (new->probe && old->id.guid == new->id.guid && old->id.index == new->id.index)
        diagnostic_help(diagnostic, "the inline context in this call's !dbg has changed");
    else
        diagnostic_help(diagnostic, "the discriminator in this call's !dbg no longer encodes it");
}

GoneProbes call_sites_compare(const CallSites *before, const CallSites *after,
                              const Inventory *inventory, const Global *function,
                              Diagnostics *lost) {
    SiteCounts counts[] = {count_sites(before), count_sites(after)};
    Map suspects[MATCH_COUNT];
    for (int match = 0; match < MATCH_COUNT; match++)
        suspects[match] = find_suspects(before, after, match, counts);
    GoneProbes gone = {0};
    uint64_t owner = function_key(inventory->m, function);
    for (uint32_t i = 0; i < before->count; i++) {
        const CallSite *old = &before->items[i];
        if (!old->probe || (*map_at(&counts[1].probes, old->probe))++)
            continue;
        uint32_t partner = 0;
        for (int match = 0; match < MATCH_COUNT && !partner; match++)
            partner = map_get(&suspects[match], old->keys[match]);
        bool is_inlined =
            !old->is_block_probe && map_get(&inventory->inlined_calls, probe_key(old->id, owner));
        if (is_inlined)
            continue;
        ++*(old->is_block_probe ? &gone.blocks : &gone.calls);
        if (partner)
            report_site(old, &after->items[partner - 1], lost);
    }
    for (int match = 0; match < MATCH_COUNT; match++)
        map_free(&suspects[match]);
    counts_free(&counts[0]);
    counts_free(&counts[1]);
    return gone;
}

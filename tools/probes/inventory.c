#include "tools/probes/inventory.h"

#include "verify/survey.h"

typedef struct {
    Inventory *inventory;
    Survey survey;
    Map chain_by_location; /* by a place of inlining: where its chain starts in `chains`, plus one
                            */
    VECTOR(Span) chains;
} Taker;

uint64_t probe_key(ProbeId id, Text function) {
    uint64_t parts[] = {id.guid, id.index, probe_guid(function)};
    return probe_guid((Text){(const char *)parts, sizeof parts});
}

static Text subprogram_name(const Module *m, const Node *subprogram) {
    Text name = md_text(m, node_operand(m, subprogram, DI_SUBPROGRAM_LINKAGE_NAME));
    return name.size ? name : md_text(m, node_operand(m, subprogram, DI_SUBPROGRAM_NAME));
}

Text inventory_name(const Inventory *inventory, uint64_t guid) {
    const Module *m = inventory->m;
    const Node *descriptor = value_node(m, (Value){map_get(&inventory->descriptor_by_guid, guid)}),
               *subprogram = value_node(m, (Value){map_get(&inventory->subprogram_by_guid, guid)});
    return descriptor   ? md_text(m, node_operand(m, descriptor, 2))
           : subprogram ? subprogram_name(m, subprogram)
                        : TEXT("");
}

uint64_t inventory_function_guid(const Inventory *inventory, const Global *function) {
    const Module *m = inventory->m;
    const Node *subprogram =
        md_node_of(m, global_attachment(m, function, ATTACH_DBG), MD_SUBPROGRAM);
    return probe_guid(subprogram ? subprogram_name(m, subprogram) : name_text(m, function->name));
}

/* The probe of the call at this location. */
static ProbeId site_of(Taker *taker, Value location) {
    const Module *m = taker->inventory->m;
    Value subprogram = survey_subprogram(
        &taker->survey, node_operand(m, value_node(m, location), DI_LOCATION_SCOPE));
    ProbeId id = {subprogram.id ? probe_guid(subprogram_name(m, value_node(m, subprogram))) : 0,
                  probe_of_location(m, location).index};
    *map_at(&taker->inventory->subprogram_by_guid, id.guid) = subprogram.id;
    return id;
}

static Value inlined_at(const Module *m, Value location) {
    const Node *node = md_node_of(m, location, MD_LOCATION);
    return node && md_node_of(m, node_operand(m, node, DI_LOCATION_INLINED_AT), MD_LOCATION)
               ? node_operand(m, node, DI_LOCATION_INLINED_AT)
               : NO_VALUE;
}

static Span chain_of(Taker *taker, const Global *function, Value location) {
    Inventory *inventory = taker->inventory;
    const Module *m = inventory->m;
    Value first = inlined_at(m, location);
    /* A chain that runs in a circle has no subprogram. */
    if (!first.id || !survey_subprogram(&taker->survey, first).id)
        return (Span){0, 0};
    if (!map_get(&taker->chain_by_location, first.id)) {
        Span chain = {inventory->sites.count, 0};
        for (Value at = first; at.id; at = inlined_at(m, at), chain.count++) {
            ProbeId site = site_of(taker, at);
            vector_push(&inventory->sites, site);
            *map_at(&inventory->inlined_calls, probe_key(site, name_text(m, function->name))) =
                true;
        }
        vector_push(&taker->chains, chain);
        *map_at(&taker->chain_by_location, first.id) = taker->chains.count;
    }
    return taker->chains.items[map_get(&taker->chain_by_location, first.id) - 1];
}

/* Fills in the id, kind and factor. Returns false if the instruction has no probe. */
static bool read_probe(Taker *taker, const Inst *inst, Probe *probe) {
    const Module *m = taker->inventory->m;
    const Global *callee = opcode_is_call(inst->opcode) ? call_callee(m, inst) : NULL;
    if (callee && callee->intrinsic.id == INTRINSIC_PSEUDOPROBE) {
        uint64_t numbers[PROBE_ARGUMENT_COUNT];
        for (uint32_t i = 0; i < PROBE_ARGUMENT_COUNT; i++)
            numbers[i] = constant_is_integer(m, call_argument(m, inst, i))
                             ? constant_unsigned(m, call_argument(m, inst, i))
                             : 0;
        probe->id = (ProbeId){numbers[PROBE_GUID], numbers[PROBE_INDEX]};
        probe->percent = 100 * ((double)numbers[PROBE_FACTOR] / (double)UINT64_MAX);
        return true;
    }
    CallProbe encoded = probe_of_location(m, inst->dbg);
    if (!opcode_is_call(inst->opcode) || (callee && callee->flags & GLOBAL_RESERVED_NAME) ||
        !encoded.discriminator || !taker->inventory->descriptor_by_guid.entries.count)
        return false;
    probe->id = site_of(taker, inst->dbg);
    probe->kind = encoded.kind == PROBE_INDIRECT_CALL ? PROBE_INDIRECT_CALL : PROBE_DIRECT_CALL;
    probe->percent = encoded.percent;
    return true;
}

Inventory inventory_take(const Module *m) {
    Inventory inventory = {.m = m};
    Taker taker = {&inventory, survey_build(m, true), .chains = {0}};
    LineIndex lines = line_index_build(m->source);
    const NamedMetadata *descriptors = probe_descriptors(m);
    for (uint32_t i = 0; descriptors && i < descriptors->nodes.count; i++) {
        Value guid = node_operand(m, value_node(m, descriptors->nodes.items[i]), 0);
        if (constant_is_integer(m, guid))
            *map_at(&inventory.descriptor_by_guid, constant_unsigned(m, guid)) =
                descriptors->nodes.items[i].id;
    }
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *function = value_global(m, m->global_order.items[i]);
        FOR_SPAN (block, function->blocks)
            FOR_SPAN (at, m->blocks.items[block].insts) {
                const Inst *inst = &m->insts.items[at];
                Probe probe = {function, &m->blocks.items[block],
                               .inlined_at = chain_of(&taker, function, inst->dbg)};
                if (!read_probe(&taker, inst, &probe))
                    continue;
                probe.line = line_index_position(&lines, inst->loc).line;
                vector_push(&inventory.probes, probe);
            }
    }
    vector_free(&lines);
    survey_free(&taker.survey);
    map_free(&taker.chain_by_location);
    vector_free(&taker.chains);
    return inventory;
}

void inventory_free(Inventory *inventory) {
    vector_free(&inventory->probes);
    vector_free(&inventory->sites);
    map_free(&inventory->descriptor_by_guid);
    map_free(&inventory->subprogram_by_guid);
    map_free(&inventory->inlined_calls);
}

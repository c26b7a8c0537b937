/* Finds the probes: calls of the intrinsic, and discriminators on other calls. */
#include "tools/probes/probes.h"

#include "ir/compare/compare.h"
#include "verify/module_info.h"

const char *const probe_kind_names[] = {[PROBE_BLOCK] = "block",
                                        [PROBE_INDIRECT_CALL] = "indirect-call",
                                        [PROBE_DIRECT_CALL] = "direct-call"};

typedef struct {
    Inventory *inventory;
    ModuleInfo module_info;
    LineIndex lines;
    Map chain_by_location; /* by a place of inlining: its index in `chains`, plus one */
    VECTOR(Span) chains;
    Map noted; /* by a place of inlining: the function for which it was last noted */
} InventoryBuilder;

uint64_t probe_key(ProbeId id, Text function) {
    uint64_t parts[] = {id.guid, id.index, guid_of_text(function)};
    return guid_of_text((Text){(const char *)parts, sizeof parts});
}

static const Node *descriptor_of(const Inventory *inventory, uint64_t guid) {
    return value_node(inventory->m, (Value){map_get(&inventory->descriptor_by_guid, guid)});
}

/* The clones of a coroutine have suffixes, in LLVM 22 on their linkage names too, but their probes
 * count under the name of the coroutine. */
static Text original_name(const Inventory *inventory, Text name) {
    static const char *const suffixes[] = {".resume", ".destroy", ".cleanup"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (text_ends_with(name, suffixes[i]) && !descriptor_of(inventory, guid_of_text(name)))
            return (Text){name.bytes, name.size - strlen(suffixes[i])};
    return name;
}

static Text counted_name(const Inventory *inventory, const Node *subprogram) {
    return original_name(inventory, subprogram_name(inventory->m, subprogram));
}

Text inventory_name(const Inventory *inventory, uint64_t guid) {
    const Module *m = inventory->m;
    const Node *descriptor = descriptor_of(inventory, guid),
               *subprogram = value_node(m, (Value){map_get(&inventory->subprogram_by_guid, guid)});
    if (descriptor)
        return md_text(m, node_operand(m, descriptor, DESCRIPTOR_NAME));
    if (subprogram)
        return counted_name(inventory, subprogram);
    return string_get(m, (StrId){map_get(&inventory->function_by_guid, guid)});
}

bool inventory_hash(const Inventory *inventory, uint64_t guid, uint64_t *hash) {
    const Module *m = inventory->m;
    const Node *descriptor = descriptor_of(inventory, guid);
    Value value = descriptor ? node_operand(m, descriptor, DESCRIPTOR_HASH) : NO_VALUE;
    *hash = constant_is_integer(m, value) ? constant_unsigned(m, value) : 0;
    return constant_is_integer(m, value);
}

uint64_t inventory_function_guid(const Inventory *inventory, const Global *function) {
    return guid_of_text(original_name(inventory, probe_name(inventory->m, function)));
}

bool probe_is_selected(const Inventory *inventory, const Probe *probe, const char *functions) {
    return glob_selects_function(functions, inventory->m, probe->function) ||
           glob_selects(functions, inventory_name(inventory, probe->id.guid));
}

void inventory_select(Inventory *inventory, const char *functions) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < inventory->probes.count; i++)
        if (probe_is_selected(inventory, &inventory->probes.items[i], functions))
            inventory->probes.items[kept++] = inventory->probes.items[i];
    inventory->probes.count = kept;
}

bool inventory_next_function(const Inventory *inventory, Span *probes, ProbeTotals *totals) {
    const Probe *all = inventory->probes.items;
    *probes = (Span){probes->first + probes->count, 0};
    if (probes->first == inventory->probes.count)
        return false;
    while (probes->first + probes->count < inventory->probes.count &&
           all[probes->first + probes->count].function == all[probes->first].function)
        probes->count++;
    totals->functions++;
    FOR_SPAN (i, *probes) {
        totals->blocks += all[i].kind == PROBE_BLOCK;
        totals->calls += all[i].kind != PROBE_BLOCK;
        totals->inlined += all[i].inlined_at.count > 0;
    }
    return true;
}

/* The probe of the call at this location. */
static ProbeId site_of(InventoryBuilder *builder, Value location) {
    const Module *m = builder->inventory->m;
    Value subprogram = module_info_subprogram(
        &builder->module_info, node_operand(m, value_node(m, location), DI_LOCATION_SCOPE));
    ProbeId id = {.index = probe_of_location(m, location).index};
    if (subprogram.id)
        id.guid = guid_of_text(counted_name(builder->inventory, value_node(m, subprogram)));
    *map_at(&builder->inventory->subprogram_by_guid, id.guid) = subprogram.id;
    return id;
}

static Value inlined_at(const Module *m, Value location) {
    const Node *node = md_node_of(m, location, MD_LOCATION);
    return node && md_node_of(m, node_operand(m, node, DI_LOCATION_INLINED_AT), MD_LOCATION)
               ? node_operand(m, node, DI_LOCATION_INLINED_AT)
               : NO_VALUE;
}

/* Returns no value for a cyclic chain, which has no subprogram. */
static Value first_inlining(const InventoryBuilder *builder, Value location) {
    Value first = inlined_at(builder->inventory->m, location);
    return first.id && module_info_subprogram(&builder->module_info, first).id ? first : NO_VALUE;
}

/* Chains share their outer parts, so this stops where an earlier one has been. */
static void note_inlined_calls(InventoryBuilder *builder, const Global *function, Value location) {
    const Module *m = builder->inventory->m;
    uint32_t owner = global_value(m, function).id;
    for (Value at = first_inlining(builder, location);
         at.id && map_get(&builder->noted, at.id) != owner; at = inlined_at(m, at)) {
        *map_at(&builder->noted, at.id) = owner;
        uint64_t key = probe_key(site_of(builder, at), name_text(m, function->name));
        *map_at(&builder->inventory->inlined_calls, key) = true;
    }
}

/* Returns the whole inline context, which only a probe needs. */
static Span chain_of(InventoryBuilder *builder, Value location) {
    Inventory *inventory = builder->inventory;
    const Module *m = inventory->m;
    Value first = first_inlining(builder, location);
    if (!first.id)
        return (Span){0, 0};
    if (!map_get(&builder->chain_by_location, first.id)) {
        Span chain = {inventory->sites.count, 0};
        for (Value at = first; at.id; at = inlined_at(m, at), chain.count++) {
            ProbeId site = site_of(builder, at);
            vector_push(&inventory->sites, site);
        }
        vector_push(&builder->chains, chain);
        *map_at(&builder->chain_by_location, first.id) = builder->chains.count;
    }
    return builder->chains.items[map_get(&builder->chain_by_location, first.id) - 1];
}

/* 0 if it is no literal. */
static uint64_t probe_argument(const Module *m, const Inst *call, uint32_t index) {
    Value argument = call_argument(m, call, index);
    return constant_is_integer(m, argument) ? constant_unsigned(m, argument) : 0;
}

bool block_probe_of(const Module *m, const Inst *inst, ProbeId *id) {
    if (inst_intrinsic(m, inst) != INTRINSIC_PSEUDOPROBE ||
        inst_call(m, inst)->argument_count != PROBE_ARGUMENT_COUNT)
        return false;
    *id = (ProbeId){probe_argument(m, inst, PROBE_GUID), probe_argument(m, inst, PROBE_INDEX)};
    return true;
}

/* Fills in the id, kind and factor. Returns false if the instruction has no probe. */
static bool read_probe(InventoryBuilder *builder, const Inst *inst, Probe *probe) {
    const Module *m = builder->inventory->m;
    if (block_probe_of(m, inst, &probe->id)) {
        probe->percent = 100 * ((double)probe_argument(m, inst, PROBE_FACTOR) / (double)UINT64_MAX);
        return true;
    }
    CallProbe encoded = probe_of_location(m, inst->dbg);
    if (!is_real_call(m, inst) || !encoded.discriminator ||
        !builder->inventory->descriptor_by_guid.entries.count)
        return false;
    probe->id = site_of(builder, inst->dbg);
    probe->kind = encoded.kind == PROBE_INDIRECT_CALL ? PROBE_INDIRECT_CALL : PROBE_DIRECT_CALL;
    probe->percent = encoded.percent;
    return true;
}

static void take_descriptors(Inventory *inventory) {
    const Module *m = inventory->m;
    const NamedMetadata *descriptors = probe_descriptors(m);
    for (uint32_t i = 0; descriptors && i < descriptors->nodes.count; i++) {
        const Node *descriptor = value_node(m, descriptors->nodes.items[i]);
        Value guid = descriptor ? node_operand(m, descriptor, DESCRIPTOR_GUID) : NO_VALUE;
        if (constant_is_integer(m, guid))
            *map_at(&inventory->descriptor_by_guid, constant_unsigned(m, guid)) =
                descriptors->nodes.items[i].id;
    }
}

static void take_function(InventoryBuilder *builder, const Global *function) {
    Inventory *inventory = builder->inventory;
    const Module *m = inventory->m;
    if (m->is_fragment)
        *map_at(&inventory->function_by_guid, guid_of_text(name_text(m, function->name))) =
            name_string(function->name).id;
    FOR_SPAN (block, function->blocks)
        FOR_SPAN (at, m->blocks.items[block].insts) {
            const Inst *inst = &m->insts.items[at];
            Probe probe = {function, &m->blocks.items[block], .inst = inst};
            note_inlined_calls(builder, function, inst->dbg);
            if (!read_probe(builder, inst, &probe))
                continue;
            probe.inlined_at = chain_of(builder, inst->dbg);
            probe.line =
                m->source->lines_before + line_index_position(&builder->lines, inst->loc).line;
            probe.source = debug_position(m, probe.inst->dbg);
            vector_push(&inventory->probes, probe);
        }
}

Inventory inventory_take(const Module *m) {
    Inventory inventory = {.m = m};
    InventoryBuilder builder = {.inventory = &inventory,
                                .module_info = module_info_build(m, false),
                                .lines = line_index_build(m->source)};
    take_descriptors(&inventory);
    for (uint32_t i = 0; i < m->global_order.count; i++)
        take_function(&builder, value_global(m, m->global_order.items[i]));
    vector_free(&builder.lines);
    module_info_free(&builder.module_info);
    map_free(&builder.chain_by_location);
    map_free(&builder.noted);
    vector_free(&builder.chains);
    return inventory;
}

void inventory_free(Inventory *inventory) {
    vector_free(&inventory->probes);
    vector_free(&inventory->sites);
    map_free(&inventory->descriptor_by_guid);
    map_free(&inventory->subprogram_by_guid);
    map_free(&inventory->function_by_guid);
    map_free(&inventory->inlined_calls);
}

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
    Map site_by_location;   /* by a place of inlining: its place in Inventory.sites */
    Map guid_by_subprogram; /* a place in `guids`, from 1 */
    VECTOR(uint64_t) guids;
    Map noted; /* by a place of inlining: the function for which it was last noted */
} InventoryBuilder;

uint64_t probe_key(ProbeId id, uint64_t key) {
    uint64_t parts[] = {id.guid, id.index, key};
    return guid_of_text((Text){(const char *)parts, sizeof parts});
}

uint64_t function_key(const Module *m, const Global *function) {
    return guid_of_text(name_text(m, function->name));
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

static void note_name(Inventory *inventory, uint64_t guid, Text name) {
    vector_push(&inventory->names, name);
    *map_at(&inventory->name_by_guid, guid) = inventory->names.count;
}

Text inventory_name(const Inventory *inventory, uint64_t guid) {
    const Module *m = inventory->m;
    const Node *descriptor = descriptor_of(inventory, guid);
    if (descriptor)
        return md_text(m, node_operand(m, descriptor, DESCRIPTOR_NAME));
    uint32_t place = map_get(&inventory->name_by_guid, guid);
    return place ? inventory->names.items[place - 1] : TEXT("");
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

/* Each name is matched once. */
static void mark_selected(Inventory *inventory, const char *functions) {
    Map by_origin = {0}; /* the answer plus one */
    bool by_function = false;
    for (uint32_t i = 0; i < inventory->probes.count; i++) {
        Probe *probe = &inventory->probes.items[i];
        if (!i || probe->function != probe[-1].function)
            by_function = glob_selects_function(functions, inventory->m, probe->function);
        uint32_t *answer = by_function ? NULL : map_at(&by_origin, probe->id.guid);
        if (answer && !*answer)
            *answer = 1U + glob_selects(functions, inventory_name(inventory, probe->id.guid));
        probe->is_selected = !answer || *answer > 1;
    }
    map_free(&by_origin);
}

void inventory_select(Inventory *inventory) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < inventory->probes.count; i++)
        if (inventory->probes.items[i].is_selected)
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
        totals->inlined += all[i].inlined_at > 0;
    }
    return true;
}

static uint64_t guid_of_subprogram(InventoryBuilder *builder, Value subprogram) {
    Inventory *inventory = builder->inventory;
    uint32_t *place = map_at(&builder->guid_by_subprogram, subprogram.id);
    if (!*place) {
        Text name = original_name(
            inventory, subprogram_name(inventory->m, value_node(inventory->m, subprogram)));
        vector_push(&builder->guids, guid_of_text(name));
        note_name(inventory, vector_last(&builder->guids), name);
        *place = builder->guids.count;
    }
    return builder->guids.items[*place - 1];
}

/* The probe of the call at this location. */
static ProbeId site_of(InventoryBuilder *builder, Value location) {
    const Module *m = builder->inventory->m;
    Value subprogram = module_info_subprogram(
        &builder->module_info, node_operand(m, value_node(m, location), DI_LOCATION_SCOPE));
    return (ProbeId){subprogram.id ? guid_of_subprogram(builder, subprogram) : 0,
                     probe_of_location(m, location).index};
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

/* Chains share their outer parts, so this stops where an earlier one has been. Functions with
 * subprograms share no chain. For the others, only the inner calls of a shared one are noted. */
static void note_inlined_calls(InventoryBuilder *builder, const Probe *candidate) {
    const Module *m = builder->inventory->m;
    uint32_t owner = global_value(m, candidate->function).id, shared = 0;
    for (Value at = first_inlining(builder, candidate->inst->dbg); at.id; at = inlined_at(m, at)) {
        uint32_t *noted = map_at(&builder->noted, at.id);
        if (*noted == owner || (*noted && ++shared > MOST_SHOWN_SITES))
            return;
        *noted = owner;
        uint64_t key = probe_key(site_of(builder, at), candidate->function_key);
        *map_at(&builder->inventory->inlined_calls, key) = true;
    }
}

/* Returns the innermost site of the inline context, which only a probe needs. */
static uint32_t context_of(InventoryBuilder *builder, Value location) {
    Inventory *inventory = builder->inventory;
    ValueVector unknown = {0};
    uint32_t site = 0;
    for (Value at = first_inlining(builder, location);
         at.id && !(site = map_get(&builder->site_by_location, at.id));
         at = inlined_at(inventory->m, at))
        vector_push(&unknown, at);
    while (unknown.count) {
        Value at = vector_pop(&unknown);
        InlineSite outer = inventory->sites.items[site];
        ProbeId id = site_of(builder, at);
        vector_push(&inventory->sites,
                    (InlineSite){id, site, outer.depth + 1, probe_key(id, outer.hash)});
        site = *map_at(&builder->site_by_location, at.id) = inventory->sites.count - 1;
    }
    vector_free(&unknown);
    return site;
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
    if (!function->blocks.count && !m->is_fragment)
        return;
    uint64_t key = function_key(m, function);
    if (m->is_fragment)
        note_name(inventory, key, name_text(m, function->name));
    if (function->blocks.count && name_string(function->name).id)
        *map_at(&inventory->definitions, key) = true;
    FOR_SPAN (block, function->blocks)
        FOR_SPAN (at, m->blocks.items[block].insts) {
            const Inst *inst = &m->insts.items[at];
            Probe probe = {function, key, &m->blocks.items[block], .inst = inst};
            note_inlined_calls(builder, &probe);
            if (!read_probe(builder, inst, &probe))
                continue;
            probe.inlined_at = context_of(builder, inst->dbg);
            probe.line =
                m->source->lines_before + line_index_position(&builder->lines, inst->loc).line;
            probe.source = debug_position(m, probe.inst->dbg);
            vector_push(&inventory->probes, probe);
        }
}

Inventory inventory_take(const Module *m, const char *functions) {
    Inventory inventory = {.m = m};
    InventoryBuilder builder = {.inventory = &inventory,
                                .module_info = module_info_build(m, false, 1),
                                .lines = line_index_build(m->source)};
    vector_extend(&inventory.sites, 1);
    take_descriptors(&inventory);
    for (uint32_t i = 0; i < m->global_order.count; i++)
        take_function(&builder, value_global(m, m->global_order.items[i]));
    mark_selected(&inventory, functions);
    vector_free(&builder.lines);
    module_info_free(&builder.module_info);
    map_free(&builder.site_by_location);
    map_free(&builder.guid_by_subprogram);
    map_free(&builder.noted);
    vector_free(&builder.guids);
    return inventory;
}

void inventory_free(Inventory *inventory) {
    vector_free(&inventory->probes);
    vector_free(&inventory->sites);
    map_free(&inventory->descriptor_by_guid);
    map_free(&inventory->name_by_guid);
    vector_free(&inventory->names);
    map_free(&inventory->definitions);
    map_free(&inventory->inlined_calls);
}

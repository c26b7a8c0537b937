/* Finds the probes: calls of the intrinsic, and discriminators on other calls. */
#include "tools/probes/inventory.h"

#include "ir/compare/selection.h"
#include "verify/survey.h"

const char *const probe_kind_names[] = {[PROBE_BLOCK] = "block",
                                        [PROBE_INDIRECT_CALL] = "indirect-call",
                                        [PROBE_DIRECT_CALL] = "direct-call"};

enum { DESCRIPTOR_GUID, DESCRIPTOR_HASH, DESCRIPTOR_NAME };

typedef struct {
    Inventory *inventory;
    Survey survey;
    LineIndex lines;
    Map chain_by_location; /* by a place of inlining: its index in `chains`, plus one */
    VECTOR(Span) chains;
    Map noted; /* by a place of inlining: the function for which it was last noted */
} Taker;

uint64_t probe_key(ProbeId id, Text function) {
    uint64_t parts[] = {id.guid, id.index, probe_guid(function)};
    return probe_guid((Text){(const char *)parts, sizeof parts});
}

static Text subprogram_name(const Module *m, const Node *subprogram) {
    Text name = md_text(m, node_operand(m, subprogram, DI_SUBPROGRAM_LINKAGE_NAME));
    return name.size ? name : md_text(m, node_operand(m, subprogram, DI_SUBPROGRAM_NAME));
}

static const Node *descriptor_of(const Inventory *inventory, uint64_t guid) {
    return value_node(inventory->m, (Value){map_get(&inventory->descriptor_by_guid, guid)});
}

/* The clones of a coroutine have suffixes, in LLVM 22 on their linkage names too, but their probes
 * count under the name of the coroutine. */
static Text original_name(const Inventory *inventory, Text name) {
    static const char *const suffixes[] = {".resume", ".destroy", ".cleanup"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (text_ends_with(name, suffixes[i]) && !descriptor_of(inventory, probe_guid(name)))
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
    const Module *m = inventory->m;
    const Node *subprogram =
        md_node_of(m, global_attachment(m, function, ATTACH_DBG), MD_SUBPROGRAM);
    return probe_guid(subprogram ? counted_name(inventory, subprogram)
                                 : original_name(inventory, name_text(m, function->name)));
}

bool inventory_next_function(const Inventory *inventory, const char *functions, Span *probes,
                             ProbeTotals *totals) {
    const Probe *all = inventory->probes.items;
    do {
        *probes = (Span){probes->first + probes->count, 0};
        if (probes->first == inventory->probes.count)
            return false;
        while (probes->first + probes->count < inventory->probes.count &&
               all[probes->first + probes->count].function == all[probes->first].function)
            probes->count++;
    } while (!glob_selects_function(functions, inventory->m, all[probes->first].function));
    totals->functions++;
    FOR_SPAN (i, *probes) {
        totals->blocks += all[i].kind == PROBE_BLOCK;
        totals->calls += all[i].kind != PROBE_BLOCK;
        totals->inlined += all[i].inlined_at.count > 0;
    }
    return true;
}

/* The probe of the call at this location. */
static ProbeId site_of(Taker *taker, Value location) {
    const Module *m = taker->inventory->m;
    Value subprogram = survey_subprogram(
        &taker->survey, node_operand(m, value_node(m, location), DI_LOCATION_SCOPE));
    ProbeId id = {.index = probe_of_location(m, location).index};
    if (subprogram.id)
        id.guid = probe_guid(counted_name(taker->inventory, value_node(m, subprogram)));
    *map_at(&taker->inventory->subprogram_by_guid, id.guid) = subprogram.id;
    return id;
}

static Value inlined_at(const Module *m, Value location) {
    const Node *node = md_node_of(m, location, MD_LOCATION);
    return node && md_node_of(m, node_operand(m, node, DI_LOCATION_INLINED_AT), MD_LOCATION)
               ? node_operand(m, node, DI_LOCATION_INLINED_AT)
               : NO_VALUE;
}

/* None for a chain that runs in a circle, which has no subprogram. */
static Value first_inlining(const Taker *taker, Value location) {
    Value first = inlined_at(taker->inventory->m, location);
    return first.id && survey_subprogram(&taker->survey, first).id ? first : NO_VALUE;
}

/* Chains share their outer parts, so this stops where an earlier one has been. */
static void note_inlined_calls(Taker *taker, const Global *function, Value location) {
    const Module *m = taker->inventory->m;
    uint32_t owner = global_value(m, function).id;
    for (Value at = first_inlining(taker, location);
         at.id && map_get(&taker->noted, at.id) != owner; at = inlined_at(m, at)) {
        *map_at(&taker->noted, at.id) = owner;
        uint64_t key = probe_key(site_of(taker, at), name_text(m, function->name));
        *map_at(&taker->inventory->inlined_calls, key) = true;
    }
}

/* Only for a probe, whose listing shows its whole chain. */
static Span chain_of(Taker *taker, Value location) {
    Inventory *inventory = taker->inventory;
    const Module *m = inventory->m;
    Value first = first_inlining(taker, location);
    if (!first.id)
        return (Span){0, 0};
    if (!map_get(&taker->chain_by_location, first.id)) {
        Span chain = {inventory->sites.count, 0};
        for (Value at = first; at.id; at = inlined_at(m, at), chain.count++) {
            ProbeId site = site_of(taker, at);
            vector_push(&inventory->sites, site);
        }
        vector_push(&taker->chains, chain);
        *map_at(&taker->chain_by_location, first.id) = taker->chains.count;
    }
    return taker->chains.items[map_get(&taker->chain_by_location, first.id) - 1];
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
static bool read_probe(Taker *taker, const Inst *inst, Probe *probe) {
    const Module *m = taker->inventory->m;
    if (block_probe_of(m, inst, &probe->id)) {
        probe->percent = 100 * ((double)probe_argument(m, inst, PROBE_FACTOR) / (double)UINT64_MAX);
        return true;
    }
    const Global *callee = opcode_is_call(inst->opcode) ? call_callee(m, inst) : NULL;
    CallProbe encoded = probe_of_location(m, inst->dbg);
    if (!opcode_is_call(inst->opcode) || (callee && callee->flags & GLOBAL_RESERVED_NAME) ||
        !encoded.discriminator || !taker->inventory->descriptor_by_guid.entries.count)
        return false;
    probe->id = site_of(taker, inst->dbg);
    probe->kind = encoded.kind == PROBE_INDIRECT_CALL ? PROBE_INDIRECT_CALL : PROBE_DIRECT_CALL;
    probe->percent = encoded.percent;
    return true;
}

/* None unless it is a local scope. */
static Value file_of_scope(const Module *m, const Node *scope) {
    switch (scope ? scope->kind : MD_BROKEN) {
    case MD_SUBPROGRAM:
        return node_operand(m, scope, DI_SUBPROGRAM_FILE);
    case MD_LEXICAL_BLOCK:
        return node_operand(m, scope, DI_LEXICAL_BLOCK_FILE);
    case MD_BLOCK_FILE:
        return node_operand(m, scope, DI_BLOCK_FILE_FILE);
    default:
        return NO_VALUE;
    }
}

static void read_source(const Module *m, Probe *probe) {
    const Node *location = md_node_of(m, probe->inst->dbg, MD_LOCATION);
    if (!location)
        return;
    const Node *scope = value_node(m, node_operand(m, location, DI_LOCATION_SCOPE)),
               *file = md_node_of(m, file_of_scope(m, scope), MD_FILE);
    probe->source_line = (uint32_t)node_number(m, location, DI_LOCATION_LINE);
    if (file)
        probe->source_file = md_text(m, node_operand(m, file, DI_FILE_FILENAME));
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

static void take_function(Taker *taker, const Global *function) {
    Inventory *inventory = taker->inventory;
    const Module *m = inventory->m;
    if (m->is_fragment)
        *map_at(&inventory->function_by_guid, probe_guid(name_text(m, function->name))) =
            name_string(function->name).id;
    FOR_SPAN (block, function->blocks)
        FOR_SPAN (at, m->blocks.items[block].insts) {
            const Inst *inst = &m->insts.items[at];
            Probe probe = {function, &m->blocks.items[block], .inst = inst};
            note_inlined_calls(taker, function, inst->dbg);
            if (!read_probe(taker, inst, &probe))
                continue;
            probe.inlined_at = chain_of(taker, inst->dbg);
            probe.line =
                m->source->lines_before + line_index_position(&taker->lines, inst->loc).line;
            read_source(m, &probe);
            vector_push(&inventory->probes, probe);
        }
}

Inventory inventory_take(const Module *m) {
    Inventory inventory = {.m = m};
    Taker taker = {.inventory = &inventory,
                   .survey = survey_build(m, false),
                   .lines = line_index_build(m->source)};
    take_descriptors(&inventory);
    for (uint32_t i = 0; i < m->global_order.count; i++)
        take_function(&taker, value_global(m, m->global_order.items[i]));
    vector_free(&taker.lines);
    survey_free(&taker.survey);
    map_free(&taker.chain_by_location);
    map_free(&taker.noted);
    vector_free(&taker.chains);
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

/* Probes and their changes as JSON. */
#include "tools/probes/probes.h"
#include "tools/report/formats.h"
#include "tools/report/terminal.h"

#include <inttypes.h>

/* 64-bit numbers are strings, since many readers of JSON would round them. */
static json_t *json_wide(uint64_t number) {
    return json_sprintf("%" PRId64, (int64_t)number);
}

static json_t *json_abridged(Text name) {
    Buffer text = {0};
    json_t *string = json_from_text(abridge(&text, name));
    buffer_free(&text);
    return string;
}

static json_t *json_abridged_name(const Module *m, Name name) {
    return name_string(name).id ? json_abridged(name_text(m, name)) : json_name(m, name);
}

static json_t *json_id(const Inventory *inventory, ProbeId id) {
    return json_pack("{s:o, s:o, s:I}", "guid", json_wide(id.guid), "origin",
                     json_abridged(inventory_name(inventory, id.guid)), "index",
                     (json_int_t)id.index);
}

static json_t *json_source(const Probe *probe) {
    if (!probe->source.file.size)
        return json_null();
    return json_pack("{s:o, s:I}", "file", json_abridged(probe->source.file), "line",
                     (json_int_t)probe->source.line);
}

static json_t *json_probe(const Inventory *inventory, const Probe *probe) {
    json_t *object = json_id(inventory, probe->id), *chain = json_array();
    const InlineSite *sites = inventory->sites.items;
    for (uint32_t at = probe->inlined_at; at && json_array_size(chain) < MOST_SHOWN_SITES;
         at = sites[at].outer)
        json_array_append_new(chain, json_id(inventory, sites[at].id));
    json_object_update_new(object,
                           json_pack("{s:s, s:o, s:o}", "kind", probe_kind_names[probe->kind],
                                     "inlined_at", chain, "source", json_source(probe)));
    if (sites[probe->inlined_at].depth > MOST_SHOWN_SITES)
        json_object_set_new(object, "inline_depth", json_integer(sites[probe->inlined_at].depth));
    return object;
}

static json_t *json_function(const Inventory *inventory, Span probes) {
    const Module *m = inventory->m;
    const Global *function = inventory->probes.items[probes.first].function;
    uint64_t guid = inventory_function_guid(inventory, function), hash;
    bool has_hash = inventory_hash(inventory, guid, &hash);
    json_t *list = json_array();
    FOR_SPAN (i, probes) {
        const Probe *probe = &inventory->probes.items[i];
        json_t *object = json_probe(inventory, probe);
        json_object_update_new(object, json_pack("{s:f, s:o, s:I}", "factor", probe->percent,
                                                 "block", json_abridged_name(m, probe->block->name),
                                                 "line", (json_int_t)probe->line));
        json_array_append_new(list, object);
    }
    return json_pack("{s:o, s:o, s:o, s:o}", "name", json_name(m, function->name), "guid",
                     json_wide(guid), "hash", has_hash ? json_wide(hash) : json_null(), "probes",
                     list);
}

static void add_document(Buffer *out, json_t *document) {
    json_append(out, document, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    buffer_add_char(out, '\n');
}

void probes_as_json(Buffer *out, const Inventory *inventory) {
    json_t *list = json_array();
    ProbeTotals totals = {0};
    for (Span probes = {0}; inventory_next_function(inventory, &probes, &totals);)
        json_array_append_new(list, json_function(inventory, probes));
    add_document(out, json_pack("{s:i, s:o, s:{s:i, s:i, s:i, s:i}}", "version", 1, "functions",
                                list, "totals", "functions", (int)totals.functions, "blocks",
                                (int)totals.blocks, "calls", (int)totals.calls, "inlined",
                                (int)totals.inlined));
}

static json_t *json_copies(ProbeCopies copies) {
    json_t *lines = json_array();
    for (uint32_t i = 0; i < copies.count; i++)
        json_array_append_new(lines, json_integer(copies.probes[i]->line));
    return json_pack("{s:f, s:o}", "factor", copies.percent, "lines", lines);
}

static json_t *json_change(const ProbeChange *change) {
    json_t *object =
        json_pack("{s:s, s:o}", "change", change_names[change->kind], "function",
                  json_abridged_name(change->inventory->m, change->probe->function->name));
    json_object_update_new(object, json_probe(change->inventory, change->probe));
    json_object_update_new(object, json_pack("{s:o, s:o}", "before", json_copies(change->sides[0]),
                                             "after", json_copies(change->sides[1])));
    return object;
}

static json_t *json_stale_hash(const StaleHash *stale) {
    return json_pack("{s:o, s:o, s:o, s:o}", "function", json_from_text(stale->name), "guid",
                     json_wide(stale->guid), "before", json_wide(stale->hashes[0]), "after",
                     json_wide(stale->hashes[1]));
}

void changes_as_json(Buffer *out, const ProbeChanges *changes) {
    json_t *list = json_array(), *hashes = json_array(), *totals = json_object();
    for (uint32_t i = 0; i < changes->list.count; i++)
        json_array_append_new(list, json_change(&changes->list.items[i]));
    for (uint32_t i = 0; i < changes->stale.count; i++)
        json_array_append_new(hashes, json_stale_hash(&changes->stale.items[i]));
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        json_object_set_new(totals, change_names[kind], json_integer(changes->counts[kind]));
    add_document(out, json_pack("{s:i, s:o, s:o, s:o}", "version", 1, "changes", list, "hashes",
                                hashes, "totals", totals));
}

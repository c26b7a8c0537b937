/* probes: the list of one module's probes, or of their changes between two, as a table or JSON. */
#include "tools/commands/commands.h"
#include "tools/probes/inventory.h"
#include "tools/report/formats.h"
#include "tools/report/table.h"
#include "tools/report/terminal.h"

#include <inttypes.h>

static const char *const kind_names[] = {"block", "indirect-call", "direct-call"};
static const char *const change_names[] = {"lost",  "copied",  "factor", "inlined",
                                           "moved", "deleted", "added"};

static void add_name(Buffer *out, const Module *m, Name name, Escaping escaping) {
    if (name_string(name).id)
        add_readable(out, name_text(m, name), escaping);
    else
        buffer_add_unsigned(out, name.id & ~NAME_NUMBERED);
}

static void add_origin(Buffer *out, const Inventory *inventory, uint64_t guid) {
    if (inventory_name(inventory, guid).size)
        add_readable(out, inventory_name(inventory, guid), ESCAPE_UNPRINTABLE);
    else
        buffer_add_signed(out, (int64_t)guid);
}

static void add_chain(Buffer *out, const Inventory *inventory, Span chain) {
    FOR_SPAN (i, chain) {
        buffer_add(out, i > chain.first ? " @ " : "");
        add_origin(out, inventory, inventory->sites.items[i].guid);
        buffer_format(out, ":%" PRIu64, inventory->sites.items[i].index);
    }
}

/* None if the function has no descriptor. */
static Value hash_of(const Inventory *inventory, uint64_t guid) {
    const Module *m = inventory->m;
    const Node *descriptor = value_node(m, (Value){map_get(&inventory->descriptor_by_guid, guid)});
    return descriptor && constant_is_integer(m, node_operand(m, descriptor, 1))
               ? node_operand(m, descriptor, 1)
               : NO_VALUE;
}

/* 64-bit numbers are strings, since many readers of JSON would round them. */
static json_t *json_wide(uint64_t number) {
    return json_sprintf("%" PRId64, (int64_t)number);
}

static json_t *json_name(const Module *m, Name name) {
    Buffer text = {0};
    add_name(&text, m, name, ESCAPE_INVALID);
    json_t *string = json_from_text(buffer_text(&text));
    buffer_free(&text);
    return string;
}

static json_t *json_id(const Inventory *inventory, ProbeId id) {
    return json_pack("{s:o, s:o, s:I}", "guid", json_wide(id.guid), "origin",
                     json_from_text(inventory_name(inventory, id.guid)), "index",
                     (json_int_t)id.index);
}

static json_t *json_probe(const Inventory *inventory, const Probe *probe) {
    json_t *object = json_id(inventory, probe->id), *chain = json_array();
    FOR_SPAN (i, probe->inlined_at)
        json_array_append_new(chain, json_id(inventory, inventory->sites.items[i]));
    json_object_update_new(
        object, json_pack("{s:s, s:o}", "kind", kind_names[probe->kind], "inlined_at", chain));
    return object;
}

static json_t *json_function(const Inventory *inventory, const Probe *probe, const Probe *end) {
    const Module *m = inventory->m;
    uint64_t guid = inventory_function_guid(inventory, probe->function);
    Value hash = hash_of(inventory, guid);
    json_t *list = json_array();
    json_t *function =
        json_pack("{s:o, s:o, s:o, s:o}", "name", json_name(m, probe->function->name), "guid",
                  json_wide(guid), "hash",
                  hash.id ? json_wide(constant_unsigned(m, hash)) : json_null(), "probes", list);
    for (; probe < end; probe++) {
        json_t *object = json_probe(inventory, probe);
        json_object_update_new(object, json_pack("{s:f, s:o, s:i}", "factor", probe->percent,
                                                 "block", json_name(m, probe->block->name), "line",
                                                 (int)probe->line));
        json_array_append_new(list, object);
    }
    return function;
}

static void add_function(Buffer *out, const Inventory *inventory, const Probe *probe,
                         const Probe *end) {
    const Module *m = inventory->m;
    uint64_t guid = inventory_function_guid(inventory, probe->function);
    Value hash = hash_of(inventory, guid);
    Buffer cells = {0};
    buffer_add(out, out->size ? "\n@" : "@");
    add_name(out, m, probe->function->name, ESCAPE_UNPRINTABLE);
    buffer_format(out,
                  hash.id ? "  GUID %" PRId64 "  hash %" PRId64 "\n"
                          : "  GUID %" PRId64 "  no descriptor\n",
                  (int64_t)guid, hash.id ? constant_signed(m, hash) : 0);
    buffer_add(&cells, "LINE\tINDEX\tKIND\tFACTOR\tBLOCK\tORIGIN\tINLINED AT\n");
    for (; probe < end; probe++) {
        buffer_format(&cells, "%u\t%" PRIu64 "\t%s\t%.4g%%\t%%", probe->line, probe->id.index,
                      kind_names[probe->kind], probe->percent);
        add_name(&cells, m, probe->block->name, ESCAPE_UNPRINTABLE);
        buffer_add_char(&cells, '\t');
        add_origin(&cells, inventory, probe->id.guid);
        buffer_add_char(&cells, '\t');
        add_chain(&cells, inventory, probe->inlined_at);
        buffer_add_char(&cells, '\n');
    }
    table_align(out, buffer_text(&cells), "  ");
    buffer_free(&cells);
}

static void add_document(Buffer *out, const char *key, json_t *list) {
    json_append(out, json_pack("{s:i, s:o}", "version", 1, key, list),
                JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    buffer_add_char(out, '\n');
}

static void list_probes(Buffer *out, const Inventory *inventory, bool as_json) {
    json_t *functions = as_json ? json_array() : NULL;
    for (uint32_t first = 0, end = 0; first < inventory->probes.count; first = end) {
        const Probe *probes = inventory->probes.items;
        while (end < inventory->probes.count && probes[end].function == probes[first].function)
            end++;
        if (as_json)
            json_array_append_new(functions,
                                  json_function(inventory, probes + first, probes + end));
        else
            add_function(out, inventory, probes + first, probes + end);
    }
    if (as_json)
        add_document(out, "functions", functions);
    else if (!inventory->probes.count)
        buffer_add(out, "no probes\n");
}

static json_t *json_copies(Copies copies) {
    json_t *lines = json_array();
    for (uint32_t i = 0; i < copies.count; i++)
        json_array_append_new(lines, json_integer(copies.probes[i]->line));
    return json_pack("{s:f, s:o}", "factor", copies.percent, "lines", lines);
}

static void add_copies(Buffer *cells, Copies copies) {
    enum { MOST_LINES = 4 };
    buffer_format(cells, copies.count ? "\t%.4g%% at " : "\t-", copies.percent);
    for (uint32_t i = 0; i < copies.count && i < MOST_LINES; i++)
        buffer_format(cells, "%s%u", i ? "," : "", copies.probes[i]->line);
    if (copies.count > MOST_LINES)
        buffer_format(cells, " and %u more", copies.count - MOST_LINES);
}

static void add_change(Buffer *cells, json_t *list, const Inventory *inventories,
                       const Change *change) {
    const Inventory *inventory = &inventories[!change->sides[0].count];
    const Probe *probe = change->sides[!change->sides[0].count].probes[0];
    if (list) {
        json_t *object = json_pack("{s:s, s:o}", "change", change_names[change->kind], "function",
                                   json_name(inventory->m, probe->function->name));
        json_object_update_new(object, json_probe(inventory, probe));
        json_object_update_new(object,
                               json_pack("{s:o, s:o}", "before", json_copies(change->sides[0]),
                                         "after", json_copies(change->sides[1])));
        json_array_append_new(list, object);
        return;
    }
    buffer_format(cells, "%s\t@", change_names[change->kind]);
    add_name(cells, inventory->m, probe->function->name, ESCAPE_UNPRINTABLE);
    buffer_add_char(cells, '\t');
    add_origin(cells, inventory, probe->id.guid);
    buffer_format(cells, "\t%" PRIu64 "\t%s", probe->id.index, kind_names[probe->kind]);
    add_copies(cells, change->sides[0]);
    add_copies(cells, change->sides[1]);
    buffer_add_char(cells, '\t');
    add_chain(cells, inventory, probe->inlined_at);
    buffer_add_char(cells, '\n');
}

static Status list_changes(Buffer *out, const Inventory *inventories, bool as_json) {
    Changes changes = changes_find(&inventories[0], &inventories[1]);
    json_t *list = as_json ? json_array() : NULL;
    Buffer cells = {0};
    Status status = EXIT_CLEAN;
    buffer_add(&cells, changes.list.count
                           ? "CHANGE\tFUNCTION\tORIGIN\tINDEX\tKIND\tBEFORE\tAFTER\tINLINED AT\n"
                           : "no change\n");
    for (uint32_t i = 0; i < changes.list.count; i++) {
        add_change(&cells, list, inventories, &changes.list.items[i]);
        status = changes.list.items[i].kind == CHANGE_LOST ? EXIT_FINDINGS : status;
    }
    if (as_json)
        add_document(out, "changes", list);
    else
        table_align(out, buffer_text(&cells), "");
    buffer_free(&cells);
    changes_free(&changes);
    return status;
}

static Status probes_loaded(Job *jobs, uint32_t count) {
    Inventory inventories[2] = {0};
    bool as_json = jobs->run->format == FORMAT_JSON;
    Status status = EXIT_CLEAN;
    for (uint32_t i = 0; i < count; i++)
        inventories[i] = inventory_take(jobs[i].module);
    if (count == 1)
        list_probes(&jobs->outcome.out, inventories, as_json);
    else
        status = list_changes(&jobs->outcome.out, inventories, as_json);
    inventory_free(&inventories[0]);
    inventory_free(&inventories[1]);
    return status;
}

Status run_probes(const Inputs *inputs) {
    return with_modules(inputs, STAGE_VERIFY, probes_loaded);
}

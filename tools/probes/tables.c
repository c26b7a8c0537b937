/* Probes and their changes as tables that fit the terminal. */
#include "ir/compare/compare.h"
#include "tools/probes/probes.h"
#include "tools/report/table.h"
#include "tools/report/terminal.h"

#include <inttypes.h>

static void add_name(Buffer *out, char sigil, const Module *m, Name name) {
    Buffer bytes = {0};
    if (name_string(name).id)
        abridge(&bytes, name_text(m, name));
    else
        name_spell(&bytes, m, name);
    buffer_add_char(out, sigil);
    add_readable(out, buffer_text(&bytes), ESCAPE_UNPRINTABLE);
    buffer_free(&bytes);
}

void add_probe_origin(Buffer *out, const Inventory *inventory, uint64_t guid) {
    Buffer name = {0};
    if (abridge(&name, inventory_name(inventory, guid)).size)
        add_demangled(out, buffer_text(&name));
    else
        buffer_add_signed(out, (int64_t)guid);
    buffer_free(&name);
}

/* The last two cells of a row. The file is shown without its directory. */
static void add_source_and_chain(Buffer *cells, const Inventory *inventory, const Probe *probe) {
    Buffer path = {0};
    Text file = abridge(&path, probe->source.file);
    const char *slash = file.size ? system_memrchr(file.bytes, '/', file.size) : NULL;
    buffer_add_char(cells, '\t');
    if (file.size) {
        add_readable(cells, text_drop(file, slash ? (size_t)(slash + 1 - file.bytes) : 0),
                     ESCAPE_UNPRINTABLE);
        buffer_format(cells, ":%u", probe->source.line);
    }
    buffer_add_char(cells, '\t');
    const InlineSite *site = &inventory->sites.items[probe->inlined_at];
    for (uint32_t i = 0; site->depth && i < MOST_SHOWN_SITES; i++) {
        buffer_add(cells, i ? " @ " : "");
        add_probe_origin(cells, inventory, site->id.guid);
        buffer_format(cells, ":%" PRIu64, site->id.index);
        site = &inventory->sites.items[site->outer];
    }
    if (site->depth)
        buffer_format(cells, " and %u more", site->depth);
    buffer_add_char(cells, '\n');
    buffer_free(&path);
}

static void add_heading(Buffer *out, const Inventory *inventory, const Global *function,
                        size_t width) {
    uint64_t guid = inventory_function_guid(inventory, function), hash;
    Buffer name = {0}, facts = {0};
    add_name(&name, '@', inventory->m, function->name);
    add_demangled_remark(&name, name_text(inventory->m, function->name));
    buffer_format(&facts, "  GUID %" PRId64, (int64_t)guid);
    if (inventory_hash(inventory, guid, &hash))
        buffer_format(&facts, "  hash %" PRId64, (int64_t)hash);
    else
        buffer_add(&facts, "  no descriptor");
    add_elided(out, buffer_text(&name), width);
    bool fits = display_width(buffer_text(&name)) + facts.size <= width;
    buffer_format(out, "%s%s\n", fits ? "" : "\n", buffer_string(&facts));
    buffer_free(&name);
    buffer_free(&facts);
}

static void add_function(Buffer *out, const Inventory *inventory, Span probes, size_t width) {
    enum { KEPT_COLUMNS = 7 };
    Buffer cells = {0};
    add_heading(out, inventory, inventory->probes.items[probes.first].function, width);
    buffer_add(&cells, "LINE\tINDEX\tKIND\tFACTOR\tBLOCK\tORIGIN\tSOURCE\tINLINED AT\n");
    FOR_SPAN (i, probes) {
        const Probe *probe = &inventory->probes.items[i];
        buffer_format(&cells, "%u\t%" PRIu64 "\t%s\t%.4g%%\t", probe->line, probe->id.index,
                      probe_kind_names[probe->kind], probe->percent);
        add_name(&cells, '%', inventory->m, probe->block->name);
        buffer_add_char(&cells, '\t');
        add_probe_origin(&cells, inventory, probe->id.guid);
        add_source_and_chain(&cells, inventory, probe);
    }
    table_fit(out, buffer_text(&cells), "  ", width, KEPT_COLUMNS);
    buffer_add_char(out, '\n');
    buffer_free(&cells);
}

void probes_as_table(Buffer *out, const Inventory *inventory) {
    size_t width = table_width();
    ProbeTotals totals = {0};
    for (Span probes = {0}; inventory_next_function(inventory, &probes, &totals);)
        add_function(out, inventory, probes, width);
    uint32_t count = totals.blocks + totals.calls;
    if (count)
        buffer_format(out,
                      "total: %u probe%s in %u function%s; %u of blocks, %u of calls, %u inlined\n",
                      count, plural(count), totals.functions, plural(totals.functions),
                      totals.blocks, totals.calls, totals.inlined);
    else
        buffer_add(out, "no probes\n");
}

static void add_copies(Buffer *cells, ProbeCopies copies) {
    enum { MOST_LINES = 4 };
    if (!copies.count) {
        buffer_add(cells, "\t-");
        return;
    }
    buffer_format(cells, "\t%.4g%% at ", copies.percent);
    for (uint32_t i = 0; i < copies.count && i < MOST_LINES; i++)
        buffer_format(cells, "%s%u", i ? "," : "", copies.probes[i]->line);
    if (copies.count > MOST_LINES)
        buffer_format(cells, " and %u more", copies.count - MOST_LINES);
}

static void add_change(Buffer *cells, const ProbeChange *change) {
    const Probe *probe = change->probe;
    buffer_format(cells, "%s\t", change_names[change->kind]);
    add_name(cells, '@', change->inventory->m, probe->function->name);
    buffer_add_char(cells, '\t');
    add_probe_origin(cells, change->inventory, probe->id.guid);
    buffer_format(cells, "\t%" PRIu64 "\t%s", probe->id.index, probe_kind_names[probe->kind]);
    add_copies(cells, change->sides[0]);
    add_copies(cells, change->sides[1]);
    add_source_and_chain(cells, change->inventory, probe);
}

static void add_stale_hashes(Buffer *cells, const ProbeChanges *changes) {
    buffer_add(cells, "CHANGE\tFUNCTION\tCFG HASH BEFORE\tAFTER\n");
    for (uint32_t i = 0; i < changes->stale.count; i++) {
        const StaleHash *stale = &changes->stale.items[i];
        buffer_add(cells, "hash\t@");
        add_readable(cells, stale->name, ESCAPE_UNPRINTABLE);
        buffer_format(cells, "\t%" PRId64 "\t%" PRId64 "\n", (int64_t)stale->hashes[0],
                      (int64_t)stale->hashes[1]);
    }
}

static void add_totals(Buffer *out, const ProbeChanges *changes) {
    const char *separator = "total: ";
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        if (!changes->counts[kind])
            continue;
        buffer_format(out, "%s%u %s", separator, changes->counts[kind], change_names[kind]);
        separator = ", ";
    }
    if (changes->stale.count)
        buffer_format(out, "%s%u with a stale profile", separator, changes->stale.count);
    buffer_add(out, changes->list.count || changes->stale.count ? "\n" : "no change\n");
}

void changes_as_table(Buffer *out, const ProbeChanges *changes, const char *indent) {
    enum { KEPT_COLUMNS = 7 };
    Buffer cells = {0};
    if (changes->list.count) {
        buffer_add(&cells,
                   "CHANGE\tFUNCTION\tORIGIN\tINDEX\tKIND\tBEFORE\tAFTER\tSOURCE\tINLINED AT\n");
        for (uint32_t i = 0; i < changes->list.count; i++)
            add_change(&cells, &changes->list.items[i]);
        table_fit(out, buffer_text(&cells), indent, table_width(), KEPT_COLUMNS);
    }
    if (changes->stale.count) {
        cells.size = 0;
        add_stale_hashes(&cells, changes);
        table_fit(out, buffer_text(&cells), indent, table_width(), KEPT_COLUMNS);
    }
    buffer_add(out, indent);
    add_totals(out, changes);
    buffer_free(&cells);
}

/* Sorts the probes of both modules alike, and walks the two lists side by side. */
#include "tools/probes/probes.h"

#include "ir/compare/compare.h"

#include <math.h>

const char *const change_names[] = {
    [CHANGE_LOST] = "lost",       [CHANGE_COPIED] = "copied", [CHANGE_FACTOR] = "factor",
    [CHANGE_INLINED] = "inlined", [CHANGE_MOVED] = "moved",   [CHANGE_DELETED] = "deleted",
    [CHANGE_ADDED] = "added"};

static int compare_ids(ProbeId a, ProbeId b) {
    return a.guid != b.guid ? COMPARE(a.guid, b.guid) : COMPARE(a.index, b.index);
}

/* The order is that of the names, and then of the contexts. Where those agree for longer than is
 * shown, hashes decide. */

static Text start_of_name(const Inventory *inventory, const Probe *probe) {
    enum { MOST_COMPARED = 8192 };
    Text name = name_text(inventory->m, probe->function->name);
    return (Text){name.bytes, MIN(name.size, MOST_COMPARED)};
}

static int compare_contexts(const Inventory *left, const InlineSite *a, const Inventory *right,
                            const InlineSite *b) {
    int order = COMPARE(a->depth, b->depth);
    for (uint32_t i = 0; !order && a->hash != b->hash && i < MOST_SHOWN_SITES; i++) {
        order = compare_ids(a->id, b->id);
        a = &left->sites.items[a->outer];
        b = &right->sites.items[b->outer];
    }
    return order ? order : COMPARE(a->hash, b->hash);
}

static int compare_probes(const Inventory *left, const Probe *a, const Inventory *right,
                          const Probe *b) {
    if (a->function_key != b->function_key) {
        int order = text_compare(start_of_name(left, a), start_of_name(right, b));
        return order ? order : COMPARE(a->function_key, b->function_key);
    }
    int order = compare_contexts(left, &left->sites.items[a->inlined_at], right,
                                 &right->sites.items[b->inlined_at]);
    return order ? order : compare_ids(a->id, b->id);
}

static int by_identity(const void *a, const void *b, void *inventory) {
    const Probe *left = *(const Probe *const *)a, *right = *(const Probe *const *)b;
    int order = compare_probes(inventory, left, inventory, right);
    return order ? order : COMPARE(left->line, right->line);
}

static const Probe **sort_probes(const Inventory *inventory) {
    const Probe **sorted = memory_allocate(inventory->probes.count + 1, sizeof(const Probe *));
    for (uint32_t i = 0; i < inventory->probes.count; i++)
        sorted[i] = &inventory->probes.items[i];
    sort_items_with(sorted, inventory->probes.count, sizeof(const Probe *), by_identity,
                    (void *)inventory);
    sorted[inventory->probes.count] = NULL;
    return sorted;
}

static ProbeCopies take_copies(const Inventory *inventory, const Probe ***next) {
    ProbeCopies copies = {*next, 0, 0};
    for (; **next && !compare_probes(inventory, copies.probes[0], inventory, **next);
         ++*next, copies.count++)
        copies.percent += (**next)->percent;
    return copies;
}

/* Whether it defines the function of a probe, which may be of the other module. */
static bool defines(const Inventory *inventory, const Probe *probe) {
    return map_get(&inventory->definitions, probe->function_key);
}

enum { ANYWHERE = 1, IN_NEW_FUNCTION = 2 };

/* By probe_key, without a function: where `own` has such a probe. */
static Map find_presence(const Inventory *own, const Inventory *other) {
    Map found = {0};
    for (uint32_t i = 0; i < own->probes.count; i++) {
        const Probe *probe = &own->probes.items[i];
        *map_at(&found, probe_key(probe->id, 0)) |=
            ANYWHERE | (defines(other, probe) ? 0 : IN_NEW_FUNCTION);
    }
    return found;
}

static ChangeKind classify_removal(const Probe *probe, const Inventory *after,
                                   const Map *presence) {

    uint32_t found = map_get(presence, probe_key(probe->id, 0));
    if (probe->kind != PROBE_BLOCK &&
        map_get(&after->inlined_calls, probe_key(probe->id, probe->function_key)))
        return CHANGE_INLINED;
    if (found & IN_NEW_FUNCTION)
        return CHANGE_MOVED;
    if (defines(after, probe))
        return CHANGE_LOST;
    return found ? CHANGE_INLINED : CHANGE_DELETED;
}

static ChangeKind classify_addition(const Inventory *before, const Probe *probe,
                                    const Map *presence) {
    if (!map_get(presence, probe_key(probe->id, 0)))
        return CHANGE_ADDED;
    return defines(before, probe) ? CHANGE_INLINED : CHANGE_MOVED;
}

static void keep_if_changed(ProbeChanges *changes, ProbeChange change) {
    const double tolerance = 2; /* percent, as in LLVM's own probe verifier */
    bool is_same = change.kind == CHANGE_FACTOR &&
                   fabs(change.sides[1].percent - change.sides[0].percent) <= tolerance;
    if (is_same || !change.probe->is_selected)
        return;
    vector_push(&changes->list, change);
    changes->counts[change.kind]++;
}

static void find_stale_hashes(ProbeChanges *changes, const Inventory *before,
                              const Inventory *after, const char *functions) {
    for (uint32_t i = 0; i < before->descriptor_by_guid.entries.count; i++) {
        uint64_t guid = before->descriptor_by_guid.entries.items[i].key;
        StaleHash stale = {.guid = guid, .name = inventory_name(before, guid)};
        if (inventory_hash(before, guid, &stale.hashes[0]) &&
            inventory_hash(after, guid, &stale.hashes[1]) && stale.hashes[0] != stale.hashes[1] &&
            glob_selects(functions, stale.name))
            vector_push(&changes->stale, stale);
    }
}

ProbeChanges changes_find(const Inventory *before, const Inventory *after, const char *functions) {
    ProbeChanges changes = {.sorted = {sort_probes(before), sort_probes(after)}};
    Map was = find_presence(before, after), is = find_presence(after, before);
    for (const Probe **a = changes.sorted[0], **b = changes.sorted[1]; *a || *b;) {
        int order = *a && *b ? compare_probes(before, *a, after, *b) : !*a - !*b;
        ProbeChange change = {.probe = order > 0 ? *b : *a,
                              .inventory = order > 0 ? after : before};
        if (order <= 0)
            change.sides[0] = take_copies(before, &a);
        if (order >= 0)
            change.sides[1] = take_copies(after, &b);
        if (order < 0)
            change.kind = classify_removal(change.probe, after, &is);
        else if (order > 0)
            change.kind = classify_addition(before, change.probe, &was);
        else
            change.kind =
                change.sides[1].count > change.sides[0].count ? CHANGE_COPIED : CHANGE_FACTOR;
        keep_if_changed(&changes, change);
    }
    find_stale_hashes(&changes, before, after, functions);
    map_free(&was);
    map_free(&is);
    return changes;
}

void changes_free(ProbeChanges *changes) {
    vector_free(&changes->list);
    vector_free(&changes->stale);
    free(changes->sorted[0]);
    free(changes->sorted[1]);
}

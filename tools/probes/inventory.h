/* The pseudo probes of a module, and what became of them in another. */
#ifndef TOOLS_PROBES_INVENTORY_H
#define TOOLS_PROBES_INVENTORY_H

#include "verify/lint/probe.h"

/* A call site, or any probe, by where it was first inserted. */
typedef struct {
    uint64_t guid, index;
} ProbeId;

typedef struct {
    const Global *function; /* that holds it now */
    const Block *block;
    ProbeId id;
    ProbeKind kind;
    double percent;
    uint32_t line;
    Span inlined_at; /* in Inventory.sites, from the innermost call outwards */
} Probe;

typedef struct {
    const Module *m;
    VECTOR(Probe) probes; /* in the order of the text */
    VECTOR(ProbeId) sites;
    Map descriptor_by_guid, subprogram_by_guid; /* the Value of each node */
    Map inlined_calls; /* by probe_key: the call sites that some instruction was inlined at */
} Inventory;

Inventory inventory_take(const Module *m);
void inventory_free(Inventory *inventory);
/* Empty if the module does not say. */
Text inventory_name(const Inventory *inventory, uint64_t guid);
uint64_t inventory_function_guid(const Inventory *inventory, const Global *function);

/* A digest of a probe's id and the name of a function, which may be empty. */
uint64_t probe_key(ProbeId id, Text function);

typedef enum {
    CHANGE_LOST,
    CHANGE_COPIED,
    CHANGE_FACTOR,
    CHANGE_INLINED,
    CHANGE_MOVED,
    CHANGE_DELETED,
    CHANGE_ADDED
} ChangeKind;

/* The probes of one function with one id and inline context. */
typedef struct {
    const Probe *const *probes;
    uint32_t count;
    double percent;
} Copies;

typedef struct {
    ChangeKind kind;
    Copies sides[2]; /* before and after; one may be empty */
} Change;

typedef struct {
    VECTOR(Change) list;
    const Probe **sorted[2];
} Changes;

Changes changes_find(const Inventory *before, const Inventory *after);
void changes_free(Changes *changes);

#endif

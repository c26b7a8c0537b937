/* The pseudo probes of a module, each with its place and the calls that it was inlined at. */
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
    const Inst *inst;
    uint32_t line;    /* in the IR */
    Text source_file; /* empty without debug info */
    uint32_t source_line;
    Span inlined_at; /* in Inventory.sites, from the innermost call outwards */
} Probe;

typedef struct {
    const Module *m;
    VECTOR(Probe) probes; /* in the order of the text */
    VECTOR(ProbeId) sites;
    Map descriptor_by_guid, subprogram_by_guid; /* the Value of each node */
    Map function_by_guid; /* the StrId of each name, in a fragment, which has no descriptors */
    Map inlined_calls;    /* by probe_key: the call sites that some instruction was inlined at */
} Inventory;

extern const char *const probe_kind_names[];

/* The module may have errors, or be a fragment. */
Inventory inventory_take(const Module *m);
void inventory_free(Inventory *inventory);
/* Empty if the module does not say. */
Text inventory_name(const Inventory *inventory, uint64_t guid);
/* False if the GUID has no descriptor with a hash. */
bool inventory_hash(const Inventory *inventory, uint64_t guid, uint64_t *hash);
uint64_t inventory_function_guid(const Inventory *inventory, const Global *function);

typedef struct {
    uint32_t functions, blocks, calls, inlined;
} ProbeTotals;

/* Moves `probes`, which starts as zeros, on to those of the next function that the pattern selects,
 * and counts them. False at the end. */
bool inventory_next_function(const Inventory *inventory, const char *functions, Span *probes,
                             ProbeTotals *totals);

/* Whether the instruction calls llvm.pseudoprobe; and if so, for which probe. */
bool block_probe_of(const Module *m, const Inst *inst, ProbeId *id);
/* A digest of a probe's id and the name of a function, which may be empty. */
uint64_t probe_key(ProbeId id, Text function);

#endif

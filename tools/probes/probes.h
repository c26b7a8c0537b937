/* Lists the pseudo probes of a module, compares those of two modules, and shows both as tables or
 * JSON. docs/probes.md describes the output. */
#ifndef TOOLS_PROBES_PROBES_H
#define TOOLS_PROBES_PROBES_H

#include "verify/lint/probe.h"

/* A call site, or any probe, by where it was first inserted. */
typedef struct {
    uint64_t guid, index;
} ProbeId;

/* A call through which code was inlined. With those further out, it is an inline context. */
typedef struct {
    ProbeId id;
    uint32_t outer; /* in Inventory.sites, or 0 */
    uint32_t depth; /* the calls of the context */
    uint64_t hash;  /* of their ids; the same in every run */
} InlineSite;

/* Of a deeper context, only so many calls are shown, since each of its probes repeats them. */
enum { MOST_SHOWN_SITES = 100 };

typedef struct {
    const Global *function; /* that holds it now */
    uint64_t function_key;  /* a hash of that function's name */
    const Block *block;
    ProbeId id;
    ProbeKind kind;
    double percent;
    const Inst *inst;
    uint32_t line; /* in the IR */
    DebugPosition source;
    uint32_t inlined_at; /* the innermost call, in Inventory.sites; or 0 */
    bool is_selected;    /* --function matches its function or, if it is inlined, its origin */
} Probe;

typedef struct {
    const Module *m;
    VECTOR(Probe) probes;     /* in the order of the text */
    VECTOR(InlineSite) sites; /* the first is all zeros */
    Map descriptor_by_guid;   /* the Value of each node */
    /* A place in `names`, from 1. They are those of subprograms and, in a fragment, of functions.
     */
    Map name_by_guid;
    VECTOR(Text) names;
    Map definitions;   /* by function_key */
    Map inlined_calls; /* by probe_key: the call sites that some instruction was inlined at */
} Inventory;

extern const char *const probe_kind_names[];

/* The module may have errors, or be a fragment. `functions` is a pattern for glob_selects. */
Inventory inventory_take(const Module *m, const char *functions);
void inventory_free(Inventory *inventory);
/* Empty if the module does not say. */
Text inventory_name(const Inventory *inventory, uint64_t guid);
/* False if the GUID has no descriptor with a hash. */
bool inventory_hash(const Inventory *inventory, uint64_t guid, uint64_t *hash);
uint64_t inventory_function_guid(const Inventory *inventory, const Global *function);

typedef struct {
    uint32_t functions, blocks, calls, inlined;
} ProbeTotals;

/* Drops the probes that are not selected. */
void inventory_select(Inventory *inventory);
/* Moves `probes`, which starts as zeros, to those of the next function, and counts them. False at
 * the end. */
bool inventory_next_function(const Inventory *inventory, Span *probes, ProbeTotals *totals);

/* Whether the instruction calls llvm.pseudoprobe; and if so, for which probe. */
bool block_probe_of(const Module *m, const Inst *inst, ProbeId *id);
/* A hash of a probe's id and another key, such as a function_key. */
uint64_t probe_key(ProbeId id, uint64_t key);
uint64_t function_key(const Module *m, const Global *function);

typedef enum {
    CHANGE_LOST,
    CHANGE_COPIED,
    CHANGE_FACTOR,
    CHANGE_INLINED,
    CHANGE_MOVED,
    CHANGE_DELETED,
    CHANGE_ADDED,
    CHANGE_KIND_COUNT
} ChangeKind;

extern const char *const change_names[CHANGE_KIND_COUNT];

/* The probes of one function with one id and inline context. */
typedef struct {
    const Probe *const *probes;
    uint32_t count;
    double percent;
} ProbeCopies;

typedef struct {
    ChangeKind kind;
    ProbeCopies sides[2];       /* before and after; one may be empty */
    const Probe *probe;         /* the first copy, on the first side that has one */
    const Inventory *inventory; /* of that side */
} ProbeChange;

/* A function whose CFG hash has changed, so that its profile no longer applies. */
typedef struct {
    uint64_t guid;
    Text name;
    uint64_t hashes[2];
} StaleHash;

typedef struct {
    VECTOR(ProbeChange) list;
    VECTOR(StaleHash) stale;
    uint32_t counts[CHANGE_KIND_COUNT];
    const Probe **sorted[2];
} ProbeChanges;

/* `functions` is the pattern that both inventories were taken with. The result refers to them. */
ProbeChanges changes_find(const Inventory *before, const Inventory *after, const char *functions);
void changes_free(ProbeChanges *changes);

void probes_as_table(Buffer *out, const Inventory *inventory);
void probes_as_json(Buffer *out, const Inventory *inventory);

void changes_as_table(Buffer *out, const ProbeChanges *changes, const char *indent);
void changes_as_json(Buffer *out, const ProbeChanges *changes);

/* The name of a GUID, or else its number, as readable text. */
void add_probe_origin(Buffer *out, const Inventory *inventory, uint64_t guid);

#endif

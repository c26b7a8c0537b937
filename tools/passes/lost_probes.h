/* Tells a probe that a pass has lost from one that was rightly deleted with its block or its call.
 */
#ifndef TOOLS_PASSES_LOST_PROBES_H
#define TOOLS_PASSES_LOST_PROBES_H

#include "ir/module.h"
#include "tools/probes/probes.h"

/* Counts the copies of each block probe in a function, by a hash of its GUID and index. */
Map probes_count(const Module *m, const Global *function);
/* How many copies `after` has fewer than `before`. */
uint32_t probes_gone(const Map *before, const Map *after);

typedef struct {
    const Module *m;
    const Global *function;
    const Map *probes;
} FunctionVersion;

/* Adds a located diagnostic, in the text of `after`, for each probe that is gone while its block is
 * still there and can still run. */
void report_lost_probes(FunctionVersion before, FunctionVersion after, Diagnostics *diagnostics);

/* The probe of a call and the inline context of any probe are in its debug location, which only a
 * dump of the module shows. These are the ways to recognize a call in a later dump, from the most
 * certain to the least. */
enum { MATCH_SEQUENCE, MATCH_POSITION, MATCH_BLOCK, MATCH_CALLEE, MATCH_COUNT };

/* A call of a function or of llvm.pseudoprobe. It stays valid after its module is freed. */
typedef struct {
    ProbeId id;
    uint64_t probe; /* a hash of the id and the inline context; 0 for a call without a probe */
    uint64_t keys[MATCH_COUNT];
    Loc loc;
    bool is_block_probe, has_location, has_column;
} CallSite;

typedef VECTOR(CallSite) CallSites;

/* `probes` are those of the function in the inventory. */
CallSites call_sites_find(const Inventory *inventory, const Global *function, Span probes);

typedef struct {
    uint32_t blocks, calls;
} GoneProbes;

/* Counts the probes of which no copy is left, except those of inlined calls. Adds a diagnostic for
 * each whose call is still there. `inventory` describes the module that holds `function` now. */
GoneProbes call_sites_compare(const CallSites *before, const CallSites *after,
                              const Inventory *inventory, const Global *function,
                              Diagnostics *lost);

#endif

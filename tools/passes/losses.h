/* Tells a block probe that a pass has lost from one that went with its block, as probes do all the
 * time when blocks are found dead, folded or turned into selects. */
#ifndef TOOLS_PASSES_LOSSES_H
#define TOOLS_PASSES_LOSSES_H

#include "ir/module.h"

/* By a key of GUID and index: how many copies a function has of each block probe. */
Map probes_count(const Module *m, const Global *function);
/* How many copies `after` has fewer than `before`. */
uint32_t probes_gone(const Map *before, const Map *after);

typedef struct {
    const Module *m;
    const Global *function;
    const Map *probes;
} Version;

/* Adds a located finding, in the text of `after`, for each probe that is gone while its block is
 * still there and can still run. */
void report_lost_probes(Version before, Version after, Diagnostics *findings);

#endif

/* A dump, or one function of it, loaded as a module whose findings have the lines of the log. */
#ifndef TOOLS_PASSES_SNAPSHOT_H
#define TOOLS_PASSES_SNAPSHOT_H

#include "tools/cli/settings.h"
#include "tools/load.h"
#include "tools/passes/novelty.h"

typedef struct {
    Source source;
    Module *m;
    Diagnostics findings; /* located, and only those that the settings show */
} Snapshot;

/* What the dumps of one log have in common. */
typedef struct {
    const char *name;
    const Settings *settings;
    Dialect dialect;
    Buffer target;       /* the data layout and triple of the newest module, on one line */
    KnownFindings tried; /* those that no release is free of, which need no second search */
} Loader;

/* In both, `line` is that of the text's start in the log. */
Snapshot *snapshot_of_module(const Loader *loader, Text text, uint32_t line, bool is_fragment);
Snapshot *snapshot_of_function(const Loader *loader, Text text, uint32_t line, Stage stage);
/* Takes NULL too. */
void snapshot_free(Snapshot *snapshot);

static inline uint32_t snapshot_errors(const Snapshot *snapshot) {
    return diagnostics_count(&snapshot->findings, SEVERITY_ERROR);
}

/* The first function that it defines, or NULL. */
const Global *snapshot_function(const Snapshot *snapshot);

/* A log does not say which release wrote it. If the snapshot has an error and --llvm is not given,
 * this looks for the newest release that sees none, loads the snapshot as that, and keeps to it. */
void loader_settle_release(Loader *loader, Snapshot *snapshot);
/* From a module without errors. */
void loader_learn_target(Loader *loader, const Module *m);

#endif

/* A dump, or one function of it, loaded as a module whose diagnostics have the lines of the log. */
#ifndef TOOLS_PASSES_SNAPSHOT_H
#define TOOLS_PASSES_SNAPSHOT_H

#include "tools/load.h"
#include "tools/report/presenter.h"

typedef struct {
    Source source;
    Module *m;
    Diagnostics diagnostics; /* located, and only those that the settings show */
    Presenter presenter;     /* started when the first of them is shown */
} Snapshot;

/* What the dumps of one log have in common. */
typedef struct {
    const char *name;
    const Settings *settings;
    unsigned release;
    Buffer target; /* the data layout and triple of the newest module, on one line */
} Loader;

/* In both, `line` is that of the text's start in the log. */
Snapshot *snapshot_of_module(Loader *loader, Text text, uint32_t line, bool is_fragment);
Snapshot *snapshot_of_function(Loader *loader, Text text, uint32_t line, Stage stage);
/* Takes NULL too. */
void snapshot_free(Snapshot *snapshot);

static inline uint32_t snapshot_errors(const Snapshot *snapshot) {
    return diagnostics_count(&snapshot->diagnostics, SEVERITY_ERROR);
}

/* The first function that it defines, or NULL. */
const Global *snapshot_function(const Snapshot *snapshot);

/* Later dumps of functions get the data layout and triple of this module. */
void loader_learn_target(Loader *loader, const Module *m);

#endif

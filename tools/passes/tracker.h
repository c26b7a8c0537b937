/* Follows each function through the dumps of a log, and tells the journal what each pass did. */
#ifndef TOOLS_PASSES_TRACKER_H
#define TOOLS_PASSES_TRACKER_H

#include "tools/passes/history.h"
#include "tools/passes/journal.h"

/* Zeroed, but for the loader and the journal. */
typedef struct {
    Loader loader;
    Journal journal;
    History history;
    Record rest;          /* of the module, outside its functions; the name is its ModuleID line */
    Snapshot *module;     /* the last dump, if that was a whole module */
    Buffer loop_passes;   /* that do not say which function they ran on */
    bool has_seen_module; /* so that a function without a record is new */
    bool had_trailer;     /* see Dump; of the newest module */
    bool has_matched;     /* --function has selected something */
} Tracker;

void tracker_take(Tracker *tracker, const Dump *dump);
/* Frees all but the journal. */
void tracker_free(Tracker *tracker);

#endif

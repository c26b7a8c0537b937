/* Follows each function through the dumps of a log, and tells the report what each pass did. */
#ifndef TOOLS_PASSES_TRACKER_H
#define TOOLS_PASSES_TRACKER_H

#include "tools/passes/pass_report.h"

/* Zeroed, but for the loader and the report. */
typedef struct {
    Loader loader;
    PassReport report;
    History history;
    FunctionRecord rest;  /* of the module, outside its functions; the name is its ModuleID line */
    Snapshot *module;     /* the last dump, if that was a whole module */
    Buffer loop_passes;   /* that do not say which function they ran on */
    bool has_seen_module; /* so that a function without a record is new */
    bool had_trailer;     /* see Dump; of the newest module */
    bool had_probes;      /* the newest module has descriptors of probes */
    bool has_matched;     /* --function has selected something */
} Tracker;

void tracker_take(Tracker *tracker, const Dump *dump);
/* Tells the report what the last dumps have left unchecked. */
void tracker_finish(Tracker *tracker);
/* Frees all but the report. */
void tracker_free(Tracker *tracker);

#endif

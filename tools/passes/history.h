/* What is kept of a log while it is read: the newest dump of each function. */
#ifndef TOOLS_PASSES_HISTORY_H
#define TOOLS_PASSES_HISTORY_H

#include "tools/passes/novelty.h"

typedef struct {
    Buffer name;
    Buffer text; /* empty if it has not been seen, or has been deleted */
    uint32_t line;
    uint32_t size; /* in instructions */
    Map probes;    /* see probes_count */
    KnownFindings known;
    uint32_t seen_in;       /* the line of the last banner that it stood under */
    bool has_changed_alone; /* since the last dump of the module */
    Buffer running;     /* the pass that it was last dumped before, unless it was dumped since */
    Buffer loop_passes; /* that have run on it since, with ", " between them */
} Record;

/* A zeroed one is empty. */
typedef struct {
    VECTOR(Record *) records;
    HashIndex index;
} History;

/* Adds an empty one if there is none. It stays where it is until the history is freed. */
Record *history_record(History *history, Text name);
/* Leaves the history empty and usable. */
void history_free(History *history);
/* Frees all but the name. */
void record_clear(Record *record);

/* Whether two dumps of a function differ at most in the numbers of nodes and attribute groups and
 * in the order of predecessors, which change with the rest of the module and the kind of dump. */
bool dumps_are_alike(Text a, Text b);

#endif

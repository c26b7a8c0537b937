/* Remembers the newest dump of each function in a log, and decides what is new in the next one. */
#ifndef TOOLS_PASSES_HISTORY_H
#define TOOLS_PASSES_HISTORY_H

#include "ir/diagnostics/diagnostic.h"
#include "tools/passes/lost_probes.h"

/* The diagnostics of one function. A dump of the function alone cannot show all that a dump of its
 * module does, so those of the last module are kept beside it. A zeroed one is empty. */
typedef struct {
    Map in_module, alone;
} KnownDiagnostics;

/* `findings` are all those of the function in one dump, and from now on the known ones. Only the
 * new ones remain in the vector. */
typedef VECTOR(Diagnostic) DiagnosticList;
void known_update(KnownDiagnostics *known, bool is_in_module, const Source *source,
                  DiagnosticList *diagnostics);

typedef struct {
    Buffer name;
    Buffer text; /* empty if it has not been seen, or has been deleted */
    uint32_t line;
    uint32_t size;   /* in instructions */
    Map probes;      /* see probes_count */
    CallSites calls; /* as the last dump of the module showed them */
    KnownDiagnostics known;
    uint32_t seen_in;       /* the line of the last banner that it appeared under */
    bool has_changed_alone; /* since the last dump of the module */
    Buffer running;        /* the pass that it was last dumped before, unless it was dumped since */
    Buffer loop_passes;    /* that have run on it since, with ", " between them */
    bool was_dumped_alone; /* since the last dump of the module */
    bool hides_call_probes; /* that dump had probes, and calls with debug locations */
    bool is_compiled;       /* its machine code has been dumped, so that its IR no longer counts */
    bool is_deferred;       /* the last dump of the module had a text for it that was not checked */
    bool is_live;           /* it is in History.live */
} FunctionRecord;

/* A zeroed one is empty. */
typedef struct {
    VECTOR(FunctionRecord *) records;
    VECTOR(FunctionRecord *)
    live; /* those of the functions that were dumped and not deleted since */
    HashIndex index;
} History;

/* Adds an empty record if there is none. The pointer is valid until the history is freed. */
FunctionRecord *history_record(History *history, Text name);
/* The same for a name as a banner spells it, without the escapes of the IR. */
FunctionRecord *history_record_unescaped(History *history, Text name);
/* Leaves the history empty and usable. */
void history_free(History *history);
/* Frees all but the name. */
void record_clear(FunctionRecord *record);

/* Whether two dumps of a function differ at most in the numbers of nodes and attribute groups and
 * in the order of predecessors, which change with the rest of the module and the kind of dump. */
bool dumps_are_equivalent(Text a, Text b);

#endif

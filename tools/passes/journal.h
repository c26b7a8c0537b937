/* What `passes` writes: a line for each change with its new findings, and at the end a verdict. */
#ifndef TOOLS_PASSES_JOURNAL_H
#define TOOLS_PASSES_JOURNAL_H

#include "tools/passes/log.h"
#include "tools/passes/novelty.h"
#include "tools/passes/report.h"
#include "tools/passes/snapshot.h"

typedef enum {
    AUTHOR_PASS,
    AUTHOR_PASS_OR_INPUT, /* nothing was dumped before the pass */
    AUTHOR_INPUT,
    AUTHOR_UNSEEN, /* something before the pass that has no dump */
} Author;

#define NO_SIZE UINT32_MAX

/* What happened to one function, or to the rest of the module, between two dumps. */
typedef struct {
    uint32_t line; /* of the banner */
    Author author;
    Text pass;
    Text loop_passes;    /* that ran in between, and showed only a loop */
    bool may_be_earlier; /* the dumps in between could not show the findings */
    Text function;       /* with no bytes for the rest of the module */
    uint32_t sizes[2];   /* before and after; NO_SIZE where it does not exist */
    uint32_t probes_gone;
    const Source *source;
    FindingList findings; /* the new ones, which it does not own */
} Step;

/* From the mildest on. */
typedef enum { FAULT_WARNING, FAULT_LOST_PROBE, FAULT_ERROR, FAULT_KIND_COUNT } FaultKind;

typedef struct {
    const char *name;
    const Settings *settings;
    Report report;
    Status status;
    uint32_t dumps, steps, probes_gone, errors, warnings;
    Buffer faults[FAULT_KIND_COUNT]; /* the line that names the first of each kind */
    uint32_t cut_off_line;
} Journal;

Journal journal_start(const char *name, const Settings *settings);
/* Returns whether it is the first with a fault of some kind. */
bool journal_add_step(Journal *journal, const Step *step);
/* Shows what has changed, as far as the options ask for it or it is the first fault. */
void journal_add_changes(Journal *journal, const Module *before, const Module *after,
                         bool is_first_fault);
bool journal_wants_changes(const Journal *journal, bool is_first_fault);
void journal_add_cut(Journal *journal, const Dump *dump);
/* Writes the verdict, and frees the journal. */
Status journal_finish(Journal *journal);

#endif

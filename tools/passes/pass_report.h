/* The output of `passes`: a line for each change with its new diagnostics, and then a summary. */
#ifndef TOOLS_PASSES_PASS_REPORT_H
#define TOOLS_PASSES_PASS_REPORT_H

#include "tools/passes/differences.h"
#include "tools/passes/history.h"
#include "tools/passes/log.h"
#include "tools/passes/snapshot.h"

typedef enum {
    BLAME_PASS,
    BLAME_PASS_OR_INPUT, /* nothing was dumped before the pass */
    BLAME_INPUT,
    BLAME_UNSEEN, /* something before the pass that has no dump */
} PassBlame;

#define NO_SIZE UINT32_MAX

/* What happened to one function, or to the rest of the module, between two dumps. */
typedef struct {
    uint32_t line; /* of the banner */
    PassBlame blame;
    Text pass;
    Text loop_passes;    /* that ran in between, and showed only a loop */
    bool may_be_earlier; /* the dumps in between could not show the diagnostics */
    Text function;       /* with no bytes for the rest of the module */
    uint32_t sizes[2];   /* before and after; NO_SIZE where it does not exist */
    uint32_t probes_gone;
    Snapshot *snapshot;
    DiagnosticList diagnostics; /* the new ones, which it does not own */
} PassStep;

/* In order of increasing severity. */
typedef enum { PROBLEM_WARNING, PROBLEM_LOST_PROBE, PROBLEM_ERROR, PROBLEM_KIND_COUNT } ProblemKind;

typedef struct {
    const char *name;
    const Settings *settings;
    ReportStream stream;
    Status status;
    uint32_t dumps, steps, probes_gone, errors, warnings;
    Buffer first_problems[PROBLEM_KIND_COUNT]; /* the line that names the first of each kind */
    uint32_t cut_off_line, crash_line;
    bool has_unchecked_loops, has_unchecked_call_probes;
} PassReport;

PassReport pass_report_start(const char *name, const Settings *settings);
/* Returns whether the step has the first problem of some kind. */
bool pass_report_add_step(PassReport *report, const PassStep *step);
/* Shows the changes if the options ask for them, or if they caused the first problem. */
void pass_report_add_changes(PassReport *report, const Module *before, const Module *after,
                             bool is_first_problem);
bool pass_report_wants_changes(const PassReport *report, bool is_first_problem);
void pass_report_add_cut_off(PassReport *report, const Dump *dump);
/* Writes the summary, and frees the report. */
Status pass_report_finish(PassReport *report);

#endif

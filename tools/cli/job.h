/* The work on one file, and the pool that does many side by side and reports them in order. */
#ifndef TOOLS_CLI_JOB_H
#define TOOLS_CLI_JOB_H

#include "tools/cli/inputs.h"
#include "tools/load.h"

/* What a file has to say. */
typedef struct {
    Buffer out, err;
    Status status;
    uint32_t errors, warnings;
} Outcome;

typedef struct {
    const Input *input;
    const Settings *run; /* for what holds for the whole run: format, colour, threads */
    unsigned threads;
    Source source;
    Module *module;
    Diagnostics findings;
    Outcome outcome;
} Job;

/* Reads the file and takes it through `stage`. Returns false, with a message in the outcome, if it
 * cannot be read. */
bool job_load(Job *job, Stage stage);
/* For check and roundtrip: applies comments and settings, and puts the findings on standard output.
 */
void job_report_findings(Job *job);
/* For the other commands: puts the errors on standard error. Returns whether there is none. */
bool job_report_errors(Job *job);
/* Frees all but the outcome. */
void job_free(Job *job);
/* Writes and frees. */
Status outcome_finish(Outcome *outcome);

/* `shows_findings` adds the opening and closing of the format, and the count. */
Status jobs_run(const Inputs *inputs, void (*work)(Job *), bool shows_findings);

/* For the commands that work on one or two modules at once. Loads each input into `jobs`, and calls
 * `work` if none has an error. */
Status with_modules(const Inputs *inputs, Stage stage, Status (*work)(Job *jobs, uint32_t count));

#endif

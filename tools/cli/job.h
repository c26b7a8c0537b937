/* The work on one file: reading it, and gathering what there is to say about it. */
#ifndef TOOLS_CLI_JOB_H
#define TOOLS_CLI_JOB_H

#include "tools/cli/inputs.h"
#include "tools/load.h"

/* What a file has to say. */
typedef struct {
    Buffer out, err;
    Buffer last; /* goes after the `out` of every file */
    Status status;
    uint32_t errors, warnings;
    Totals totals; /* the rest of what it adds to the totals */
} Outcome;

typedef struct {
    const Input *input;
    const Settings *run; /* for what holds for the whole run: format, colour, threads */
    const void *context; /* the command's own */
    unsigned threads;
    bool takes_dump; /* the dump of one function is read as a fragment */
    bool prints;     /* literals that can be respelt do not call for a newer release */
    Source source;
    Module *module;
    Diagnostics findings;
    Outcome outcome;
} Job;

/* Reads the file. Returns false, with a message in the outcome, if it cannot. One that is too large
 * becomes an empty source with a finding. */
bool job_read(Job *job);
/* The same for a file that is to be replaced, which a pipe or a device cannot be. */
bool job_read_to_replace(Job *job);
/* Takes what was read through `stage`. */
void job_parse(Job *job, Stage stage);
/* Both: returns what job_read does. */
bool job_load(Job *job, Stage stage);

/* Returns false after a message. */
bool job_replace(Job *job, Text text);
/* Counts the file as one that --lit skips. */
void job_skip(Job *job, const char *why);
/* Says that the file cannot be used. */
void job_trouble(Job *job, const char *format, ...) PRINTF_LIKE(2);

/* Shows the findings as they are, on STDOUT_FILENO or STDERR_FILENO. */
void job_show_findings(Job *job, int fd);
/* Puts the errors alone on standard error. Returns whether there is none. */
bool job_report_errors(Job *job);
/* Frees all but the outcome. */
void job_free(Job *job);
/* Writes and frees. */
Status outcome_finish(Outcome *outcome);

/* For the commands that work on one or two modules at once. Loads each input into `jobs`, and calls
 * `work` if none has an error. */
Status with_modules(const Inputs *inputs, Stage stage, Status (*work)(Job *jobs, uint32_t count));

#endif

/* The work on one file: reading it, and gathering what there is to say about it. */
#ifndef TOOLS_CLI_JOB_H
#define TOOLS_CLI_JOB_H

#include "parser/bitcode/bitcode.h"
#include "tools/cli/inputs.h"
#include "tools/infer_layout.h"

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
    bool takes_dump;    /* the dump of one function is read as a fragment */
    bool needs_default; /* without --llvm, a file that only older releases read is an error */
    bool shows_only_errors, keeps_bitcode; /* for job_decode */
    Source source;
    BitcodeInfo bitcode;
    Module *module;
    Diagnostics diagnostics;
    Outcome outcome;
} Job;

/* Reads the file. Returns false, with a message in the outcome, if it cannot. One that is too
 * large, or an object file or the like, becomes an empty source with a diagnostic. */
bool job_read(Job *job);
/* The same for a file that is to be replaced, which a pipe or a device cannot be. */
bool job_read_to_replace(Job *job);
/* An object file, an archive or a compressed file becomes an empty source with a diagnostic. */
void job_refuse_container(Job *job);
/* Does nothing unless the job has read bitcode. That becomes the text that `print --no-verify`
 * writes for it, or an empty source with diagnostics. But if `may_stay` and `stage` finds nothing
 * to show, it is not printed: the job gets its module, whose locations are of no use. */
void job_decode(Job *job, Stage stage, bool may_stay);
/* Takes what was read through `stage`. */
void job_parse(Job *job, Stage stage, LayoutInference inference);
/* Reads a loaded file again as `release`, and keeps that module if it has no error. */
void job_prefer_release(Job *job, Stage stage, unsigned release);
/* job_read, job_decode and job_parse: returns what job_read does. */
bool job_load(Job *job, Stage stage);

/* Returns false after a message. */
bool job_replace(Job *job, Text text);
/* Counts the file as one that --lit skips. */
void job_skip(Job *job, const char *why);
/* Says that the file cannot be used. */
void job_trouble(Job *job, const char *format, ...) PRINTF_LIKE(2);
/* Says that part of the work is left out. The exit status stays as it is. */
void job_report_omission(Job *job, const char *format, ...) PRINTF_LIKE(2);

/* Shows the diagnostics as they are, on STANDARD_OUTPUT or STANDARD_ERROR. */
void job_show_diagnostics(Job *job, int fd);
/* Puts the errors alone on standard error. Returns whether there is none. */
bool job_report_errors(Job *job);
/* Frees all but the outcome. */
void job_free(Job *job);
/* Writes and frees. */
Status outcome_finish(Outcome *outcome);

/* For the commands that work on one or two modules at once. Loads each input into `jobs`, and calls
 * `work` if none has an error. */
Status with_modules(const Inputs *inputs, Stage stage,
                    Status (*work)(const Inputs *inputs, Job *jobs));

#endif

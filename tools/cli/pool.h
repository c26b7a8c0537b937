/* Does the jobs of many files side by side, and reports them in order. */
#ifndef TOOLS_CLI_POOL_H
#define TOOLS_CLI_POOL_H

#include "tools/cli/job.h"

typedef struct {
    void (*work)(Job *job);
    const void *context;    /* for each job */
    bool shows_diagnostics; /* on standard output, so the format's opening and closing are added */
    Buffer *gathered; /* takes the `last` of every outcome in place of standard output; or NULL */
} Batch;

Status pool_run(const Inputs *inputs, Batch batch);

static inline Status jobs_run(const Inputs *inputs, void (*work)(Job *), bool shows_diagnostics) {
    return pool_run(inputs, (Batch){.work = work, .shows_diagnostics = shows_diagnostics});
}

#endif

/* The commands. Each is given its files, and returns the exit status. */
#ifndef TOOLS_COMMANDS_COMMANDS_H
#define TOOLS_COMMANDS_COMMANDS_H

#include "tools/job.h"

Status run_check(const Inputs *inputs);
Status run_roundtrip(const Inputs *inputs);
Status run_print(const Inputs *inputs);
Status run_diff(const Inputs *inputs);
Status run_fmt(const Inputs *inputs);
Status run_probes(const Inputs *inputs);
/* With NULL, lists all rules. */
Status run_explain(const char *name);

/* For the commands that work on one or two modules at once. Loads each input into `jobs`, and calls
 * `work` if none has an error. */
Status with_modules(const Inputs *inputs, Stage stage, Status (*work)(Job *jobs, uint32_t count));

#endif

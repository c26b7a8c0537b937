/* The commands. Each is given its files, and returns the exit status. */
#ifndef TOOLS_COMMANDS_COMMANDS_H
#define TOOLS_COMMANDS_COMMANDS_H

#include "tools/cli/pool.h"

Status run_check(const Inputs *inputs);
Status run_roundtrip(const Inputs *inputs);
Status run_print(const Inputs *inputs);
Status run_diff(const Inputs *inputs);
Status run_fmt(const Inputs *inputs);
Status run_probes(const Inputs *inputs);
Status run_releases(const Inputs *inputs);
Status run_passes(const Inputs *inputs);
Status run_cfg(const Inputs *inputs);
/* Speaks version 3.17 of the Language Server Protocol on standard input and output. */
Status run_server(const Inputs *inputs);
/* With NULL, lists all rules. */
Status run_explain(const char *name);

typedef void ModulePrinter(const Module *m, Buffer *out);

/* Adds a `roundtrip` error, at its place in `m`, for whatever does not survive `print`. */
void roundtrip_module(const Module *m, ModulePrinter *print, Diagnostics *diagnostics);

#endif

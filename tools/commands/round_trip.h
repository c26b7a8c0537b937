/* Print, parse again, compare. */
#ifndef TOOLS_COMMANDS_ROUND_TRIP_H
#define TOOLS_COMMANDS_ROUND_TRIP_H

#include "ir/module.h"

typedef void ModulePrinter(const Module *m, Buffer *out);

/* Adds a `roundtrip` error, at its place in `m`, for whatever does not survive `print`. */
void roundtrip_module(const Module *m, ModulePrinter *print, Diagnostics *findings);

#endif

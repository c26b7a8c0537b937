/* The language server. It speaks version 3.17 of the protocol on standard input and output. */
#ifndef TOOLS_SERVER_SERVER_H
#define TOOLS_SERVER_SERVER_H

#include "tools/cli/options.h"

/* Serves until `exit` or the end of the input. Returns whether `shutdown` came first. */
bool server_run(const GivenList *given);

#endif

/* The `; llvet:` comments in a file. */
#ifndef TOOLS_CLI_DIRECTIVES_H
#define TOOLS_CLI_DIRECTIVES_H

#include "ir/findings/diagnostic.h"

/* Sorts the findings, drops those that a comment silences or expects and every needs-llvm-23 but
 * the first, and adds the findings about the comments themselves. */
void findings_settle(const Source *source, Diagnostics *findings);

#endif

/* The `; llvet:` comments, for a caller that has no settings. */
#ifndef TOOLS_CLI_DIRECTIVES_H
#define TOOLS_CLI_DIRECTIVES_H

#include "tools/check/directives.h"

static inline void findings_settle(const Source *source, Diagnostics *findings) {
    directives_apply(source, &(RuleSet){0}, NULL, findings);
}

#endif

/* The `; llvet:` comments in a file. */
#ifndef TOOLS_CHECK_DIRECTIVES_H
#define TOOLS_CHECK_DIRECTIVES_H

#include "ir/diagnostics/diagnostic.h"

/* Sorts the diagnostics, drops those that a comment silences or expects, and adds the diagnostics
 * about the comments themselves. `opted` has the opt-in rules that were on. `excused`, which may be
 * NULL, has located diagnostics that nobody is shown, but that a comment may still be about. */
void directives_apply(const Source *source, const RuleSet *opted, const Diagnostics *excused,
                      unsigned threads, Diagnostics *diagnostics);
/* Only drops the errors that a comment expects. The diagnostics must be located. */
void directives_drop_expected(const Source *source, Diagnostics *diagnostics);

#endif

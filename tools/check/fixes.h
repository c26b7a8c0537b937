/* Applies the fixes that diagnostics carry, in memory. */
#ifndef TOOLS_CHECK_FIXES_H
#define TOOLS_CHECK_FIXES_H

#include "tools/check/checker.h"
#include "tools/check/draft.h"

/* Applies the fixes that are no guess to a source that has these diagnostics, and then those that
 * come to light. The result has no error that the source lacks, and has all of its comments.
 * Returns false, with nothing to free, if there is no such change. */
bool fixes_apply(const Checker *checker, const Source *source, const Diagnostics *diagnostics,
                 FixedText *result);

/* How many of the diagnostics have a fix that is no guess. After fixes_apply, those were left out.
 */
uint32_t fixes_count(const Diagnostics *diagnostics);

#endif

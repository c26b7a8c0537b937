/* Applies the fixes that findings carry, in memory. */
#ifndef TOOLS_CHECK_FIXES_H
#define TOOLS_CHECK_FIXES_H

#include "tools/check/review.h"

/* A text on its way to being mended. */
typedef struct {
    Source source;
    Diagnostics findings; /* what `check` shows for it */
    LineIndex moved;      /* for each line of the original, where its start is now */
    uint32_t fixed;       /* how many fixes led here */
} Draft;

/* Applies each fix that is no guess, until none is left, to a source that has these findings. The
 * result has no error that the source lacks, has all of its comments, and cannot be mended further.
 * Returns false, with nothing to free, if there is no such change. */
bool fixes_apply(const Review *review, const Source *source, const Diagnostics *findings,
                 Draft *result);
void draft_free(Draft *draft);

#endif

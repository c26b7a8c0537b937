/* From a text and settings to the findings that `check` shows. It needs no file, and prints
 * nothing.
 */
#ifndef TOOLS_CHECK_REVIEW_H
#define TOOLS_CHECK_REVIEW_H

#include "tools/cli/settings.h"
#include "tools/load.h"

typedef struct {
    const Settings *settings;
    unsigned threads;
    /* A further check of each module that has no error, as `roundtrip` makes; or NULL. */
    void (*inspect)(const Module *m, Diagnostics *findings);
} Review;

/* Fills `findings`, located and sorted, and not cut by --max-errors. Returns NULL; or, if --lit
 * skips the text, why. */
const char *review_source(const Review *review, const Source *source, Diagnostics *findings);

/* The two halves of that, without --lit, for a caller that wants the module too. */
LoadOptions review_load_options(const Settings *settings, Stage stage, unsigned threads);
Module *review_load(const Settings *settings, const Source *source, const LoadOptions *options,
                    Diagnostics *findings);
/* Applies the comments, the choice of rules and the baseline. */
void review_settle(const Settings *settings, const Source *source, Diagnostics *findings);

#endif

/* From a text and settings to the diagnostics that `check` shows. It needs no file, and prints
 * nothing.
 */
#ifndef TOOLS_CHECK_CHECKER_H
#define TOOLS_CHECK_CHECKER_H

#include "tools/cli/settings.h"
#include "tools/infer_layout.h"
#include "tools/lit/readings.h"

typedef struct {
    const Settings *settings;
    unsigned threads;
    /* A further check of each module that has no error, as `roundtrip` makes; or NULL. */
    void (*inspect)(const Module *m, Diagnostics *diagnostics);
} Checker;

/* Fills `findings`, located and sorted, and not cut by --max-errors. Returns NULL; or, if --lit
 * skips the text, why. */
const char *check_source(const Checker *checker, const Source *source, Diagnostics *diagnostics);

/* The two halves of that, without --lit, for a caller that wants the module too. */
LoadOptions load_options_for(const Settings *settings, Stage stage, unsigned threads);
Module *load_source(const Settings *settings, const Source *source, const LoadOptions *options,
                    LayoutInference inference, Diagnostics *diagnostics);
/* The same for a text of a lit test. `diagnostics` must be empty. */
Module *load_lit_reading(const Settings *settings, const Reading *reading,
                         const LoadOptions *options, LayoutInference inference,
                         Diagnostics *diagnostics);
/* Applies the comments, the choice of rules and the baseline. */
void filter_diagnostics(const Settings *settings, const Source *source, Diagnostics *diagnostics);

/* Sets the `origin` of each located diagnostic that is inside a function's definition. */
void diagnostics_find_origins(const Module *m, Diagnostics *diagnostics);

#endif

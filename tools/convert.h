/* From a module to the text of an edited one, which has been checked. */
#ifndef TOOLS_CONVERT_H
#define TOOLS_CONVERT_H

#include "ir/transform/convert/convert.h"

typedef struct {
    unsigned release; /* to convert for; with RELEASE_ANY, only provenance is lowered */
    unsigned threads;
    bool allows_broken_debug_info; /* when only lowering */
    Changes *changes;              /* gets what a conversion changed; may be NULL */
    bool treats_as_large;          /* for the fuzzer, whose inputs are small */
} ConvertOptions;

/* For a verified module without errors, of which `findings` has the warnings. It uses the module
 * up. On success the caller frees `text`. Else the errors are in `findings`, at their places in the
 * module's source and not yet located. */
bool convert_to_text(Module *m, const ConvertOptions *options, Source *text, Diagnostics *findings);

#endif

/* From a module to the text of an edited one, which has been checked. */
#ifndef TOOLS_CONVERT_H
#define TOOLS_CONVERT_H

#include "ir/transform/convert/convert.h"

typedef struct {
    unsigned release; /* to convert for; with RELEASE_ANY, only provenance is lowered */
    unsigned threads;
    bool allows_broken_debug_info; /* when only lowering */
    Changes *changes;              /* gets what a conversion changed; may be NULL */
} ConvertOptions;

/* Takes a verified module without errors, which can only be freed afterwards. On success the caller
 * frees `text`. Otherwise the errors are in `diagnostics`, and are not yet located. */
bool convert_to_text(Module *m, const ConvertOptions *options, Source *text,
                     Diagnostics *diagnostics);

/* Checks a module that was built or edited in memory as completely as if `release` had read it from
 * text, and upgrades it in the same way. `diagnostics` must be empty. */
void check_module_as(Module *m, unsigned release, const RuleSet *opted, unsigned threads,
                     Diagnostics *diagnostics);

#endif

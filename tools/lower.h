/* Turns a module with the provenance extension into stock IR; docs/provenance.md has the steps. */
#ifndef TOOLS_LOWER_H
#define TOOLS_LOWER_H

#include "ir/module.h"

/* For a verified module without errors. Returns false, and leaves the module alone, if one of its
 * `findings` makes lowering unsound; those then become errors. */
bool lower_provenance(Module *m, Diagnostics *findings);

#endif

/* Turns a module with the provenance extension into stock IR; docs/provenance.md has the steps. */
#ifndef IR_TRANSFORM_LOWER_PROVENANCE_H
#define IR_TRANSFORM_LOWER_PROVENANCE_H

#include "ir/module.h"

/* For a verified module without errors. Returns false, and leaves the module alone, if one of its
 * `findings` makes lowering unsound; those then become errors. */
bool lower_provenance(Module *m, Diagnostics *findings);

#endif

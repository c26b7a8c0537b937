/* Turns a module with the provenance extension into stock IR; docs/provenance.md has the steps.
 */
#ifndef IR_TRANSFORM_LOWER_PROVENANCE_H
#define IR_TRANSFORM_LOWER_PROVENANCE_H

#include "ir/module.h"

/* Whether it has a provenance operand, or calls an intrinsic of the extension. */
bool inst_uses_provenance(const Module *m, const Inst *inst);
/* Whether the module has any of these, declares such an intrinsic, or has `unknown_provenance`. */
bool module_has_provenance(const Module *m);

/* For a verified module without errors. Returns false, and leaves the module alone, if one of its
 * `diagnostics` makes lowering unsound; those then become errors. */
bool lower_provenance(Module *m, Diagnostics *diagnostics);

#endif

/* Cuts a module down to some of its functions. */
#ifndef IR_TRANSFORM_EXTRACT_H
#define IR_TRANSFORM_EXTRACT_H

#include "ir/module.h"

/* Whether it is a function with a body, or an alias or ifunc that stands for a function. */
bool global_can_be_extracted(const Module *m, const Global *global);

/* Keeps the definitions of `selected`, declares what they use, and removes the rest. A valid module
 * stays valid. */
void extract_functions(Module *m, const ValueVector *selected);

#endif

/* What the rules need to know of the target triple. Most releases do not normalise it: the parts
 * are the architecture, the vendor, the system and the environment, by position alone. */
#ifndef VERIFY_MODULE_TRIPLE_H
#define VERIFY_MODULE_TRIPLE_H

#include "ir/module.h"

bool triple_is_amd_gpu(const Module *m);
/* Whether its objects are in the format of Windows. */
bool triple_is_coff(const Module *m);

#endif

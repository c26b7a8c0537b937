/* Removes a module's debug info. */
#ifndef IR_TRANSFORM_STRIP_DEBUG_H
#define IR_TRANSFORM_STRIP_DEBUG_H

#include "ir/module.h"

/* Removes what `opt -strip-debug` of `release` removes. The debug info may be malformed. */
void strip_debug_info(Module *m, unsigned release);

#endif

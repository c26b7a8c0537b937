/* The spelling of a type as a suffix of an intrinsic's name. */
#ifndef IR_INTRINSICS_MANGLE_H
#define IR_INTRINSICS_MANGLE_H

#include "ir/module.h"

/* Appends it, without the dot. */
void mangle_type(Buffer *out, const Module *m, TypeId id);

#endif

/* The spelling of a type as a suffix of an intrinsic's name. */
#ifndef IR_INTRINSICS_MANGLE_H
#define IR_INTRINSICS_MANGLE_H

#include "ir/module.h"

/* Through aliases, a short text can make a type whose spelling has no end in sight. The spelling is
 * cut short once the buffer holds more than this. */
enum { MOST_MANGLED_BYTES = 1 << 16 };

/* Appends it, without the dot. Returns false if other types are spelt the same, which is so where
 * it holds a struct without a name. */
bool mangle_type(Buffer *out, const Module *m, TypeId id);

#endif

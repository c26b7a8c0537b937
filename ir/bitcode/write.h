/* The writer of bitcode. */
#ifndef IR_BITCODE_WRITE_H
#define IR_BITCODE_WRITE_H

#include "ir/module.h"

/* Fills `out` with a verified module as its release's `llvm-as` would write it, but without a
 * summary or use-list orders. It may intern constants. Returns false after reporting what bitcode
 * cannot hold.
 */
bool bitcode_write(Module *m, Buffer *out, Diagnostics *diagnostics);

#endif

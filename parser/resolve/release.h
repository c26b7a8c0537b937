/* Settles which release judges a module that was read without --llvm. */
#ifndef PARSER_RESOLVE_RELEASE_H
#define PARSER_RESOLVE_RELEASE_H

#include "ir/module.h"

/* Sets m->dialect.settled, unless it is settled already, and removes the evidence for the default
 * release from `findings`. */
void settle_release(Module *m, Diagnostics *findings);

#endif

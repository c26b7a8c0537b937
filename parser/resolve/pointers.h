/* Which kind of pointer a text has, for the releases in which that matters. */
#ifndef PARSER_RESOLVE_POINTERS_H
#define PARSER_RESOLVE_POINTERS_H

#include "ir/module.h"

/* Whether the text has a `*` before any `ptr`. */
bool text_starts_typed(const Source *source);

/* Reports the first `ptr` in the text of a module with typed pointers, and returns whether there is
 * one. It stands for all the errors that would follow from it. */
bool report_opaque_pointer(const Module *m, Diagnostics *diagnostics);

#endif

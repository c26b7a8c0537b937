/* A unified diff of a change whose effect on each line is known, so that no search is needed. */
#ifndef TOOLS_REPORT_PATCH_H
#define TOOLS_REPORT_PATCH_H

#include "ir/support/source.h"

/* `moved` has, for each line of `before`, the place in `after` of what stood at its start. With
 * NULL, every line has kept its number. For a terminal, the lines are made harmless. */
void patch_add(Buffer *out, const Source *before, const Source *after, const LineIndex *moved,
               bool for_terminal);

#endif

/* A part of upgrade_module: tidies the 'retainedNodes:' of subprograms. */
#ifndef PARSER_UPGRADE_MODULE_RETAINED_H
#define PARSER_UPGRADE_MODULE_RETAINED_H

#include "ir/module.h"

/* Takes from each distinct subprogram the retained types whose scope does not lie in it. */
void drop_foreign_retained_types(Module *m);

#endif

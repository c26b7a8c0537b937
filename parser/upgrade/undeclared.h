/* Intrinsics that are called without a declaration. */
#ifndef PARSER_UPGRADE_UNDECLARED_H
#define PARSER_UPGRADE_UNDECLARED_H

#include "parser/upgrade/upgrader.h"

/* Declares or reports each. */
void declare_undeclared(Upgrader *u);

#endif

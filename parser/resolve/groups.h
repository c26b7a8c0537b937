/* Attribute groups at the end of the file, when all are known. */
#ifndef PARSER_RESOLVE_GROUPS_H
#define PARSER_RESOLVE_GROUPS_H

#include "parser/state.h"

/* Merges the groups into the lists that name them, warns of the undefined, and takes `align` out of
 * each function's attributes. */
void finish_attribute_groups(Parser *p);

#endif

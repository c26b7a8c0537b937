/* Counts the columns of a line in characters, at a cost that does not depend on the line's length.
 */
#ifndef TOOLS_REPORT_COLUMNS_H
#define TOOLS_REPORT_COLUMNS_H

#include "ir/support/hash.h"
#include "ir/support/source.h"

/* The width of a text that starts and ends between characters. */
typedef size_t ColumnCounter(Text text);

/* The columns from `start`, where a line begins, up to `loc`. `known` starts empty, and keeps what
 * was counted of long lines. It is for one text and one counter. */
uint32_t columns_before(Map *known, const char *bytes, Loc start, Loc loc, ColumnCounter *count);

#endif

/* Text in aligned columns. Cells must be readable text, as add_readable gives. */
#ifndef TOOLS_REPORT_TABLE_H
#define TOOLS_REPORT_TABLE_H

#include "ir/support/text.h"

/* `cells` has a tab between cells and a newline after each row. Each row gets `indent` before it.
 */
void table_align(Buffer *out, Text cells, const char *indent);

/* The same, with no line longer than `width`. Of the first `kept` columns, the widest lose the
 * middle of their cells. A later cell that does not fit goes on below its row. The first row is a
 * heading, and a column that is empty below it is left out. */
void table_fit(Buffer *out, Text cells, const char *indent, size_t width, uint32_t kept);

/* Appends `text`, with `...` for its middle if it is wider than `width`. Returns the columns used.
 */
size_t add_elided(Buffer *out, Text text, size_t width);
/* $COLUMNS, else the width of the terminal on standard output, else 100. */
size_t table_width(void);

#endif

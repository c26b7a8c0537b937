/* Text in aligned columns. */
#ifndef TOOLS_REPORT_TABLE_H
#define TOOLS_REPORT_TABLE_H

#include "ir/support/text.h"

/* `cells` has a tab between cells and a newline after each row. Each row gets `indent` before it.
 */
void table_align(Buffer *out, Text cells, const char *indent);

#endif

/* The formatter behind `llvet fmt`. It changes only the blanks within lines: every token, comment
 * and line end stays, so line N of the result is line N of the source. */
#ifndef TOOLS_FMT_LAYOUT_H
#define TOOLS_FMT_LAYOUT_H

#include "ir/support/source.h"

/* The source must parse. A last line without an end gets one. */
void layout_tidy(const Source *source, Buffer *out);

#endif

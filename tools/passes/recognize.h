/* Tells logs of passes, and dumps of functions cut out of them, from modules. */
#ifndef TOOLS_PASSES_RECOGNIZE_H
#define TOOLS_PASSES_RECOGNIZE_H

#include "ir/diagnostics/diagnostic.h"

/* Whether the source is a dump, to be parsed as a fragment: one function and nothing else, or any
 * number of functions under one banner. A banner that is no comment is made one, as newer releases
 * write it. */
bool recognize_dump(Source *source);

/* Whether the source is certainly a log, and need not be parsed. It reads only the start of any
 * other file. */
bool recognize_long_log(const Source *source);
/* Whether a source that has failed to parse is a log. */
bool recognize_log(const Source *source);
/* Replaces all diagnostics by one that says what the source is. */
void report_log(const Source *source, Diagnostics *diagnostics);

#endif

/* Tells logs of passes, and dumps of functions cut out of them, from modules. */
#ifndef TOOLS_PASSES_RECOGNIZE_H
#define TOOLS_PASSES_RECOGNIZE_H

#include "ir/findings/diagnostic.h"

/* Whether the source is a dump, to be parsed as a fragment: one function and nothing else, or any
 * number of functions under one banner. A banner that is no comment is made one, as newer releases
 * write it. */
bool recognize_dump(Source *source);

/* Before parsing: whether the source is so surely a log that parsing it would be waste. Of any
 * other file it reads only the opening. */
bool recognize_long_log(const Source *source);
/* After parsing has found errors: whether they come from its being a log. */
bool recognize_log(const Source *source);
/* Replaces all findings by one that says what the source is. */
void report_log(const Source *source, Diagnostics *findings);

#endif

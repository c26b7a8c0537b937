/* Parallel parsing. The text is cut into stretches, which workers read side by side (worker.h) and
 * then merge in the order of the file (merge.h). The main parser reads the prologue, and any
 * stretch that has an error or cannot be merged. So the module and the findings are those of one
 * thread. */
#ifndef PARSER_PARALLEL_SHARE_H
#define PARSER_PARALLEL_SHARE_H

#include "parser/reader.h"

/* Reads the whole source into `main`; or does nothing and returns false, if threads would not pay.
 */
bool read_in_parallel(Parser *main, const ParseOptions *options);

#endif

/* Adds a worker's stretch to the main module. Stretches take their turns in the order of the file,
 * so every handle comes out as if one parser had read it all. */
#ifndef PARSER_PARALLEL_MERGE_H
#define PARSER_PARALLEL_MERGE_H

#include "parser/parallel/worker.h"

/* Merges all but what copy_stretch copies, for which copy_reserve must have made room. Returns
 * false if the stretch contradicts those before it, as by defining a name again. The main parser
 * must then read it, to report that; the module has at most gained strings and types that it will
 * need. */
bool merge_stretch(Parser *main, Worker *w);

#endif

/* The first steps of a merge: enters what the worker has newly interned in the main module, in the
 * order in which it was met, and extends the translation. Each step needs those before it. */
#ifndef PARSER_PARALLEL_INTERNED_H
#define PARSER_PARALLEL_INTERNED_H

#include "parser/parallel/worker.h"

void merge_strings(Module *m, Worker *w);
void merge_types(Module *m, Worker *w);
/* After the slots of globals. */
void merge_constants(Module *m, Worker *w);
/* After the constants: sets, groups and lists. */
void merge_attributes(Parser *main, Worker *w);

#endif

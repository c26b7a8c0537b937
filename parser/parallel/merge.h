/* Adds a worker's chunk to the main module. Chunks are merged in file order, so every handle is the
 * same as if one parser had read the whole text. */
#ifndef PARSER_PARALLEL_MERGE_H
#define PARSER_PARALLEL_MERGE_H

#include "parser/parallel/worker.h"

/* Returns false if the chunk contradicts the text before it, as by defining a name again. The main
 * parser must then read it, to report that; the module has at most gained strings and types that it
 * will need. */
bool merge_chunk(Parser *main, Worker *w);

/* The first steps of a merge: enters what the worker has newly interned in the main module, in the
 * order in which it was met, and extends the translation. Each step needs those before it. */
void merge_strings(Module *m, Worker *w);
void merge_types(Module *m, Worker *w);
/* After the slots of globals. */
void merge_constants(Module *m, Worker *w);
/* After the constants: sets, groups and lists. */
void merge_attributes(Parser *main, Worker *w);

/* Takes room for the bodies and the operands of nodes, and notes in the translation where it is. */
void copy_claim(Module *m, Worker *w);
/* The last step of a merge: fills that room. */
void copy_chunk(Module *m, const Worker *w);

#endif

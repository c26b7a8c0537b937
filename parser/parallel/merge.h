/* Adds a worker's chunk to the main module. Chunks are merged in file order, so every handle is the
 * same as if one parser had read the whole text. */
#ifndef PARSER_PARALLEL_MERGE_H
#define PARSER_PARALLEL_MERGE_H

#include "parser/parallel/worker.h"

/* Merges all but what copy_chunk copies, for which copy_reserve must have made room. Returns
 * false if the chunk contradicts those before it, as by defining a name again. The main parser
 * must then read it, to report that; the module has at most gained strings and types that it will
 * need. */
bool merge_chunk(Parser *main, Worker *w);

/* The first steps of a merge: enters what the worker has newly interned in the main module, in the
 * order in which it was met, and extends the translation. Each step needs those before it. */
void merge_strings(Module *m, Worker *w);
void merge_types(Module *m, Worker *w);
/* After the slots of globals. */
void merge_constants(Module *m, Worker *w);
/* After the constants: sets, groups and lists. */
void merge_attributes(Parser *main, Worker *w);

/* The last step of a merge: the bodies and the operands of nodes, which are most of a module. Each
 * chunk has its own part of the main module's arrays, so many workers copy at once. */
/* Whether the merge of this chunk moves none of the arrays that other workers may be filling. */
bool copy_has_room(const Module *m, const Worker *w);
/* Makes that so. Nobody may be copying. */
void copy_reserve(Module *m, const Worker *w);
/* Takes the worker's part of each array, and notes in its translation where that is. */
void copy_claim(Module *m, Worker *w);
/* Fills those parts. It may run outside the ordered merge. */
void copy_chunk(Module *m, const Worker *w);

#endif

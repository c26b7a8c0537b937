/* The last step of a merge: the bodies and the operands of nodes, which are most of a module. Each
 * stretch has its own part of the main module's arrays, so many workers copy at once. */
#ifndef PARSER_PARALLEL_COPY_H
#define PARSER_PARALLEL_COPY_H

#include "parser/parallel/worker.h"

/* Whether the merge of this stretch moves none of the arrays that other workers may be filling. */
bool copy_has_room(const Module *m, const Worker *w);
/* Makes that so. Nobody may be copying. */
void copy_reserve(Module *m, const Worker *w);
/* Takes the worker's part of each array, and notes in its translation where that is. */
void copy_claim(Module *m, Worker *w);
/* Fills those parts. It needs no turn. */
void copy_stretch(Module *m, const Worker *w);

#endif

/* Picks the candidate that a misspelt word most likely stands for. */
#ifndef IR_DIAGNOSTICS_NEAREST_H
#define IR_DIAGNOSTICS_NEAREST_H

#include "ir/support/text.h"

typedef struct {
    Text written;
    Text best;         /* empty until a candidate is near enough */
    unsigned distance; /* what the next candidate must beat */
    uint64_t work;     /* so far, in bytes compared */
} Nearest;

Nearest nearest_start(Text written);
/* Returns whether `candidate` is the best so far. Of equally near ones, the first wins. */
bool nearest_offer(Nearest *nearest, Text candidate);

/* How much of a dotted name stands for `meant`: as many parts as that has. The rest are suffixes.
 */
size_t nearest_stem_size(Text written, Text meant);

#endif

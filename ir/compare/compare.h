/* Compares two modules by structure. It ignores the source file's name, the order of top-level
 * entities, local names, all numbering, use-list order, and types, comdats and nodes that nothing
 * uses. */
#ifndef IR_COMPARE_COMPARE_H
#define IR_COMPARE_COMPARE_H

#include "ir/module.h"

/* For a side on which the thing is absent. */
#define NOWHERE UINT32_MAX

typedef struct {
    Loc locs[2];
    const char *message;
} Difference;

typedef struct {
    VECTOR(Difference) list; /* ordered by place */
    Diagnostics words;       /* owns the messages */
} Differences;

/* Both must have parsed without error. */
Differences modules_compare(const Module *a, const Module *b, bool ignores_debug_info);
void differences_free(Differences *differences);

#endif

/* Finds the few of many shell patterns that may match a name, without trying each. */
#ifndef IR_SUPPORT_GLOB_INDEX_H
#define IR_SUPPORT_GLOB_INDEX_H

#include "ir/support/hash.h"
#include "ir/support/text.h"

/* A zeroed index is empty. */
typedef struct {
    Map children;              /* of a trie, by a node and a byte; the root is 0 */
    VECTOR(IndexVector) globs; /* by node: those that need its text */
} GlobIndex;

void glob_index_add(GlobIndex *index, Text glob, uint32_t id);
/* The ids of the patterns that may match `name` or a part of it, each once and in no fixed order.
 * The caller frees them. */
IndexVector glob_index_find(const GlobIndex *index, Text name);
void glob_index_free(GlobIndex *index);

#endif

/* Lines up two sequences, in order, so that the pairs are as much alike as can be. The cost grows
 * in line with their length. Equal sequences are paired one to one. */
#ifndef IR_COMPARE_ALIGN_H
#define IR_COMPARE_ALIGN_H

#include "ir/support/vector.h"

enum { LOOK_COUNT = 6, LOOK_EXACT = 0, LOOK_CLOSE = 1 };

/* A look is a hash of one aspect of an item. The first covers the most, and the second is what
 * tells an item from its neighbours even when things around it change. */
typedef struct {
    uint32_t index;
    uint32_t looks[LOOK_COUNT];
} Item;

typedef VECTOR(Item) Items;

/* A pair is worth the weights of the looks that it shares, and is not made if that is nothing. For
 * each pair, sets `partners` at the index of the item in `a` to the index of that in `b`. */
void items_align(const Items *a, const Items *b, const uint8_t weights[LOOK_COUNT],
                 uint32_t *partners);

#endif

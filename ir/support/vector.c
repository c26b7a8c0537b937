/* The slow paths of vectors. */
#include "ir/support/vector.h"

void *vector_grow(void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    if (needed > VECTOR_LIMIT)
        memory_exhausted();
    size_t room = *capacity ? *capacity : 16;
    while (room < needed)
        room *= 2;
    *capacity = (uint32_t)room;
    return memory_resize(items, room, item_size);
}

void vector_copy_items(void *to, const void *from, size_t size) {
    if (size)
        memcpy(to, from, size);
}

void vector_zero_items(void *items, size_t size) {
    memset(items, 0, size);
}

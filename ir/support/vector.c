/* The slow paths of vectors. */
#include "ir/support/vector.h"

void *vector_grow(void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    if (needed > VECTOR_LIMIT)
        memory_exhausted();
    size_t room = *capacity ? *capacity : 16;
    while (room < needed)
        room *= 2;
    *capacity = (uint32_t)MIN(room, VECTOR_LIMIT);
    return memory_resize(items, *capacity, item_size);
}

/* Capacity that is never touched costs only address space. */
void *vector_move(void *items, uint32_t count, uint32_t *capacity, size_t expected,
                  size_t item_size) {
    size_t room = MIN(2 * expected, VECTOR_LIMIT);
    if (room <= *capacity)
        return items;
    void *moved = memory_for_filling(room * item_size, room / 2 * item_size);
    vector_copy_items(moved, items, count * item_size);
    free(items);
    *capacity = (uint32_t)room;
    return moved;
}

void vector_copy_items(void *to, const void *from, size_t size) {
    if (size)
        memcpy(to, from, size);
}

void vector_zero_items(void *items, size_t size) {
    memset(items, 0, size);
}

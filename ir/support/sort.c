/* A merge sort. The C libraries differ in the order that qsort gives to equal items, and in how
 * they pass a context, so the output would depend on the system. */
#include "ir/support/vector.h"

typedef struct {
    int (*plain)(const void *, const void *);
    int (*with_context)(const void *, const void *, void *);
    void *context;
    size_t size;
    char *spare; /* has room for half of the items */
} Sort;

static inline bool are_in_order(const Sort *s, const char *a, const char *b) {
    return (s->plain ? s->plain(a, b) : s->with_context(a, b, s->context)) <= 0;
}

/* The usual sizes are copied without a call. */
static inline void copy_item(char *to, const char *from, size_t size) {
    if (size == sizeof(uint32_t))
        memcpy(to, from, sizeof(uint32_t));
    else if (size == sizeof(uint64_t))
        memcpy(to, from, sizeof(uint64_t));
    else
        memcpy(to, from, size);
}

static void merge_sort(const Sort *s, char *items, size_t count) {
    size_t size = s->size, half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    if (half > 1)
        merge_sort(s, items, half);
    if (count - half > 1)
        merge_sort(s, right, count - half);
    if (are_in_order(s, right - size, right))
        return;
    char *left = memcpy(s->spare, items, half * size), *left_end = left + half * size;
    for (; left < left_end && right < end; items += size) {
        bool takes_left = are_in_order(s, left, right);
        copy_item(items, takes_left ? left : right, size);
        left += takes_left ? size : 0;
        right += takes_left ? 0 : size;
    }
    memcpy(items, left, (size_t)(left_end - left));
}

static void sort(Sort s, void *items, size_t count) {
    enum { FEW_BYTES = 512 };
    _Alignas(max_align_t) char few[FEW_BYTES];
    if (count < 2)
        return;
    s.spare = count / 2 * s.size <= sizeof few ? few : memory_allocate(count / 2, s.size);
    merge_sort(&s, items, count);
    if (s.spare != few)
        free(s.spare);
}

void sort_items(void *items, size_t count, size_t size,
                int (*compare)(const void *, const void *)) {
    sort((Sort){.plain = compare, .size = size}, items, count);
}

void sort_items_with(void *items, size_t count, size_t size,
                     int (*compare)(const void *, const void *, void *context), void *context) {
    sort((Sort){.with_context = compare, .context = context, .size = size}, items, count);
}

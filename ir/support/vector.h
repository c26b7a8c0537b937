/* Growing arrays. A zeroed vector is empty. Items move when it grows, so never keep a pointer to
 * one across an append, and never append an expression that itself appends to the same vector. */
#ifndef IR_SUPPORT_VECTOR_H
#define IR_SUPPORT_VECTOR_H

#include "ir/support/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* No vector grows past this, so an index always fits beside the tag of a Value. */
#define VECTOR_LIMIT (1U << 28)

#define VECTOR(Item)                                                                               \
    struct {                                                                                       \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        uint32_t count, capacity;                                                                  \
    }

typedef VECTOR(uint32_t) IndexVector;

/* A run of items in some vector. */
typedef struct {
    uint32_t first, count;
} Span;

/* Visits each index of a span. */
#define FOR_SPAN(index, span)                                                                      \
    for (uint32_t index = (span).first, index##_end = index + (span).count; /* NOLINT */           \
         (index) < index##_end; (index)++)

/* Binary search. Yields the first `index` below `count` at which `is_before` is false, or `count`.
 * `is_before` is an expression in `index` that is true up to some point and false from there on. */
#define LOWER_BOUND(index, count, is_before)                                                       \
    __extension__({                                                                                \
        uint32_t index##_low = 0, index##_high = (count);                                          \
        while (index##_low < index##_high) {                                                       \
            uint32_t index = index##_low + (index##_high - index##_low) / 2; /* NOLINT */          \
            if (is_before)                                                                         \
                index##_low = (index) + 1;                                                         \
            else                                                                                   \
                index##_high = (index);                                                            \
        }                                                                                          \
        index##_low;                                                                               \
    })

__attribute__((cold)) void *vector_grow(void *items, uint32_t *capacity, size_t needed,
                                        size_t item_size);
void *vector_move(void *items, uint32_t count, uint32_t *capacity, size_t expected,
                  size_t item_size);
void vector_copy_items(void *to, const void *from, size_t size);
void vector_zero_items(void *items, size_t size);

/* Makes room for `extra` more items. */
#define vector_reserve(v, extra)                                                                   \
    ((void)((size_t)(v)->count + (extra) > (v)->capacity &&                                        \
            ((v)->items = vector_grow((v)->items, &(v)->capacity, (size_t)(v)->count + (extra),    \
                                      sizeof *(v)->items))))

/* Makes room for about `expected` items in all, and for more that are not likely to come. */
#define vector_expect(v, expected)                                                                 \
    ((v)->items = vector_move((v)->items, (v)->count, &(v)->capacity, expected, sizeof *(v)->items))

#define vector_push(v, ...)                                                                        \
    ((void)((v)->count >= (v)->capacity &&                                                         \
            ((v)->items = vector_grow((v)->items, &(v)->capacity, (size_t)(v)->count + 1,          \
                                      sizeof *(v)->items))),                                       \
     (void)((v)->items[(v)->count++] = __VA_ARGS__))

/* Appends `n` items, which must not lie in `v`, and yields their span. */
#define vector_append(v, from, n)                                                                  \
    (vector_reserve(v, (size_t)(n) + 1),                                                           \
     vector_copy_items((v)->items + (v)->count, from, (n) * sizeof *(v)->items),                   \
     (v)->count += (n), (Span){(v)->count - (n), (n)})

/* Appends zeroed items until there are at least `n`. */
#define vector_extend(v, n)                                                                        \
    ((void)((v)->count < (n) &&                                                                    \
            (vector_reserve(v, (n) - (v)->count),                                                  \
             vector_zero_items((v)->items + (v)->count, ((n) - (v)->count) * sizeof *(v)->items),  \
             (v)->count = (n))))

/* Yields -1, 0 or 1, as a comparator does. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
/* Like qsort, but equal items keep their order. */
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
void sort_items_with(void *items, size_t count, size_t size,
                     int (*compare)(const void *, const void *, void *context), void *context);
#define vector_sort(v, comparator)                                                                 \
    sort_items((v)->items, (v)->count, sizeof *(v)->items, comparator)

#define vector_pop(v) ((v)->items[--(v)->count])
#define vector_last(v) ((v)->items[(v)->count - 1])
#define vector_free(v) (free((v)->items), (v)->items = NULL, (void)((v)->count = (v)->capacity = 0))

#endif

/* Growing arrays. A zeroed vector is empty. Items move when it grows, so never keep a pointer to
 * one across an append, and never append an expression that itself appends to the same vector. */
#ifndef IR_SUPPORT_VECTOR_H
#define IR_SUPPORT_VECTOR_H

#include "ir/support/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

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

void *vector_grow(void *items, uint32_t *capacity, size_t needed, size_t item_size);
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

#define vector_push(v, ...) (vector_reserve(v, 1), (void)((v)->items[(v)->count++] = __VA_ARGS__))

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

#define vector_pop(v) ((v)->items[--(v)->count])
#define vector_last(v) ((v)->items[(v)->count - 1])
#define vector_free(v) (free((v)->items), (v)->items = NULL, (void)((v)->count = (v)->capacity = 0))

#endif

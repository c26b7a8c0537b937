/* Allocation that never returns NULL. */
#ifndef IR_SUPPORT_MEMORY_H
#define IR_SUPPORT_MEMORY_H

#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
/* For the parser's and the verifier's inner loops, where a call would cost as much as the work. A
 * rare case is kept out of line, so that the common one saves no registers. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#undef MIN /* some systems' headers define these two */
#undef MAX
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define DIVIDE_UP(number, divisor) (((number) + ((divisor)-1)) / (divisor))
/* It also holds for 0. */
#define IS_POWER_OF_2(number) ((((number)-1) & (number)) == 0)

enum { CACHE_LINE = 64, HUGE_PAGE = 2 * 1024 * 1024 };

/* Says what ends the program when an allocation fails, so that the library neither prints nor
 * exits on its own. Call it before any thread starts. Without a handler, the program aborts. */
void memory_on_exhaustion(void (*handler)(void));
_Noreturn void memory_exhausted(void);

/* Each returns room for `count` items of `size` bytes, to be released with free(). */
void *memory_allocate(size_t count, size_t size);
void *memory_zeroed(size_t count, size_t size);
/* For a table that is read all over before it is written. */
void *memory_zeroed_table(size_t count, size_t size);
/* `size` bytes, of which about the first `filled` will be written. */
void *memory_for_filling(size_t size, size_t filled);
void *memory_resize(void *items, size_t count, size_t size);

/* Prefaults the pages of a range, so that the code that fills it does not wait for them. It changes
 * no byte, and is harmless if the range has been freed. */
void memory_prepare(const void *start, size_t size);

/* Says that a range will soon be read. */
static inline void memory_prefetch(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
}

/* For a few dozen bytes on a hot path. GCC would clear them with a string instruction, which takes
 * longer to start than these stores take in all. */
static inline void memory_clear_few(void *start, size_t size) {
    enum { STEP = 16 };
#pragma GCC unroll 16
    for (size_t at = 0; at < size; at += STEP)
        memset((char *)start + at, 0, size - at < STEP ? size - at : STEP);
}

#endif

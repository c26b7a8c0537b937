/* Allocation that never returns NULL. */
#ifndef IR_SUPPORT_MEMORY_H
#define IR_SUPPORT_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Says what ends the program when an allocation fails, so that the library neither prints nor
 * exits on its own. Call it before any thread starts. Without a handler, the program aborts. */
void memory_on_exhaustion(void (*handler)(void));
_Noreturn void memory_exhausted(void);

/* Each returns room for `count` items of `size` bytes, to be released with free(). */
void *memory_allocate(size_t count, size_t size);
void *memory_zeroed(size_t count, size_t size);
/* For a table that is read all over before it is written. */
void *memory_zeroed_table(size_t count, size_t size);
void *memory_resize(void *items, size_t count, size_t size);

/* Has the system provide the pages of a range now, so that whoever fills it does not wait for them.
 * It changes no byte, and is harmless if the range has been freed. */
void memory_prepare(const void *start, size_t size);

#endif

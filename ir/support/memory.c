/* Calls the allocator, and the handler when it fails. */
#include "ir/support/memory.h"

#include "ir/system/system.h"

#include <stdint.h>
#include <stdlib.h>

static void (*exhaustion_handler)(void) = abort;

void memory_on_exhaustion(void (*handler)(void)) {
    exhaustion_handler = handler;
}

_Noreturn void memory_exhausted(void) {
    exhaustion_handler();
    abort();
}

/* A large array is filled from end to end, so huge pages spare it most of its page faults. */
static void *checked(void *memory, size_t size) {
    enum { WORTH_HUGE_PAGES = 4 * HUGE_PAGE };
    if (!memory)
        memory_exhausted();
    if (size >= WORTH_HUGE_PAGES)
        system_use_huge_pages(memory, size);
    return memory;
}

/* A huge page costs a tenth of the page faults that it avoids, but all of it counts as used memory.
 * So the end of the range gets one only if it will be nearly filled. */
void *memory_for_filling(size_t size, size_t filled) {
    size_t huge_size = (filled + HUGE_PAGE / 6) / HUGE_PAGE * HUGE_PAGE;
    if (!huge_size)
        return memory_allocate(size, 1);
    char *memory = system_allocate_aligned(HUGE_PAGE, size);
    if (!memory)
        memory_exhausted();
    system_use_huge_pages(memory, huge_size);
    return memory;
}

void *memory_allocate(size_t count, size_t size) {
    return memory_resize(NULL, count, size);
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size), count * size);
}

void *memory_resize(void *items, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        memory_exhausted();
    return checked(realloc(items, total ? total : 1), total);
}

void memory_prepare(const void *start, size_t size) {
    system_prefault(start, size);
}

/* A fresh page that is read first is faulted in twice, and the second fault interrupts every core.
 */
void *memory_zeroed_table(size_t count, size_t size) {
    enum { LEAST_PREPARED = 64 * 1024 };
    void *table = memory_zeroed(count, size);
    if (count * size >= LEAST_PREPARED)
        memory_prepare(table, count * size);
    return table;
}

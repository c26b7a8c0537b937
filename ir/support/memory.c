#include "ir/support/memory.h"

#include <stdlib.h>

static void *checked(void *memory) {
    if (!memory)
        memory_exhausted();
    return memory;
}

void *memory_allocate(size_t count, size_t size) {
    return memory_resize(NULL, count, size);
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *memory_resize(void *items, size_t count, size_t size) {
    return checked(reallocarray(items, count ? count : 1, size));
}

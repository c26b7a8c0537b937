/* For macOS and Windows, which place threads and pages well enough unasked, and lack memrchr. */
#include "ir/system/system.h"

void system_prefer_other_core(pthread_attr_t *attributes) {
    (void)attributes;
}

void system_allow_any_core(void) {
}

void system_use_huge_pages(void *start, size_t size) {
    (void)start;
    (void)size;
}

void system_prefault(const void *start, size_t size) {
    (void)start;
    (void)size;
}

void system_return_large_blocks(void) {
}

const char *system_memrchr(const char *bytes, char byte, size_t size) {
    while (size--)
        if (bytes[size] == byte)
            return bytes + size;
    return NULL;
}

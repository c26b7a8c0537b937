/* The system interface on Linux. */
#include "ir/system/search.h"

#include <string.h>

const char *system_memmem(const char *bytes, size_t size, const char *part, size_t part_size) {
    return memmem(bytes, size, part, part_size);
}

const char *system_memrchr(const char *bytes, char byte, size_t size) {
    return memrchr(bytes, byte, size);
}

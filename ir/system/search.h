/* The two searches that standard C lacks. They are the part of the system interface that nearly
 * every file uses. */
#ifndef IR_SYSTEM_SEARCH_H
#define IR_SYSTEM_SEARCH_H

#include <stddef.h>

/* The first occurrence of `part` and the last of `byte`, or NULL, as in the GNU C library. */
const char *system_memmem(const char *bytes, size_t size, const char *part, size_t part_size);
const char *system_memrchr(const char *bytes, char byte, size_t size);

#endif

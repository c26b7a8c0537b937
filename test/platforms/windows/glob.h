/* As much of POSIX's glob as the tests use, which Windows lacks. */
#ifndef TEST_PLATFORMS_WINDOWS_GLOB_H
#define TEST_PLATFORMS_WINDOWS_GLOB_H

#include <stddef.h>

typedef struct {
    size_t gl_pathc;
    char **gl_pathv;
} glob_t;

enum { GLOB_BRACE = 1 };

int glob(const char *pattern, int flags, void *on_error, glob_t *found);
void globfree(glob_t *found);

#endif

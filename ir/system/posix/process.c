/* The process, and what the C library offers alike on Linux and macOS. */
#include "ir/system/posix/posix.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows changes them */
void system_start(int *count, char ***words) {
    (void)count;
    (void)words;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool system_stack_holds(size_t size) {
    struct rlimit limit;
    return getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur >= size;
}

void *system_allocate_aligned(size_t alignment, size_t size) {
    return aligned_alloc(alignment, DIVIDE_UP(size, alignment) * alignment);
}

const char *system_memmem(const char *bytes, size_t size, const char *part, size_t part_size) {
    return part_size ? memmem(bytes, size, part, part_size) : bytes;
}

bool system_regex_compile(regex_t *regex, const char *pattern, bool is_extended) {
    return regcomp(regex, pattern, regex_gnu_escapes | (is_extended ? REG_EXTENDED : 0)) == 0;
}

bool system_regex_search(const regex_t *regex, Text line, size_t from,
                         regmatch_t groups[REGEX_GROUPS]) {
    groups[0] = (regmatch_t){(regoff_t)from, (regoff_t)line.size};
    int flags = REG_STARTEND | (from ? REG_NOTBOL : 0);
    return regexec(regex, line.bytes, REGEX_GROUPS, groups, flags) == 0;
}

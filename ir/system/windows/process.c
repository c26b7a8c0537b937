/* The process on Windows, and what libiberty supplies in place of the C library. */
#include "ir/system/windows/win32.h"

#include <bcrypt.h>

/* The C runtime's own splitting of the command line, which no header declares. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
__declspec(dllimport) int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment,
                                         int expands_wildcards, int *startup);
void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);

void system_start(int *count, char ***words) {
    wchar_t **wide, **environment;
    __wgetmainargs(count, &wide, &environment, false, &(int){0});
    *words = memory_zeroed((size_t)*count + 1, sizeof **words);
    for (int i = 0; i < *count; i++)
        (*words)[i] = from_utf16(wide[i]);
}

/* system.mk has the linker reserve it. */
bool system_stack_holds(size_t size) {
    ULONG_PTR low, high;
    GetCurrentThreadStackLimits(&low, &high);
    return high - low >= size;
}

uint64_t system_random(void) {
    uint64_t number = 0;
    BCryptGenRandom(NULL, (UCHAR *)&number, sizeof number, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    return number;
}

unsigned system_cores(void) {
    DWORD_PTR allowed = 0, present;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    return allowed ? (unsigned)__builtin_popcountll(allowed) : 1;
}

/* free() cannot release what _aligned_malloc gives. */
void *system_allocate_aligned(size_t alignment, size_t size) {
    (void)alignment;
    return malloc(size);
}

const char *system_memmem(const char *bytes, size_t size, const char *part, size_t part_size) {
    return memmem(bytes, size, part, part_size);
}

/* The length of the bracket expression that starts at `set`. */
static size_t bracket_size(const char *set) {
    const char *at = set + 1;
    at += *at == '^';
    at += *at == ']';
    for (; *at && *at != ']'; at++) {
        const char *end = *at == '[' && at[1] == ':' ? strstr(at, ":]") : NULL;
        at = end ? end + 1 : at;
    }
    return (size_t)(at - set) + (*at == ']');
}

/* libiberty has all of GNU's escapes but \s and \S. */
bool system_regex_compile(regex_t *regex, const char *pattern, bool is_extended) {
    Buffer spelt = {0};
    for (size_t size; *pattern; pattern += size) {
        size = *pattern == '[' ? bracket_size(pattern) : *pattern == '\\' && pattern[1] ? 2 : 1;
        Text piece = {pattern, size};
        buffer_add_text(&spelt, text_is(piece, "\\s")   ? text_of("[[:space:]]")
                                : text_is(piece, "\\S") ? text_of("[^[:space:]]")
                                                        : piece);
    }
    bool is_compiled = regcomp(regex, buffer_string(&spelt), is_extended ? REG_EXTENDED : 0) == 0;
    buffer_free(&spelt);
    return is_compiled;
}

bool system_regex_search(const regex_t *regex, Text line, size_t from,
                         regmatch_t groups[REGEX_GROUPS]) {
    regoff_t starts[REGEX_GROUPS], ends[REGEX_GROUPS];
    struct re_registers found = {REGEX_GROUPS, starts, ends};
    regex_t search = *regex;
    search.regs_allocated = REGS_FIXED;
    if (re_search(&search, line.bytes, (int)line.size, (int)from, (int)(line.size - from), &found) <
        0)
        return false;
    for (int i = 0; i < REGEX_GROUPS; i++)
        groups[i] = (regmatch_t){starts[i], ends[i]};
    return true;
}

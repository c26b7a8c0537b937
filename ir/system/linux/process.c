/* Cores, memory and the extensions of the GNU C library. */
#include "ir/system/posix/posix.h"

#include <malloc.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

const int regex_gnu_escapes = 0;

uint64_t system_random(void) {
    uint64_t number;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval returns the address as a number */
    memcpy(&number, (const void *)getauxval(AT_RANDOM), sizeof number);
    return number;
}

/* Those that the process may use. */
static cpu_set_t cores;
static uint64_t most_threads;

/* A thread's stack and its heap reserve address space, which `ulimit -v` counts. Threads may take
 * an eighth of that limit. */
static uint64_t affordable_threads(void) {
    enum { RESERVED = 72 << 20, SHARE = 8 };
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    return 1 + limit.rlim_cur / SHARE / RESERVED;
}

static void find_cores(void) {
    sched_getaffinity(0, sizeof cores, &cores);
    most_threads = affordable_threads();
}

unsigned system_cores(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_cores);
    int count = CPU_COUNT(&cores);
    return (unsigned)MIN((uint64_t)MAX(count, 1), most_threads);
}

/* Linux may leave a new thread on its parent's core for ten milliseconds, which is most of a run.
 */
void system_prefer_other_core(pthread_attr_t *attributes) {
    int own = sched_getcpu();
    if (system_cores() < 2 || own < 0)
        return;
    cpu_set_t others = cores;
    CPU_CLR((size_t)own, &others);
    pthread_attr_setaffinity_np(attributes, sizeof others, &others);
}

void system_allow_any_core(void) {
    if (system_cores() > 1)
        sched_setaffinity(0, sizeof cores, &cores);
}

static void advise(void *start, size_t size, int advice) {
    size_t offset = (uintptr_t)start % (size_t)getpagesize();
    madvise((char *)start - offset, size + offset, advice);
}

void system_use_huge_pages(void *start, size_t size) {
    advise(start, size, MADV_HUGEPAGE);
}

void system_prefault(const void *start, size_t size) {
    advise((void *)start, size, MADV_POPULATE_WRITE);
}

/* By default, glibc raises this threshold once a large block is freed. A module's arrays then come
 * from the heaps of the threads, which fragment and grow. */
void system_return_large_blocks(void) {
    enum { MMAP_THRESHOLD = 128 * 1024 };
    mallopt(M_MMAP_THRESHOLD, MMAP_THRESHOLD);
}

const char *system_memrchr(const char *bytes, char byte, size_t size) {
    return memrchr(bytes, byte, size);
}

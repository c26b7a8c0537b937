/* Threads that take tasks from a counter, and a sequencer that orders their last steps. */
#include "ir/support/parallel.h"

#include "ir/support/memory.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    ParallelTask *run;
    void *context;
    uint32_t count;
    atomic_uint next_task, next_worker;
    cpu_set_t cores; /* that the process may use */
} Work;

/* With `cores` NULL, on any core. */
static bool thread_start_on(pthread_t *thread, const cpu_set_t *cores, void *(*run)(void *),
                            void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, PARALLEL_STACK_SIZE);
    if (cores)
        pthread_attr_setaffinity_np(&attributes, sizeof *cores, cores);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    return thread_start_on(thread, NULL, run, argument);
}

typedef struct {
    void (*run)(void *context);
    void *context;
} Closure;

static void *call_closure(void *argument) {
    const Closure *closure = argument;
    closure->run(closure->context);
    return NULL;
}

bool parallel_on_large_stack(void (*run)(void *context), void *context) {
    Closure closure = {run, context};
    pthread_t thread;
    return thread_start(&thread, call_closure, &closure) && pthread_join(thread, NULL) == 0;
}

static void *work_through(void *argument) {
    Work *work = argument;
    unsigned worker = atomic_fetch_add(&work->next_worker, 1);
    for (uint32_t task; (task = atomic_fetch_add(&work->next_task, 1)) < work->count;)
        work->run(work->context, worker, task);
    return NULL;
}

static void *work_on_any_core(void *argument) {
    Work *work = argument;
    sched_setaffinity(0, sizeof work->cores, &work->cores);
    return work_through(work);
}

/* Linux may leave a new thread on its parent's core for ten milliseconds, which is most of a run.
 * So it starts on another, and is free to move from there. */
static bool start_worker(pthread_t *thread, Work *work) {
    int own = sched_getcpu();
    if (own < 0 || CPU_COUNT(&work->cores) < 2)
        return thread_start(thread, work_through, work);
    cpu_set_t others = work->cores;
    CPU_CLR((size_t)own, &others);
    return thread_start_on(thread, &others, work_on_any_core, work);
}

void parallel_run(unsigned threads, uint32_t count, ParallelTask *run, void *context) {
    Work work = {.run = run, .context = context, .count = count};
    unsigned wanted = threads < count ? threads : count, started = 0;
    pthread_t *others = memory_allocate(wanted, sizeof *others);
    if (wanted > 1)
        sched_getaffinity(0, sizeof work.cores, &work.cores);
    while (started + 1 < wanted && start_worker(&others[started], &work))
        started++;
    work_through(&work);
    while (started)
        pthread_join(others[--started], NULL);
    free(others);
}

void sequencer_wait(Sequencer *sequencer, uint32_t task) {
    pthread_mutex_lock(&sequencer->lock);
    while (sequencer->next != task)
        pthread_cond_wait(&sequencer->advanced, &sequencer->lock);
    pthread_mutex_unlock(&sequencer->lock);
}

bool sequencer_advance(Sequencer *sequencer) {
    pthread_mutex_lock(&sequencer->lock);
    sequencer->next++;
    sequencer->delegated >>= 1;
    bool is_delegated = sequencer->delegated & 1;
    if (!is_delegated)
        pthread_cond_broadcast(&sequencer->advanced);
    pthread_mutex_unlock(&sequencer->lock);
    return is_delegated;
}

bool sequencer_delegate(Sequencer *sequencer, uint32_t task) {
    enum { MOST_AHEAD = 8 };
    pthread_mutex_lock(&sequencer->lock);
    uint32_t ahead = task - sequencer->next;
    bool delegates = ahead && ahead <= MOST_AHEAD;
    if (delegates)
        sequencer->delegated |= 1U << ahead;
    pthread_mutex_unlock(&sequencer->lock);
    return delegates;
}

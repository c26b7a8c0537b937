/* Threads that take tasks from a counter, and a sequencer that orders their last steps. */
#include "ir/support/parallel.h"

#include "ir/support/memory.h"
#include "ir/system/system.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    ParallelTask *run;
    void *context;
    uint32_t count;
    atomic_uint next_task, next_worker;
} Work;

static bool thread_start_on(pthread_t *thread, bool is_other_core, void *(*run)(void *),
                            void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, PARALLEL_STACK_SIZE);
    if (is_other_core)
        system_prefer_other_core(&attributes);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    return thread_start_on(thread, false, run, argument);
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
    system_allow_any_core();
    return work_through(argument);
}

void parallel_run(unsigned threads, uint32_t count, ParallelTask *run, void *context) {
    Work work = {.run = run, .context = context, .count = count};
    unsigned wanted = threads < count ? threads : count, started = 0;
    pthread_t *others = memory_allocate(wanted, sizeof *others);
    while (started + 1 < wanted && thread_start_on(&others[started], true, work_on_any_core, &work))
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

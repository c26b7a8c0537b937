/* Threads that take tasks from a counter, and turns that put their last steps in order. */
#include "ir/support/parallel.h"

#include "ir/support/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    ParallelTask *run;
    void *context;
    uint32_t count;
    atomic_uint next_task, next_worker;
} Work;

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, PARALLEL_STACK_SIZE);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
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

void parallel_run(unsigned threads, uint32_t count, ParallelTask *run, void *context) {
    Work work = {.run = run, .context = context, .count = count};
    unsigned wanted = threads < count ? threads : count, started = 0;
    pthread_t *others = memory_allocate(wanted, sizeof *others);
    while (started + 1 < wanted && thread_start(&others[started], work_through, &work))
        started++;
    work_through(&work);
    while (started)
        pthread_join(others[--started], NULL);
    free(others);
}

void turns_wait(Turns *turns, uint32_t task) {
    pthread_mutex_lock(&turns->lock);
    while (turns->next != task)
        pthread_cond_wait(&turns->passed, &turns->lock);
    pthread_mutex_unlock(&turns->lock);
}

void turns_pass(Turns *turns) {
    pthread_mutex_lock(&turns->lock);
    turns->next++;
    pthread_cond_broadcast(&turns->passed);
    pthread_mutex_unlock(&turns->lock);
}

/* Distributes numbered tasks among threads. */
#ifndef IR_SUPPORT_PARALLEL_H
#define IR_SUPPORT_PARALLEL_H

#include "ir/support/vector.h"

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `worker` is below the number of threads, and no two calls with the same `worker` overlap. */
typedef void ParallelTask(void *context, unsigned worker, uint32_t task);

/* Runs tasks 0 to `count` - 1, started in that order, on at most `threads` threads, the caller's
 * among them with task 0, and waits for all. If the system refuses a thread, the others do its
 * share. */
void parallel_run(unsigned threads, uint32_t count, ParallelTask *run, void *context);

/* The items of a task, where `total` items are divided into tasks of `size`. */
static inline Span task_span(uint32_t task, uint32_t size, uint32_t total) {
    uint32_t first = task * size;
    return (Span){first, MIN(size, total - first)};
}

/* Like memory_zeroed_table, but the threads share the page faults. */
void *parallel_zeroed_table(unsigned threads, size_t count, size_t size);

/* The threads that start here have a stack that holds the deepest nesting that the parser admits.
 */
enum { PARALLEL_STACK_SIZE = 8 * 1024 * 1024 };

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);
/* Calls `run` on such a thread, and waits for it. Returns false if the system refuses one. */
bool parallel_on_large_stack(void (*run)(void *context), void *context);

/* Makes the tasks of one run do their last step one at a time and in order. Each task either waits
 * and then advances, or delegates its step to the task before it. */
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t advanced;
    uint32_t next;
    uint32_t delegated; /* a bit for each task from `next` on that has delegated its step */
} Sequencer;

#define SEQUENCER_INITIALIZER                                                                      \
    { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0, 0 }

void sequencer_wait(Sequencer *sequencer, uint32_t task);
/* Returns true if the next task has delegated its step. The caller then does that step, and
 * advances again. */
bool sequencer_advance(Sequencer *sequencer);
/* Delegates the step instead of waiting. Returns false if the task is next, or is so far ahead that
 * too much output would accumulate. */
bool sequencer_delegate(Sequencer *sequencer, uint32_t task);

#endif

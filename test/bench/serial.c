/* Linked into llvet with --wrap, this measures the share of its CPU time that more cores cannot
 * shorten: all that runs outside the tasks of parallel_run, and all that a task does in sequence.
 */
#include "ir/support/parallel.h"

#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void __real_parallel_run(unsigned threads, uint32_t count, ParallelTask *run, void *context);
void __real_sequencer_wait(Sequencer *sequencer, uint32_t task);
bool __real_sequencer_advance(Sequencer *sequencer);

static atomic_llong in_tasks, in_turns;
static _Thread_local long long turn_start;
static _Thread_local bool is_in_task;

static long long nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

typedef struct {
    ParallelTask *run;
    void *context;
} Timed;

static void run_timed(void *context, unsigned worker, uint32_t task) {
    const Timed *timed = context;
    long long start = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    is_in_task = true;
    timed->run(timed->context, worker, task);
    is_in_task = false;
    in_tasks += nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start;
}

void __wrap_parallel_run(unsigned threads, uint32_t count, ParallelTask *run, void *context) {
    if (threads < 2 || count < 2 || is_in_task)
        __real_parallel_run(threads, count, run, context);
    else
        __real_parallel_run(threads, count, run_timed, &(Timed){run, context});
}

void __wrap_sequencer_wait(Sequencer *sequencer, uint32_t task) {
    __real_sequencer_wait(sequencer, task);
    turn_start = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
}

bool __wrap_sequencer_advance(Sequencer *sequencer) {
    long long now = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    if (is_in_task)
        in_turns += now - turn_start;
    turn_start = now;
    return __real_sequencer_advance(sequencer);
}
/* NOLINTEND(bugprone-reserved-identifier) */

__attribute__((destructor)) static void report(void) {
    long long all = nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    fprintf(stderr, "%.4f serial, of which %.4f in sequencer, of %.1f ms\n",
            (double)(all - in_tasks + in_turns) / (double)all, (double)in_turns / (double)all,
            (double)all / 1e6);
}

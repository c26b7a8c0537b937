/* A pool of threads that take tasks from a counter, and a sequencer that orders their last steps.
 */
#include "ir/support/parallel.h"

#include "ir/support/memory.h"
#include "ir/system/system.h"

#include <stdatomic.h>
#include <stdlib.h>

/* One call of parallel_run. */
typedef struct Work {
    ParallelTask *run;
    void *context;
    uint32_t count;
    atomic_uint next_task;
    /* Under the pool's lock. */
    unsigned vacancies, next_worker, running;
    struct Work *next;
} Work;

/* A run has several short parallel phases, and starting a thread for each would cost a tenth of
 * their gain. So the threads stay until the program ends. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t posted, left;
    Work *works;
    int spare; /* the idle threads, less the vacancies */
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER, NULL, 0};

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

static void work_through(Work *work, unsigned worker) {
    for (uint32_t task; (task = atomic_fetch_add(&work->next_task, 1)) < work->count;)
        work->run(work->context, worker, task);
}

static void *serve_pool(void *unused) {
    system_allow_any_core();
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        Work *work = pool.works;
        while (work && !work->vacancies)
            work = work->next;
        if (!work) {
            pthread_cond_wait(&pool.posted, &pool.lock);
            continue;
        }
        work->vacancies--;
        work->running++;
        unsigned worker = ++work->next_worker;
        pthread_mutex_unlock(&pool.lock);
        work_through(work, worker);
        pthread_mutex_lock(&pool.lock);
        pool.spare++;
        if (!--work->running)
            pthread_cond_broadcast(&pool.left);
    }
    return unused;
}

static void post(Work *work) {
    pthread_mutex_lock(&pool.lock);
    work->next = pool.works;
    pool.works = work;
    pool.spare -= (int)work->vacancies;
    for (unsigned i = 0; i < work->vacancies; i++)
        pthread_cond_signal(&pool.posted);
    for (pthread_t thread; pool.spare < 0 && thread_start_on(&thread, true, serve_pool, NULL);
         pool.spare++)
        pthread_detach(thread);
    pthread_mutex_unlock(&pool.lock);
}

/* It waits only for the threads that have joined the work. */
static void withdraw(Work *work) {
    pthread_mutex_lock(&pool.lock);
    Work **link = &pool.works;
    while (*link != work)
        link = &(*link)->next;
    *link = work->next;
    pool.spare += (int)work->vacancies;
    while (work->running)
        pthread_cond_wait(&pool.left, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

void parallel_run(unsigned threads, uint32_t count, ParallelTask *run, void *context) {
    if (!count)
        return;
    Work work = {run, context, count, .next_task = 1, .vacancies = MIN(MAX(threads, 1), count) - 1};
    bool is_shared = work.vacancies;
    if (is_shared)
        post(&work);
    run(context, 0, 0);
    work_through(&work, 0);
    if (is_shared)
        withdraw(&work);
}

enum { PREPARED_AT_ONCE = 128 * 1024 };

static void prepare_part(void *table, unsigned worker, uint32_t part) {
    (void)worker;
    memory_prepare((char *)table + (size_t)part * PREPARED_AT_ONCE, PREPARED_AT_ONCE);
}

void *parallel_zeroed_table(unsigned threads, size_t count, size_t size) {
    void *table = memory_zeroed(count, size);
    parallel_run(threads, (uint32_t)(count * size / PREPARED_AT_ONCE), prepare_part, table);
    return table;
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

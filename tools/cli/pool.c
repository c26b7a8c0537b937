/* Runs a job for each file. Whichever thread finishes the next file in order writes all that is
 * ready. */
#include "ir/support/parallel.h"
#include "tools/cli/job.h"
#include "tools/cli/output.h"
#include "tools/report/formats.h"
#include "tools/report/terminal.h"

#include <time.h>
#include <unistd.h>

typedef struct {
    const Inputs *inputs;
    const Settings *run;
    void (*work)(Job *);
    pthread_mutex_t lock; /* for all below */
    pthread_cond_t ended;
    Outcome *outcomes;
    bool *is_done;
    uint32_t done, written, files_with_findings;
    Outcome total;
    bool is_document, has_entries, shows_progress;
} Pool;

static void clear_progress(Pool *pool) {
    if (pool->shows_progress)
        write_stderr(TEXT("\r\033[K"));
    pool->shows_progress = false;
}

static void write_outcome(Pool *pool, Outcome *outcome) {
    if (outcome->out.size || outcome->err.size)
        clear_progress(pool);
    /* Each entry of a document starts with a comma, which the first must not have. */
    if (pool->is_document && outcome->out.size && !pool->has_entries)
        memmove(outcome->out.bytes, outcome->out.bytes + 1, --outcome->out.size);
    pool->has_entries |= outcome->out.size > 0;
    pool->files_with_findings += outcome->errors || outcome->warnings;
    pool->total.errors += outcome->errors;
    pool->total.warnings += outcome->warnings;
    pool->total.status = status_worst(pool->total.status, outcome_finish(outcome));
}

static void run_one(void *context, unsigned worker, uint32_t task) {
    Pool *pool = context;
    uint32_t count = pool->inputs->files.count;
    Job job = {.input = &pool->inputs->files.items[task],
               .run = pool->run,
               .threads = pool->run->jobs > count ? pool->run->jobs / count : 1};
    (void)worker;
    pool->work(&job);
    job_free(&job);
    pthread_mutex_lock(&pool->lock);
    pool->outcomes[task] = job.outcome;
    pool->is_done[task] = true;
    while (pool->written < count && pool->is_done[pool->written])
        write_outcome(pool, &pool->outcomes[pool->written++]);
    if (++pool->done == count)
        pthread_cond_signal(&pool->ended);
    pthread_mutex_unlock(&pool->lock);
}

static void *show_progress(void *context) {
    enum { TICK = 100 * 1000 * 1000, SECOND = 10 * TICK };
    Pool *pool = context;
    struct timespec when;
    clock_gettime(CLOCK_REALTIME, &when);
    when.tv_sec++;
    pthread_mutex_lock(&pool->lock);
    while (pool->done < pool->inputs->files.count) {
        if (pthread_cond_timedwait(&pool->ended, &pool->lock, &when) == 0)
            continue;
        dprintf(STDERR_FILENO, "\rllvet: %u of %u files\033[K", pool->done,
                pool->inputs->files.count);
        pool->shows_progress = true;
        when.tv_sec += (when.tv_nsec + TICK) / SECOND;
        when.tv_nsec = (when.tv_nsec + TICK) % SECOND;
    }
    clear_progress(pool);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

Status jobs_run(const Inputs *inputs, void (*work)(Job *), bool shows_findings) {
    uint32_t count = inputs->files.count;
    const Settings *run = count ? inputs->files.items->settings : &inputs->settings;
    Pool pool = {inputs,
                 run,
                 work,
                 PTHREAD_MUTEX_INITIALIZER,
                 PTHREAD_COND_INITIALIZER,
                 memory_zeroed(count, sizeof(Outcome)),
                 memory_zeroed(count, sizeof(bool)),
                 .total.status = inputs->status,
                 .is_document = shows_findings && format_is_document(run->format)};
    bool on_terminal = isatty(STDERR_FILENO),
         is_typed = count && inputs->files.items->is_stdin && isatty(STDIN_FILENO);
    pthread_t ticker;
    if (pool.is_document)
        document_open(run->format);
    bool ticks = on_terminal && !is_typed && thread_start(&ticker, show_progress, &pool);
    parallel_run(run->jobs, count, run_one, &pool);
    if (ticks)
        pthread_join(ticker, NULL);
    if (pool.is_document)
        document_close(run->format, count, pool.total.errors, pool.total.warnings);
    if (shows_findings && on_terminal && pool.files_with_findings)
        say("%u error%s and %u warning%s in %u of %u file%s", pool.total.errors,
            plural(pool.total.errors), pool.total.warnings, plural(pool.total.warnings),
            pool.files_with_findings, count, plural(count));
    free(pool.outcomes);
    free(pool.is_done);
    return pool.total.status;
}

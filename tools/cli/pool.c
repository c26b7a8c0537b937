/* Runs a job for each file. Whichever thread finishes the next file in order writes all that is
 * ready. */
#include "tools/cli/pool.h"

#include "ir/support/parallel.h"
#include "tools/cli/output.h"
#include "tools/report/formats.h"
#include "tools/report/terminal.h"

#include <time.h>

typedef struct {
    const Inputs *inputs;
    const Settings *run;
    Batch batch;
    pthread_mutex_t lock; /* for all below */
    pthread_cond_t ended;
    Outcome *outcomes;
    bool *is_done;
    uint32_t done, written;
    Status status;
    Totals total;
    Buffer last;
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
    buffer_add_text(pool->batch.gathered ? pool->batch.gathered : &pool->last,
                    buffer_text(&outcome->last));
    outcome->last.size = 0;
    outcome->totals.files = 1;
    outcome->totals.files_with_diagnostics = outcome->errors || outcome->warnings;
    outcome->totals.errors = outcome->errors;
    outcome->totals.warnings = outcome->warnings;
    totals_merge(&pool->total, &outcome->totals);
    pool->status = status_worst(pool->status, outcome_finish(outcome));
}

static void run_one(void *context, unsigned worker, uint32_t task) {
    Pool *pool = context;
    uint32_t count = pool->inputs->files.count;
    Job job = {.input = &pool->inputs->files.items[task],
               .run = pool->run,
               .context = pool->batch.context,
               .threads = pool->run->jobs > count ? pool->run->jobs / count : 1};
    (void)worker;
    pool->batch.work(&job);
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
        char *line =
            string_format("\rllvet: %u of %u files\033[K", pool->done, pool->inputs->files.count);
        write_stderr(text_of(line));
        free(line);
        pool->shows_progress = true;
        when.tv_sec += (when.tv_nsec + TICK) / SECOND;
        when.tv_nsec = (when.tv_nsec + TICK) % SECOND;
    }
    clear_progress(pool);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* What was fixed or skipped is always said, since nothing else shows it. */
static void summarize(const Pool *pool, bool on_terminal) {
    const Totals *total = &pool->total;
    if (total->fixed)
        say("%s %u diagnostic%s", pool->run->has[OPTION_DIFF] ? "would fix" : "fixed", total->fixed,
            plural(total->fixed));
    if (total->skipped)
        say("skipped %u of %u file%s under --lit%s", total->skipped, total->files,
            plural(total->files), pool->run->has[OPTION_VERBOSE] ? "" : "; --verbose says why");
    if (pool->batch.shows_diagnostics && on_terminal && total->files_with_diagnostics) {
        Buffer counts = {0};
        totals_describe(&counts, total);
        say("%s", buffer_string(&counts));
        buffer_free(&counts);
    }
}

Status pool_run(const Inputs *inputs, Batch batch) {
    uint32_t count = inputs->files.count;
    const Settings *run = inputs_run_settings(inputs);
    Pool pool = {.inputs = inputs,
                 .run = run,
                 .batch = batch,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .ended = PTHREAD_COND_INITIALIZER,
                 .outcomes = memory_zeroed(count, sizeof(Outcome)),
                 .is_done = memory_zeroed(count, sizeof(bool)),
                 .status = inputs->status,
                 .total.has_statistics = run->has[OPTION_STATISTICS],
                 .is_document = batch.shows_diagnostics && format_is_document(run->format)};
    notices_add_all(&pool.total.notices, &inputs->notices);
    bool on_terminal = system_is_terminal(STANDARD_ERROR),
         is_typed = count && inputs->files.items->is_stdin && system_is_terminal(STANDARD_INPUT);
    if (batch.shows_diagnostics)
        document_open(run->format);
    pthread_t ticker;
    bool ticks = on_terminal && !is_typed && thread_start(&ticker, show_progress, &pool);
    parallel_run(run->jobs, count, run_one, &pool);
    if (ticks)
        pthread_join(ticker, NULL);
    write_stdout(buffer_text(&pool.last));
    if (batch.shows_diagnostics)
        document_finish(run->format, &pool.total);
    summarize(&pool, on_terminal);
    totals_free(&pool.total);
    buffer_free(&pool.last);
    free(pool.outcomes);
    free(pool.is_done);
    return pool.status;
}

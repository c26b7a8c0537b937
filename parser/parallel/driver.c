/* Parallel parsing. The main parser reads the text in order, but merges (merge.h) the chunks that
 * workers have read ahead of it (schedule.h). It reads a chunk again if that has an error or cannot
 * be merged. The module and the diagnostics are the same as with one thread. */
#include "parser/reader.h"

#include "parser/parallel/merge.h"
#include "parser/parallel/schedule.h"

#include <stdatomic.h>

enum {
    /* Each worker reads the prologue, so it must be no more than this part of the file. */
    PROLOGUE_SHARE = 4,
    /* More threads would read chunks faster than the main parser can merge them. */
    MOST_THREADS = 8,
    WORKERS_PER_THREAD = 2,
    FIRST_CREDIT = 256 * 1024,
};

typedef struct {
    Parser *main;
    Schedule schedule;
} ParallelParse;

/* Returns false, having done nothing, if the main parser must read the chunk. */
static bool take_chunk(Parser *main, Schedule *s, Chunk chunk, Loc position) {
    /* The text before may have run past the start, if that is not the start of an entity. */
    if (!chunk.worker || position != chunk.start || !merge_chunk(main, chunk.worker)) {
        worker_free(chunk.worker);
        schedule_pass(s, NULL);
        return false;
    }
    if (main->test_hooks)
        main->test_hooks->merged_chunks++;
    atomic_store_explicit(&main->progress, chunk.end, memory_order_relaxed);
    schedule_pass(s, chunk.worker);
    return true;
}

static void read_in_order(Parser *main, Schedule *s) {
    Loc size = s->source->size, position = parser_read(main, 0, s->prologue_end);
    uint32_t type_name_changes = main->scope.type_name_changes;
    /* The workers stop once they have read more bytes in vain than they have saved. */
    int64_t credit = FIRST_CREDIT + (int64_t)s->prologue_end;
    while (position < size && credit > 0 && scope_suits_workers(&main->scope, type_name_changes)) {
        Chunk chunk = schedule_next(s, position);
        if (position < chunk.start) {
            position = parser_read(main, position, chunk.start);
        } else if (take_chunk(main, s, chunk, position)) {
            position = parser_needs_newer_release(main) ? size : chunk.end;
            credit += chunk.end - chunk.start;
        } else { /* a new worker reads the prologue again */
            credit -= (int64_t)(chunk.end - chunk.start) + s->prologue_end;
        }
    }
    schedule_stop(s);
    if (position < size)
        parser_read(main, position, NO_HALT);
}

static void run_thread(void *context, unsigned thread, uint32_t task) {
    ParallelParse *d = context;
    (void)thread;
    if (task)
        schedule_help(&d->schedule);
    else
        read_in_order(d->main, &d->schedule);
}

bool parse_in_parallel(Parser *main, const ParseOptions *options, TextSample lines) {
    const Source *source = main->m->source;
    bool is_forced = options->test_hooks && options->test_hooks->chunk_size;
    if (!is_forced && (options->threads < 2 || source->size < MIN_PARALLEL_SIZE))
        return false;
    Loc prologue_end = find_prologue_end(source);
    if (!is_forced && prologue_end > source->size / PROLOGUE_SHARE)
        return false;
    unsigned threads = MIN(options->threads, MOST_THREADS);
    ParallelParse d = {main,
                       {.main = main,
                        .source = source,
                        .options = options,
                        .lines = lines,
                        .prologue_end = prologue_end,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .chunk_read = PTHREAD_COND_INITIALIZER,
                        .worker_returned = PTHREAD_COND_INITIALIZER,
                        .unassigned = prologue_end,
                        .unmade_workers = WORKERS_PER_THREAD * MAX(threads - 1, 1)}};
    parallel_run(threads, threads, run_thread, &d);
    schedule_free(&d.schedule);
    return true;
}

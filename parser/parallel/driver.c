/* Parallel parsing. The text is split into chunks, which workers parse concurrently (worker.h) and
 * then merge in file order (merge.h). The main parser handles the prologue, and any chunk that has
 * an error or cannot be merged. The module and the diagnostics are the same as with one thread. */
#include "parser/reader.h"

#include "ir/support/parallel.h"
#include "lexer/cursor.h"
#include "parser/parallel/merge.h"

#include <stdatomic.h>

enum {
    /* Below this size, starting threads costs more than it saves. */
    MIN_PARALLEL_SIZE = 256 * 1024,
    /* Short chunks balance the load, and long ones intern fewer nodes twice. */
    CHUNKS_PER_THREAD = 16,
    MIN_CHUNK_SIZE = 64 * 1024,
    MAX_CHUNK_SIZE = 256 * 1024,
    /* Each worker reads the prologue, so it must be no more than this part of the file. */
    PROLOGUE_SHARE = 4,
};

typedef struct {
    Parser *main;
    const Source *source;
    const ParseOptions *options;
    TextSample lines;
    IndexVector splits;
    Worker **workers; /* by thread; NULL until it is needed, and after a refusal */
    Sequencer sequencer;
    /* Held for reading during a copy, and for writing by whoever may move the arrays. */
    pthread_rwlock_t arrays;
    /* The text before this has been parsed. It changes only in the ordered merge. */
    _Atomic Loc position;
    uint64_t type_names; /* the digest after the prologue */
    uint64_t wasted;     /* work beyond what one thread would do, roughly in bytes */
} ParallelParse;

/* This is a guess, because the line may be inside a string or a comment. The test of the first byte
 * saves lexing the lines of function bodies. */
static bool is_split_point(const Source *source, Loc line) {
    return source->bytes[line] > ' ' && strchr("@$!^d", source->bytes[line]) &&
           token_starts_chunk(token_as_definition(lexeme_at(source, line).token.kind));
}

/* Returns the first split point after `from`, or the size of the source. */
static Loc next_split_point(const Source *source, Loc from) {
    const char *end = source->bytes + source->size;
    for (const char *at = source->bytes + from; (at = memchr(at, '\n', (size_t)(end - at)));)
        if (is_split_point(source, (Loc)(++at - source->bytes)))
            return (Loc)(at - source->bytes);
    return source->size;
}

/* Returns the start of each chunk, and then the size of the source. The first chunk, which may be
 * empty, is the prologue: the header lines and the types. */
static IndexVector find_split_points(const Source *source, uint32_t chunk_size) {
    IndexVector splits = {0};
    vector_push(&splits, 0);
    Loc split = is_split_point(source, 0) ? 0 : next_split_point(source, 0);
    while (split < source->size) {
        vector_push(&splits, split);
        bool is_last = source->size - split <= chunk_size;
        split = is_last ? source->size : next_split_point(source, split + chunk_size - 1);
    }
    vector_push(&splits, source->size);
    return splits;
}

/* Whether what the workers assume about the text before their chunks is still true. */
static bool workers_are_current(const ParallelParse *d) {
    return type_names_digest(&d->main->scope) == d->type_names &&
           !d->main->scope.late_header_lines && !has_duplicate_globals(d->main, 1);
}

static void read_on_main(ParallelParse *d, uint32_t chunk) {
    Loc prologue_end = d->splits.items[1], end = d->splits.items[chunk + 1];
    pthread_rwlock_wrlock(&d->arrays);
    Loc position = parser_read(d->main, d->position, end);
    if (chunk == 0)
        d->type_names = type_names_digest(&d->main->scope);
    /* The next worker reads the prologue again, and every global is about to be looked at. */
    d->wasted += prologue_end + d->main->m->globals.count;
    bool gives_up = !workers_are_current(d) || d->wasted > d->source->size;
    if (gives_up && position < d->source->size)
        position = parser_read(d->main, position, NO_HALT);
    d->position = position;
    pthread_rwlock_unlock(&d->arrays);
}

static bool merge_in_order(ParallelParse *d, Worker *w) {
    if (!copy_has_room(d->main->m, w)) {
        pthread_rwlock_wrlock(&d->arrays);
        copy_reserve(d->main->m, w);
        pthread_rwlock_unlock(&d->arrays);
    }
    return merge_chunk(d->main, w);
}

/* The memory after the last node that two chunks like this one would fill. The ordered merge mostly
 * writes nodes, and a page fault during it delays every worker. */
static Text next_node_memory(const Module *m, const Worker *w) {
    size_t count = MIN(2 * (size_t)w->p->m->nodes.count, m->nodes.capacity - m->nodes.count);
    return (Text){(const char *)(m->nodes.items + m->nodes.count), count * sizeof(Node)};
}

static bool read_on_worker(ParallelParse *d, Worker **w, Loc start, Loc end) {
    if (start < d->position)
        return false;
    if (!*w && (*w = worker_create(d->source, d->options, d->splits.items[1])))
        parser_presize_for_chunks((*w)->p, d->lines, end - start);
    return *w && worker_read(*w, start, end);
}

static void run_chunk(void *context, unsigned thread, uint32_t chunk) {
    ParallelParse *d = context;
    Worker **w = &d->workers[thread];
    Loc start = d->splits.items[chunk], end = d->splits.items[chunk + 1];
    bool is_read = chunk > 0 && read_on_worker(d, w, start, end);

    sequencer_wait(&d->sequencer, chunk);
    /* The previous chunk may have run past its end, if this one does not start with an entity. */
    if (is_read && d->position == start && merge_in_order(d, *w)) {
        d->position = parser_needs_newer_release(d->main) ? d->source->size : end;
        if (d->options->test_hooks)
            d->options->test_hooks->merged_chunks++;
        pthread_rwlock_rdlock(&d->arrays);
        Text memory = next_node_memory(d->main->m, *w);
        sequencer_advance(&d->sequencer);
        memory_prepare(memory.bytes, memory.size);
        copy_chunk(d->main->m, *w);
        pthread_rwlock_unlock(&d->arrays);
        return;
    }
    if (chunk == 0 || d->position < end)
        read_on_main(d, chunk);
    sequencer_advance(&d->sequencer);
    worker_free(*w);
    *w = NULL;
}

static uint32_t chunk_size_for(const Source *source, const ParseOptions *options) {
    uint32_t even = source->size / options->threads / CHUNKS_PER_THREAD;
    return MIN(MAX(even, MIN_CHUNK_SIZE), MAX_CHUNK_SIZE);
}

static void run_chunks(ParallelParse *d) {
    unsigned threads = d->options->threads;
    d->workers = memory_zeroed(threads, sizeof(Worker *));
    parallel_run(threads, d->splits.count - 1, run_chunk, d);
    for (unsigned i = 0; i < threads; i++)
        worker_free(d->workers[i]);
    free(d->workers);
}

bool parse_in_parallel(Parser *main, const ParseOptions *options, TextSample lines) {
    const Source *source = main->m->source;
    uint32_t forced_size = options->test_hooks ? options->test_hooks->chunk_size : 0;
    if (!forced_size && (options->threads < 2 || source->size < MIN_PARALLEL_SIZE))
        return false;
    ParallelParse d = {.main = main,
                       .source = source,
                       .options = options,
                       .lines = lines,
                       .splits = find_split_points(
                           source, forced_size ? forced_size : chunk_size_for(source, options)),
                       .sequencer = SEQUENCER_INITIALIZER,
                       .arrays = PTHREAD_RWLOCK_INITIALIZER};
    bool is_worthwhile = forced_size || d.splits.items[1] <= source->size / PROLOGUE_SHARE;
    if (is_worthwhile)
        run_chunks(&d);
    vector_free(&d.splits);
    return is_worthwhile;
}

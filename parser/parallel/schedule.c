/* The choice of chunks, and the waiting. The module does not depend on either. */
#include "parser/parallel/schedule.h"

#include "lexer/cursor.h"

#include <stdatomic.h>

enum {
    /* Short chunks take little memory and balance the load, and long ones intern fewer nodes twice.
     */
    MIN_CHUNK_SIZE = 32 * 1024,
    MAX_CHUNK_SIZE = 160 * 1024,
    /* The main parser reads the end of the text, and the workers are freed meanwhile. */
    TAIL_SIZE = 48 * 1024,
    /* The work that a chunk leaves the main parser to do first, in percent of the chunk's own. With
     * less than 100 the main parser waits, and with nearly 200 the helping thread does. */
    LEAD = 135,
    MERGE_COST = 15, /* in percent of the cost of parsing */
};

/* This is a guess, because the line may be inside a string or a comment. The test of the first byte
 * saves lexing the lines of function bodies. */
static bool is_split_point(const Source *source, Loc line) {
    char first = source->bytes[line];
    return (first == 'd' || first == '!' || first == '@' || first == '$' || first == '^') &&
           token_starts_chunk(token_as_definition(lexeme_at(source, line).token.kind));
}

/* Returns the first split point from `from` on, or the size of the source. */
static Loc next_split_point(const Source *source, uint64_t from) {
    if (from >= source->size)
        return source->size;
    if (!from && is_split_point(source, 0))
        return 0;
    const char *end = source->bytes + source->size;
    for (const char *at = source->bytes + from - (from > 0);
         (at = memchr(at, '\n', (size_t)(end - at)));)
        if (is_split_point(source, (Loc)(++at - source->bytes)))
            return (Loc)(at - source->bytes);
    return source->size;
}

Loc find_prologue_end(const Source *source) {
    return next_split_point(source, 0);
}

/* What the main parser has to do before it gets to `start`, in bytes of parsing. */
static uint64_t work_before(const Schedule *s, Loc start) {
    uint64_t passed = atomic_load_explicit(&s->main->progress, memory_order_relaxed) +
                      (uint64_t)s->waiting_bytes * (100 - MERGE_COST) / 100;
    return start - MIN(start, passed);
}

/* It is empty if the main parser is to read all the rest. */
static Chunk choose_chunk(const Schedule *s) {
    const Source *source = s->source;
    uint64_t ahead = work_before(s, s->unassigned), rest = source->size - s->unassigned;
    uint64_t size = MIN(MAX(rest / 4, MIN_CHUNK_SIZE), MAX_CHUNK_SIZE), lead = size * LEAD / 100;
    Loc last = source->size - MIN(source->size, TAIL_SIZE);
    Loc start = next_split_point(source, s->unassigned + lead - MIN(lead, ahead));
    if (start >= last) /* to make the main parser wait is better than to leave it all the rest */
        start = next_split_point(source, s->unassigned);
    if (start >= last)
        return (Chunk){.start = source->size, .end = source->size};
    return (Chunk){.start = start, .end = next_split_point(source, MIN(start + size, last))};
}

static Chunk choose_chunk_for_test(const Schedule *s, const ParseTestHooks *hooks) {
    Loc start = next_split_point(s->source, (uint64_t)s->unassigned + hooks->gap_size);
    return (Chunk){.start = start,
                   .end = next_split_point(s->source, (uint64_t)start + hooks->chunk_size)};
}

static const ParseTestHooks *forcing_hooks(const Schedule *s) {
    const ParseTestHooks *hooks = s->options->test_hooks;
    return hooks && hooks->chunk_size ? hooks : NULL;
}

static bool has_text_left(const Schedule *s) {
    return s->unassigned < s->source->size;
}

static Worker *take_idle_worker(Schedule *s) {
    Worker *w = s->idle.items[0];
    memmove(s->idle.items, s->idle.items + 1, --s->idle.count * sizeof(Worker *));
    return w;
}

static void stop(Schedule *s) {
    s->unassigned = s->source->size;
    pthread_cond_broadcast(&s->worker_returned);
    pthread_cond_broadcast(&s->chunk_read);
}

/* These two are called with the lock, and give it up while they parse. */
static void make_worker(Schedule *s) {
    s->unmade_workers--;
    pthread_mutex_unlock(&s->lock);
    Worker *w = worker_create(s->source, s->options, s->prologue_end);
    if (w && !forcing_hooks(s))
        parser_presize_for_chunks(w->p, s->lines, MAX_CHUNK_SIZE);
    pthread_mutex_lock(&s->lock);
    if (w)
        vector_push(&s->idle, w);
    else
        stop(s);
}

static void read_chunk(Schedule *s, SymbolTable *nodes) {
    Chunk chunk = forcing_hooks(s) ? choose_chunk_for_test(s, forcing_hooks(s)) : choose_chunk(s);
    s->unassigned = chunk.end;
    if (!has_text_left(s))
        stop(s);
    if (chunk.start == chunk.end)
        return;
    uint32_t index = s->chunks.count;
    vector_push(&s->chunks, chunk);
    s->waiting_bytes += chunk.end - chunk.start;
    Worker *w = take_idle_worker(s);
    pthread_mutex_unlock(&s->lock);
    if (!worker_read(w, chunk.start, chunk.end, nodes)) {
        worker_free(w);
        w = NULL;
    }
    pthread_mutex_lock(&s->lock);
    s->chunks.items[index] = (Chunk){chunk.start, chunk.end, true, w};
    pthread_cond_broadcast(&s->chunk_read);
}

static void free_idle_worker(Schedule *s) {
    Worker *w = take_idle_worker(s);
    pthread_mutex_unlock(&s->lock);
    worker_free(w);
    pthread_mutex_lock(&s->lock);
}

static void read_chunks(Schedule *s) {
    SymbolTable nodes = {0};
    pthread_mutex_lock(&s->lock);
    while (has_text_left(s)) {
        if (s->idle.count)
            read_chunk(s, &nodes);
        else if (s->unmade_workers)
            make_worker(s);
        else
            pthread_cond_wait(&s->worker_returned, &s->lock);
    }
    pthread_mutex_unlock(&s->lock);
    symbol_table_free(&nodes);
}

void schedule_help(Schedule *s) {
    read_chunks(s);
    pthread_mutex_lock(&s->lock);
    while (s->idle.count || s->waiting_bytes) {
        if (s->idle.count)
            free_idle_worker(s);
        else
            pthread_cond_wait(&s->worker_returned, &s->lock);
    }
    pthread_mutex_unlock(&s->lock);
}

/* A test must know which chunks are merged, so the main parser never takes text unasked. */
static void assign_chunk_for_test(Schedule *s) {
    SymbolTable nodes = {0};
    while (s->next_chunk == s->chunks.count && has_text_left(s)) {
        if (s->unmade_workers)
            make_worker(s);
        else if (s->idle.count)
            read_chunk(s, &nodes);
        else
            pthread_cond_wait(&s->chunk_read, &s->lock);
    }
    symbol_table_free(&nodes);
}

Chunk schedule_next(Schedule *s, Loc position) {
    pthread_mutex_lock(&s->lock);
    s->unassigned = MAX(s->unassigned, position);
    if (forcing_hooks(s))
        assign_chunk_for_test(s);
    Chunk chunk;
    if (s->next_chunk == s->chunks.count) {
        s->unassigned = next_split_point(s->source, (uint64_t)s->unassigned + MIN_CHUNK_SIZE);
        chunk = (Chunk){.start = s->unassigned};
    } else {
        while (s->chunks.items[s->next_chunk].start <= position &&
               !s->chunks.items[s->next_chunk].is_read)
            pthread_cond_wait(&s->chunk_read, &s->lock);
        chunk = s->chunks.items[s->next_chunk];
    }
    pthread_mutex_unlock(&s->lock);
    return chunk;
}

void schedule_pass(Schedule *s, Worker *worker) {
    pthread_mutex_lock(&s->lock);
    const Chunk *chunk = &s->chunks.items[s->next_chunk++];
    s->waiting_bytes -= chunk->end - chunk->start;
    if (worker)
        vector_push(&s->idle, worker);
    else
        s->unmade_workers++;
    pthread_cond_broadcast(&s->worker_returned);
    pthread_mutex_unlock(&s->lock);
}

void schedule_stop(Schedule *s) {
    pthread_mutex_lock(&s->lock);
    stop(s);
    s->waiting_bytes = 0;
    pthread_mutex_unlock(&s->lock);
}

void schedule_free(Schedule *s) {
    for (uint32_t i = s->next_chunk; i < s->chunks.count; i++)
        worker_free(s->chunks.items[i].worker);
    for (uint32_t i = 0; i < s->idle.count; i++)
        worker_free(s->idle.items[i]);
    vector_free(&s->chunks);
    vector_free(&s->idle);
}

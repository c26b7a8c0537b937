#include "lexer/stream.h"

#include "ir/support/parallel.h"

/* A ring of batches. Each is large enough that taking a lock for it costs nothing to speak of. */
enum { RING_BATCH = 4096, RING_SIZE = 16 };

struct Pipeline {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    uint32_t filled, released; /* counts of batches; the parser holds batch `released` */
    bool holds_batch, stopping;
    TokenBatch batches[RING_SIZE];
    Token tokens[RING_SIZE][RING_BATCH + 2];
};

static TokenBatch fill(Joiner *joiner, Token *tokens, uint32_t capacity) {
    TokenBatch batch = {.first = tokens};
    batch.end = tokens + joiner_fill(joiner, tokens, capacity, &batch.foreign);
    return batch;
}

/* Hands over a batch. Returns false if no more are wanted. Once the ring is full, it sleeps until
 * half is free, so that the two threads seldom wake each other. */
static bool publish(Pipeline *pipeline) {
    pthread_mutex_lock(&pipeline->lock);
    pipeline->filled++;
    if (pipeline->filled - pipeline->released == RING_SIZE / 4)
        pthread_cond_signal(&pipeline->changed);
    if (pipeline->filled - pipeline->released == RING_SIZE)
        while (!pipeline->stopping && pipeline->filled - pipeline->released > RING_SIZE / 2)
            pthread_cond_wait(&pipeline->changed, &pipeline->lock);
    bool wanted = !pipeline->stopping;
    pthread_mutex_unlock(&pipeline->lock);
    return wanted;
}

static void *produce(void *argument) {
    TokenStream *stream = argument;
    Pipeline *pipeline = stream->pipeline;
    uint32_t count = 0;
    do {
        uint32_t slot = count++ % RING_SIZE;
        pipeline->batches[slot] = fill(&stream->joiner, pipeline->tokens[slot], RING_BATCH);
    } while (publish(pipeline));
    return NULL;
}

static TokenBatch consume(Pipeline *pipeline) {
    pthread_mutex_lock(&pipeline->lock);
    pipeline->released += pipeline->holds_batch;
    pipeline->holds_batch = true;
    if (pipeline->filled - pipeline->released == RING_SIZE / 2)
        pthread_cond_signal(&pipeline->changed);
    if (pipeline->filled == pipeline->released) /* likewise, it waits for several */
        while (pipeline->filled - pipeline->released < RING_SIZE / 4)
            pthread_cond_wait(&pipeline->changed, &pipeline->lock);
    TokenBatch batch = pipeline->batches[pipeline->released % RING_SIZE];
    pthread_mutex_unlock(&pipeline->lock);
    return batch;
}

static void pipeline_free(TokenStream *stream) {
    pthread_mutex_destroy(&stream->pipeline->lock);
    pthread_cond_destroy(&stream->pipeline->changed);
    free(stream->pipeline);
    stream->pipeline = NULL;
}

void stream_start(TokenStream *stream, const Source *source, unsigned release, Token first,
                  bool on_second_thread) {
    stream->joiner.lexer = lexer_start(source, 0);
    stream->joiner.lexer.release = release;
    joiner_seek(&stream->joiner, 0, first);
    stream->pipeline = NULL;
    if (!on_second_thread)
        return;
    stream->pipeline = memory_zeroed(1, sizeof *stream->pipeline);
    pthread_mutex_init(&stream->pipeline->lock, NULL);
    pthread_cond_init(&stream->pipeline->changed, NULL);
    if (!thread_start(&stream->pipeline->thread, produce, stream))
        pipeline_free(stream);
}

TokenBatch stream_next(TokenStream *stream) {
    if (stream->pipeline)
        return consume(stream->pipeline);
    return fill(&stream->joiner, stream->tokens, DIRECT_BATCH);
}

void stream_stop(TokenStream *stream) {
    Pipeline *pipeline = stream->pipeline;
    if (!pipeline)
        return;
    pthread_mutex_lock(&pipeline->lock);
    pipeline->stopping = true;
    pthread_cond_signal(&pipeline->changed);
    pthread_mutex_unlock(&pipeline->lock);
    pthread_join(pipeline->thread, NULL);
    pipeline_free(stream);
}

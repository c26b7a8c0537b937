/* Decides which parts of the text the workers read, and hands their results to the main parser.
 *
 * The main parser goes through the text in order. A worker takes a chunk far enough ahead of it to
 * be finished in time, and leaves the text in between to the main parser. Each helping thread has
 * two workers, so that it can fill one while the other waits to be merged. */
#ifndef PARSER_PARALLEL_SCHEDULE_H
#define PARSER_PARALLEL_SCHEDULE_H

#include "ir/support/parallel.h"
#include "parser/parallel/worker.h"

typedef struct {
    Loc start, end;
    bool is_read;
    Worker *worker; /* once it is read: NULL if the worker could not model it */
} Chunk;

typedef struct {
    const Parser *main; /* other threads read only its `progress` */
    const Source *source;
    const ParseOptions *options;
    TextSample lines;
    Loc prologue_end;

    pthread_mutex_t lock; /* for all below */
    pthread_cond_t chunk_read, worker_returned;
    VECTOR(Chunk) chunks;    /* in file order */
    uint32_t next_chunk;     /* the first that the main parser has not passed */
    uint32_t waiting_bytes;  /* in the chunks from that one on */
    Loc unassigned;          /* the text from here on is nobody's yet */
    VECTOR(Worker *) idle;   /* the one that has waited longest is first */
    unsigned unmade_workers; /* how many more there may be */
} Schedule;

/* The start of the first entity after the prologue, which holds the header lines and the types. */
Loc find_prologue_end(const Source *source);

void schedule_free(Schedule *s);

/* For a helping thread: reads chunks until none is left. */
void schedule_help(Schedule *s);

/* The other functions are for the main parser. This one says what it does at `position`: it parses
 * up to the start of the result, or, if that is not after `position`, merges the chunk. */
Chunk schedule_next(Schedule *s, Loc position);
/* The chunk from schedule_next has been dealt with. `worker` is NULL if it had to be freed. */
void schedule_pass(Schedule *s, Worker *worker);
/* Makes the helping threads take no more chunks. */
void schedule_stop(Schedule *s);

#endif

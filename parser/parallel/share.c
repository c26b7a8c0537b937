/* Shares the stretches out, and decides in each one's turn who has read it. */
#include "parser/parallel/share.h"

#include "ir/support/parallel.h"
#include "parser/parallel/copy.h"
#include "parser/parallel/cuts.h"
#include "parser/parallel/merge.h"

#include <stdatomic.h>
#include <sys/param.h>

enum {
    /* Below this size, starting threads costs more than it saves. */
    LEAST_SHARED = 256 * 1024,
    /* Short stretches even the load out; long ones mention fewer nodes twice. */
    STRETCHES_PER_THREAD = 16,
    SHORTEST_STRETCH = 64 * 1024,
    LONGEST_STRETCH = 256 * 1024,
    /* Each worker reads the prologue, so it must be no more than this part of the file. */
    PROLOGUE_SHARE = 4,
};

typedef struct {
    Parser *main;
    const Source *source;
    const ParseOptions *options;
    IndexVector cuts;
    Worker **workers; /* by thread; NULL until it is needed, and after a refusal */
    Turns turns;
    /* Held for reading during a copy, and for writing by whoever may move the arrays. */
    pthread_rwlock_t arrays;
    /* The main parser has read the text before this. It only changes in a turn. */
    _Atomic Loc position;
    uint64_t type_names; /* the digest after the prologue */
    uint64_t wasted;     /* work beyond what one thread would do, roughly in bytes */
} Sharing;

/* Whether what the workers know of the text before their stretches still holds. */
static bool workers_are_current(const Sharing *s) {
    return type_names_digest(&s->main->scope) == s->type_names && !has_rival_globals(s->main, 1);
}

static void read_on_main(Sharing *s, uint32_t stretch) {
    Loc prologue_end = s->cuts.items[1], end = s->cuts.items[stretch + 1];
    pthread_rwlock_wrlock(&s->arrays);
    Loc position = parser_read(s->main, s->position, end);
    if (stretch == 0)
        s->type_names = type_names_digest(&s->main->scope);
    /* The next worker reads the prologue again, and every global is about to be looked at. */
    s->wasted += prologue_end + s->main->m->globals.count;
    bool gives_up = !workers_are_current(s) || s->wasted > s->source->size;
    if (gives_up && position < s->source->size)
        position = parser_read(s->main, position, NO_HALT);
    s->position = position;
    pthread_rwlock_unlock(&s->arrays);
}

static bool merge_in_turn(Sharing *s, Worker *w) {
    if (!copy_has_room(s->main->m, w)) {
        pthread_rwlock_wrlock(&s->arrays);
        copy_reserve(s->main->m, w);
        pthread_rwlock_unlock(&s->arrays);
    }
    return merge_stretch(s->main, w);
}

/* The room after the last node, as much as two stretches like this one would fill. A page fault in
 * a turn holds every worker up, and nodes are what a turn mostly writes. */
static Text room_for_nodes(const Module *m, const Worker *w) {
    size_t count = MIN(2 * (size_t)w->p->m->nodes.count, m->nodes.capacity - m->nodes.count);
    return (Text){(const char *)(m->nodes.items + m->nodes.count), count * sizeof(Node)};
}

static bool read_on_worker(Sharing *s, Worker **w, Loc start, Loc end) {
    if (start < s->position)
        return false;
    if (!*w)
        *w = worker_create(s->source, s->options, s->cuts.items[1]);
    return *w && worker_read(*w, start, end);
}

static void run_stretch(void *context, unsigned thread, uint32_t stretch) {
    Sharing *s = context;
    Worker **w = &s->workers[thread];
    Loc start = s->cuts.items[stretch], end = s->cuts.items[stretch + 1];
    bool is_read = stretch > 0 && read_on_worker(s, w, start, end);

    turns_wait(&s->turns, stretch);
    /* The stretch before may have run on, if this one does not really start with an entity. */
    if (is_read && s->position == start && merge_in_turn(s, *w)) {
        s->position = end;
        pthread_rwlock_rdlock(&s->arrays);
        Text room = room_for_nodes(s->main->m, *w);
        turns_pass(&s->turns);
        memory_prepare(room.bytes, room.size);
        copy_stretch(s->main->m, *w);
        pthread_rwlock_unlock(&s->arrays);
        return;
    }
    if (stretch == 0 || s->position < end)
        read_on_main(s, stretch);
    turns_pass(&s->turns);
    worker_free(*w);
    *w = NULL;
}

static uint32_t stretch_size_for(const Source *source, const ParseOptions *options) {
    if (options->stretch_size)
        return options->stretch_size;
    uint32_t even = source->size / options->threads / STRETCHES_PER_THREAD;
    return MIN(MAX(even, SHORTEST_STRETCH), LONGEST_STRETCH);
}

static void run_stretches(Sharing *s) {
    unsigned threads = s->options->threads;
    s->workers = memory_zeroed(threads, sizeof(Worker *));
    parallel_run(threads, s->cuts.count - 1, run_stretch, s);
    for (unsigned i = 0; i < threads; i++)
        worker_free(s->workers[i]);
    free(s->workers);
}

bool read_in_parallel(Parser *main, const ParseOptions *options) {
    const Source *source = main->m->source;
    bool is_forced = options->stretch_size != 0;
    if (!is_forced && (options->threads < 2 || source->size < LEAST_SHARED))
        return false;
    Sharing s = {.main = main,
                 .source = source,
                 .options = options,
                 .cuts = cuts_find(source, stretch_size_for(source, options)),
                 .turns = TURNS_START,
                 .arrays = PTHREAD_RWLOCK_INITIALIZER};
    bool pays = is_forced || s.cuts.items[1] <= source->size / PROLOGUE_SHARE;
    if (pays)
        run_stretches(&s);
    vector_free(&s.cuts);
    return pays;
}

/* Three steps, each on what the one before leaves: equal ends are paired; a long rest is cut at
 * items that occur once on each side; and each stretch gets its best alignment, by dynamic
 * programming in a window that moves along it. */
#include "ir/compare/align.h"

#include "ir/support/hash.h"

#include <sys/param.h>

/* A stretch that fits is aligned exactly. A longer one may be shifted by up to half of this. */
enum { WINDOW = 512 };

typedef struct {
    const Item *items;
    uint32_t count;
} Run;

typedef struct {
    const uint8_t *weights;
    uint32_t *partners;
} Aligner;

static Run run_part(Run run, uint32_t first, uint32_t end) {
    return (Run){run.items + first, end - first};
}

static void pair(const Aligner *aligner, const Item *a, const Item *b) {
    aligner->partners[a->index] = b->index;
}

static bool are_equal(const Item *a, const Item *b) {
    return a->looks[LOOK_EXACT] == b->looks[LOOK_EXACT];
}

static void pair_equal_ends(const Aligner *aligner, Run *a, Run *b) {
    for (; a->count && b->count && are_equal(a->items, b->items); a->count--, b->count--)
        pair(aligner, a->items++, b->items++);
    while (a->count && b->count && are_equal(&a->items[a->count - 1], &b->items[b->count - 1]))
        pair(aligner, &a->items[--a->count], &b->items[--b->count]);
}

static unsigned worth(const Aligner *aligner, const Item *a, const Item *b) {
    unsigned sum = 0;
    for (unsigned i = 0; i < LOOK_COUNT; i++)
        sum += a->looks[i] == b->looks[i] ? aligner->weights[i] : 0;
    return sum;
}

/* Row i, column k: the most that `a` from i on and `b` from k on are worth together. */
static uint32_t *best_worths(const Aligner *aligner, Run a, Run b) {
    size_t width = b.count + 1;
    uint32_t *best = memory_zeroed((a.count + 1) * width, sizeof *best);
    for (size_t i = a.count; i--;) {
        uint32_t *row = best + i * width;
        const uint32_t *below = row + width;
        for (size_t k = b.count; k--;) {
            uint32_t paired = below[k + 1] + worth(aligner, &a.items[i], &b.items[k]);
            row[k] = MAX(paired, MAX(below[k], row[k + 1]));
        }
    }
    return best;
}

/* Pairs the front of both and drops it. Near the far edge of a window that does not hold all, the
 * best path is an artefact of that edge, so only its first half is followed. */
static void align_window(const Aligner *aligner, Run *a, Run *b) {
    Run left = {a->items, MIN(a->count, WINDOW)}, right = {b->items, MIN(b->count, WINDOW)};
    bool holds_all = a->count <= WINDOW && b->count <= WINDOW;
    uint32_t *best = best_worths(aligner, left, right), reach = holds_all ? WINDOW : WINDOW / 2;
    uint32_t i = 0, k = 0;
    size_t width = right.count + 1;
    while (i < MIN(left.count, reach) && k < MIN(right.count, reach)) {
        const uint32_t *here = &best[i * width + k];
        unsigned gain = worth(aligner, &left.items[i], &right.items[k]);
        bool may_skip_a = *here == here[width], may_skip_b = *here == here[1];
        if (gain && *here == here[width + 1] + gain)
            pair(aligner, &left.items[i++], &right.items[k++]);
        else if (may_skip_a && (!may_skip_b || a->count - i >= b->count - k))
            i++;
        else
            k++;
    }
    free(best);
    *a = run_part(*a, i, a->count);
    *b = run_part(*b, k, b->count);
}

static void align_stretch(const Aligner *aligner, Run a, Run b) {
    pair_equal_ends(aligner, &a, &b);
    while (a.count && b.count)
        align_window(aligner, &a, &b);
}

enum { REPEATED = VECTOR_LIMIT + 1 };

/* By look: the place of its one item plus one, or REPEATED. */
static Map places_by_look(Run run) {
    Map places = {0};
    for (uint32_t i = 0; i < run.count; i++) {
        uint32_t *place = map_at(&places, run.items[i].looks[LOOK_CLOSE]);
        *place = *place ? REPEATED : i + 1;
    }
    return places;
}

typedef struct {
    uint32_t a, b;
    uint32_t next; /* the following anchor of the longest chain from here, plus one */
} Anchor;

typedef VECTOR(Anchor) Anchors;

/* The items that occur once on each side, from the last in `a` to the first. */
static Anchors find_anchors(Run a, Run b) {
    Map in_a = places_by_look(a), in_b = places_by_look(b);
    Anchors anchors = {0};
    for (uint32_t i = a.count; i--;) {
        uint32_t look = a.items[i].looks[LOOK_CLOSE], place = map_get(&in_b, look);
        if (place && place != REPEATED && map_get(&in_a, look) != REPEATED)
            vector_push(&anchors, (Anchor){i, place - 1, 0});
    }
    map_free(&in_a);
    map_free(&in_b);
    return anchors;
}

/* Links the longest chain of anchors that is in order on both sides, by patience sorting. Returns
 * its first plus one, or 0. */
static uint32_t chain_anchors(Anchors *anchors) {
    IndexVector heads = {0}; /* by length: the chain that starts latest in `b` */
    for (uint32_t i = 0; i < anchors->count; i++) {
        uint32_t low = 0, high = heads.count;
        while (low < high) {
            uint32_t middle = (low + high) / 2;
            if (anchors->items[heads.items[middle] - 1].b > anchors->items[i].b)
                low = middle + 1;
            else
                high = middle;
        }
        anchors->items[i].next = low ? heads.items[low - 1] : 0;
        vector_extend(&heads, low + 1);
        heads.items[low] = i + 1;
    }
    uint32_t first = heads.count ? vector_last(&heads) : 0;
    vector_free(&heads);
    return first;
}

/* One item that has moved far must not drag the alignment with it, so an anchor counts only if the
 * next is shifted about as much. */
static bool is_trusted(const Anchors *anchors, Anchor anchor) {
    enum { MOST_DRIFT = 8 };
    if (!anchor.next)
        return false;
    Anchor next = anchors->items[anchor.next - 1];
    uint32_t in_a = next.a - anchor.a, in_b = next.b - anchor.b;
    return MAX(in_a, in_b) - MIN(in_a, in_b) <= MOST_DRIFT;
}

void items_align(const Items *a, const Items *b, const uint8_t weights[LOOK_COUNT],
                 uint32_t *partners) {
    Aligner aligner = {weights, NULL};
    aligner.partners = partners;
    Run left = {a->items, a->count}, right = {b->items, b->count};
    pair_equal_ends(&aligner, &left, &right);
    if (!left.count || !right.count)
        return;
    Anchors anchors = {0};
    if (left.count > WINDOW || right.count > WINDOW)
        anchors = find_anchors(left, right);
    uint32_t i = 0, k = 0;
    for (uint32_t at = chain_anchors(&anchors); at; at = anchors.items[at - 1].next) {
        Anchor anchor = anchors.items[at - 1];
        if (!is_trusted(&anchors, anchor))
            continue;
        align_stretch(&aligner, run_part(left, i, anchor.a), run_part(right, k, anchor.b));
        pair(&aligner, &left.items[anchor.a], &right.items[anchor.b]);
        i = anchor.a + 1;
        k = anchor.b + 1;
    }
    align_stretch(&aligner, run_part(left, i, left.count), run_part(right, k, right.count));
    vector_free(&anchors);
}

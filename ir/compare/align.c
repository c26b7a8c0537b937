/* Aligns two sequences in linear time, in three steps. It pairs their equal ends, splits a long
 * remainder at the items that occur once on each side, and aligns each range by dynamic programming
 * in a sliding window. */
#include "ir/compare/pairing.h"

#include "ir/support/hash.h"

/* A range that fits is aligned exactly. A longer one may be shifted by up to half of this. */
enum { WINDOW = 512 };

typedef struct {
    const AlignItem *items;
    uint32_t count;
} ItemRange;

typedef struct {
    const uint8_t *weights;
    uint32_t *partners;
} Aligner;

static ItemRange subrange(ItemRange range, uint32_t first, uint32_t end) {
    return (ItemRange){range.items + first, end - first};
}

static void pair(const Aligner *aligner, const AlignItem *a, const AlignItem *b) {
    aligner->partners[a->index] = b->index;
}

static bool are_equal(const AlignItem *a, const AlignItem *b) {
    return a->hashes[HASH_EXACT] == b->hashes[HASH_EXACT];
}

static void pair_equal_ends(const Aligner *aligner, ItemRange *a, ItemRange *b) {
    for (; a->count && b->count && are_equal(a->items, b->items); a->count--, b->count--)
        pair(aligner, a->items++, b->items++);
    while (a->count && b->count && are_equal(&a->items[a->count - 1], &b->items[b->count - 1]))
        pair(aligner, &a->items[--a->count], &b->items[--b->count]);
}

static unsigned score(const Aligner *aligner, const AlignItem *a, const AlignItem *b) {
    unsigned sum = 0;
    for (unsigned i = 0; i < HASH_COUNT; i++)
        sum += a->hashes[i] == b->hashes[i] ? aligner->weights[i] : 0;
    return sum;
}

/* Row i, column k: the best score for `a` from i on and `b` from k on. */
static uint32_t *best_scores(const Aligner *aligner, ItemRange a, ItemRange b) {
    size_t width = b.count + 1;
    uint32_t *best = memory_zeroed((a.count + 1) * width, sizeof *best);
    for (size_t i = a.count; i--;) {
        uint32_t *row = best + i * width;
        const uint32_t *below = row + width;
        for (size_t k = b.count; k--;) {
            uint32_t paired = below[k + 1] + score(aligner, &a.items[i], &b.items[k]);
            row[k] = MAX(paired, MAX(below[k], row[k + 1]));
        }
    }
    return best;
}

/* Pairs the front of both and drops it. Near the far edge of a window that does not hold all, the
 * best path is an artefact of that edge, so only its first half is followed. */
static void align_window(const Aligner *aligner, ItemRange *a, ItemRange *b) {
    ItemRange left = {a->items, MIN(a->count, WINDOW)}, right = {b->items, MIN(b->count, WINDOW)};
    bool holds_all = a->count <= WINDOW && b->count <= WINDOW;
    uint32_t *best = best_scores(aligner, left, right), reach = holds_all ? WINDOW : WINDOW / 2;
    uint32_t i = 0, k = 0;
    size_t width = right.count + 1;
    while (i < MIN(left.count, reach) && k < MIN(right.count, reach)) {
        const uint32_t *here = &best[i * width + k];
        unsigned gain = score(aligner, &left.items[i], &right.items[k]);
        bool may_skip_a = *here == here[width], may_skip_b = *here == here[1];
        if (gain && *here == here[width + 1] + gain)
            pair(aligner, &left.items[i++], &right.items[k++]);
        else if (may_skip_a && (!may_skip_b || a->count - i >= b->count - k))
            i++;
        else
            k++;
    }
    free(best);
    *a = subrange(*a, i, a->count);
    *b = subrange(*b, k, b->count);
}

static void align_range(const Aligner *aligner, ItemRange a, ItemRange b) {
    pair_equal_ends(aligner, &a, &b);
    while (a.count && b.count)
        align_window(aligner, &a, &b);
}

enum { REPEATED = VECTOR_LIMIT + 1 };

/* By hash: the position of its one item plus one, or REPEATED. */
static Map positions_by_hash(ItemRange range) {
    Map positions = {0};
    for (uint32_t i = 0; i < range.count; i++) {
        uint32_t *position = map_at(&positions, range.items[i].hashes[HASH_CLOSE]);
        *position = *position ? REPEATED : i + 1;
    }
    return positions;
}

typedef struct {
    uint32_t a, b;
    uint32_t next; /* the following anchor of the longest chain from here, plus one */
} Anchor;

typedef VECTOR(Anchor) Anchors;

/* The items that occur once on each side, from the last in `a` to the first. */
static Anchors find_anchors(ItemRange a, ItemRange b) {
    Map in_a = positions_by_hash(a), in_b = positions_by_hash(b);
    Anchors anchors = {0};
    for (uint32_t i = a.count; i--;) {
        uint32_t hash = a.items[i].hashes[HASH_CLOSE], position = map_get(&in_b, hash);
        if (position && position != REPEATED && map_get(&in_a, hash) != REPEATED)
            vector_push(&anchors, (Anchor){i, position - 1, 0});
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
        uint32_t low =
            LOWER_BOUND(k, heads.count, anchors->items[heads.items[k] - 1].b > anchors->items[i].b);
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

void items_align(const AlignItems *a, const AlignItems *b, const uint8_t weights[HASH_COUNT],
                 uint32_t *partners) {
    Aligner aligner = {weights, NULL};
    aligner.partners = partners;
    ItemRange left = {a->items, a->count}, right = {b->items, b->count};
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
        align_range(&aligner, subrange(left, i, anchor.a), subrange(right, k, anchor.b));
        pair(&aligner, &left.items[anchor.a], &right.items[anchor.b]);
        i = anchor.a + 1;
        k = anchor.b + 1;
    }
    align_range(&aligner, subrange(left, i, left.count), subrange(right, k, right.count));
    vector_free(&anchors);
}

/* An edit distance that gives up early, so that a far candidate costs little. */
#include "ir/diagnostics/nearest.h"

#include <ctype.h>

enum { LONGEST_WORD = 128, MOST_EDITS = 4 };

Nearest nearest_start(Text written) {
    size_t edits = MIN((written.size + 2) / 3, (size_t)MOST_EDITS);
    return (Nearest){.written = written, .distance = (unsigned)edits + 1};
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Mangled names differ in a few bytes of many. */
static void drop_common_ends(Text *a, Text *b) {
    while (a->size && b->size && *a->bytes == *b->bytes) {
        *a = text_drop(*a, 1);
        *b = text_drop(*b, 1);
    }
    while (a->size && b->size && a->bytes[a->size - 1] == b->bytes[b->size - 1]) {
        a->size--;
        b->size--;
    }
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring case; or at least
 * `nearest->distance`. Only the cells that near the diagonal can hold less, so only they are
 * filled. The sizes differ by less than that, too. */
static unsigned edit_distance(Nearest *nearest, Text candidate) {
    Text a = nearest->written, b = candidate;
    drop_common_ends(&a, &b);
    nearest->work += candidate.size - b.size;
    unsigned bound = nearest->distance, rows[3][LONGEST_WORD + 2] = {0};
    for (unsigned j = 0; j <= bound; j++)
        rows[0][j] = j;
    for (unsigned i = 1; i <= a.size; i++) {
        unsigned *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        unsigned first = i > bound ? i - bound + 1 : 1, last = MIN(i + bound - 1, (unsigned)b.size);
        unsigned least = row[first - 1] = MIN(i, bound);
        for (unsigned j = first; j <= last; j++) {
            bool differ = !same_letter(a.bytes[i - 1], b.bytes[j - 1]);
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + differ);
            if (i > 1 && j > 1 && a.bytes[i - 1] == b.bytes[j - 2] &&
                a.bytes[i - 2] == b.bytes[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + 1);
            least = MIN(least, row[j]);
        }
        row[last + 1] = bound;
        nearest->work += last + 1 - first;
        if (least >= bound)
            return bound;
    }
    return rows[a.size % 3][b.size];
}

bool nearest_offer(Nearest *nearest, Text candidate) {
    Text written = nearest->written;
    nearest->work++;
    size_t longer = MAX(written.size, candidate.size), shorter = MIN(written.size, candidate.size);
    if (longer > LONGEST_WORD || longer - shorter >= nearest->distance ||
        text_equal(written, candidate))
        return false;
    unsigned distance = edit_distance(nearest, candidate);
    if (distance >= nearest->distance || distance >= longer)
        return false;
    nearest->best = candidate;
    nearest->distance = distance;
    return true;
}

size_t nearest_stem_size(Text written, Text meant) {
    Text rest = written;
    while (meant.bytes && rest.bytes) {
        text_split(&meant, '.');
        text_split(&rest, '.');
    }
    return rest.bytes ? written.size - rest.size - 1 : written.size;
}

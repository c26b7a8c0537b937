#include "ir/findings/nearest.h"

#include <ctype.h>
#include <sys/param.h>

enum { LONGEST_WORD = 128, MOST_EDITS = 4 };

Nearest nearest_start(Text written) {
    size_t edits = MIN((written.size + 2) / 3, (size_t)MOST_EDITS);
    return (Nearest){.written = written, .distance = (unsigned)edits + 1};
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring case; at most `bound`. */
static unsigned edit_distance(Text a, Text b, unsigned bound) {
    unsigned rows[3][LONGEST_WORD + 1];
    for (unsigned j = 0; j <= b.size; j++)
        rows[0][j] = j;
    for (unsigned i = 1; i <= a.size; i++) {
        unsigned *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        unsigned least = row[0] = i;
        for (unsigned j = 1; j <= b.size; j++) {
            bool differ =
                tolower((unsigned char)a.bytes[i - 1]) != tolower((unsigned char)b.bytes[j - 1]);
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + differ);
            if (i > 1 && j > 1 && a.bytes[i - 1] == b.bytes[j - 2] &&
                a.bytes[i - 2] == b.bytes[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + 1);
            least = MIN(least, row[j]);
        }
        if (least >= bound)
            return bound;
    }
    return rows[a.size % 3][b.size];
}

bool nearest_offer(Nearest *nearest, Text candidate) {
    Text written = nearest->written;
    size_t longer = MAX(written.size, candidate.size), shorter = MIN(written.size, candidate.size);
    if (longer > LONGEST_WORD || longer - shorter >= nearest->distance ||
        text_equal(written, candidate))
        return false;
    unsigned distance = edit_distance(written, candidate, nearest->distance);
    if (distance >= nearest->distance || distance >= longer)
        return false;
    nearest->best = candidate;
    nearest->distance = distance;
    return true;
}

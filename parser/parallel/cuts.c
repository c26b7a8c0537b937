/* Looks at the starts of a few lines, and at no more of the text. */
#include "parser/parallel/cuts.h"

#include <ctype.h>

static bool looks_like_entity(const char *line) {
    switch (*line) {
    case '@':
    case '$':
        return true;
    case '!':
    case '^':
        return isdigit((unsigned char)line[1]);
    case 'd':
        return strncmp(line, "define ", strlen("define ")) == 0 ||
               strncmp(line, "declare ", strlen("declare ")) == 0;
    default:
        return false;
    }
}

/* The first such line that starts after `from`, or the size of the source. */
static Loc next_cut(const Source *source, Loc from) {
    const char *end = source->bytes + source->size;
    for (const char *at = source->bytes + from; (at = memchr(at, '\n', (size_t)(end - at)));)
        if (looks_like_entity(++at))
            return (Loc)(at - source->bytes);
    return source->size;
}

IndexVector cuts_find(const Source *source, uint32_t stretch_size) {
    IndexVector cuts = {0};
    vector_push(&cuts, 0);
    Loc cut = looks_like_entity(source->bytes) ? 0 : next_cut(source, 0);
    while (cut < source->size) {
        vector_push(&cuts, cut);
        bool is_last = source->size - cut <= stretch_size;
        cut = is_last ? source->size : next_cut(source, cut + stretch_size - 1);
    }
    vector_push(&cuts, source->size);
    return cuts;
}

/* Each pattern is filed under one run of plain bytes, which every name that it matches contains. */
#include "ir/support/glob_index.h"

#include <ctype.h>

/* Some systems match paths in either case. */
static uint64_t edge_key(uint32_t node, char byte) {
    return pair_key(node, (uint32_t)tolower((unsigned char)byte));
}

static uint32_t add_run(GlobIndex *index, Text run) {
    uint32_t node = 0;
    for (size_t i = 0; i < run.size; i++) {
        uint32_t *child = map_at(&index->children, edge_key(node, run.bytes[i]));
        if (!*child)
            *child = index->children.entries.count;
        node = *child;
    }
    vector_extend(&index->globs, index->children.entries.count + 1);
    return node;
}

/* Drops a wildcard or an escape. Brackets may nest, so one reaches to the last that closes. */
static Text drop_wildcard(Text rest) {
    const char *close = *rest.bytes == '[' ? system_memrchr(rest.bytes, ']', rest.size) : NULL;
    if (*rest.bytes == '[')
        return text_drop(rest, close ? (size_t)(close + 1 - rest.bytes) : rest.size);
    return text_drop(rest, *rest.bytes == '\\' && rest.size > 1 ? 2 : 1);
}

/* It takes the run that has the fewest patterns so far, and of those the longest. */
void glob_index_add(GlobIndex *index, Text glob, uint32_t id) {
    uint32_t best = add_run(index, TEXT(""));
    size_t best_size = 0;
    while (glob.size) {
        Text run = {glob.bytes, 0};
        while (run.size < glob.size && !strchr("*?[\\", glob.bytes[run.size]))
            run.size++;
        uint32_t node = add_run(index, run);
        int order = COMPARE(index->globs.items[node].count, index->globs.items[best].count);
        if (node && (!best || order < 0 || (!order && run.size > best_size))) {
            best = node;
            best_size = run.size;
        }
        glob = run.size ? text_drop(glob, run.size) : drop_wildcard(glob);
    }
    vector_push(&index->globs.items[best], id);
}

IndexVector glob_index_find(const GlobIndex *index, Text name) {
    IndexVector found = {0};
    Map seen = {0};
    for (size_t start = 0; index->globs.count && start <= name.size; start++) {
        uint32_t node = 0;
        for (size_t at = start;; at++) {
            const IndexVector *globs = &index->globs.items[node];
            if (globs->count && !(*map_at(&seen, node))++)
                (void)vector_append(&found, globs->items, globs->count);
            if (at == name.size)
                break;
            node = map_get(&index->children, edge_key(node, name.bytes[at]));
            if (!node)
                break;
        }
    }
    map_free(&seen);
    return found;
}

void glob_index_free(GlobIndex *index) {
    for (uint32_t i = 0; i < index->globs.count; i++)
        vector_free(&index->globs.items[i]);
    vector_free(&index->globs);
    map_free(&index->children);
}

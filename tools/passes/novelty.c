/* Counts findings by kind. */
#include "tools/passes/novelty.h"

#include <ctype.h>
#include <sys/param.h>

static uint64_t hash_without_digits(Text text, uint64_t salt) {
    Buffer letters = {0};
    for (size_t i = 0; i < text.size; i++)
        if (!isdigit((unsigned char)text.bytes[i]))
            buffer_add_char(&letters, text.bytes[i]);
    uint64_t hash = hash_bytes(buffer_string(&letters), letters.size, salt);
    buffer_free(&letters);
    return hash;
}

static uint64_t kind_of(const Diagnostic *finding) {
    return hash_without_digits(text_of(finding->message), finding->rule);
}

/* Its kind and the rest of its line. This tells which of several of one kind is the new one. */
static uint64_t likeness_of(const Source *source, const Diagnostic *finding) {
    enum { MOST_BYTES = 200 };
    Text rest = {source->bytes + finding->at.loc, MIN(source->size - finding->at.loc, MOST_BYTES)};
    return (uint64_t)1 << 32 | hash_without_digits(text_split(&rest, '\n'), kind_of(finding));
}

static uint32_t count_known(const KnownFindings *known, uint64_t key) {
    uint32_t in_module = map_get(&known->in_module, key), alone = map_get(&known->alone, key);
    return MAX(in_module, alone);
}

void known_add(KnownFindings *known, const Diagnostic *finding) {
    ++*map_at(&known->alone, kind_of(finding));
}

bool known_has(const KnownFindings *known, const Diagnostic *finding) {
    return count_known(known, kind_of(finding)) > 0;
}

void known_update(KnownFindings *known, bool is_in_module, const Source *source,
                  FindingList *findings) {
    Map now = {0}, reported = {0};
    for (uint32_t i = 0; i < findings->count; i++)
        ++*map_at(&now, kind_of(&findings->items[i]));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < findings->count; i++) {
        uint64_t kind = kind_of(&findings->items[i]),
                 likeness = likeness_of(source, &findings->items[i]);
        bool is_unlike = ++*map_at(&now, likeness) > count_known(known, likeness);
        if (is_unlike &&
            count_known(known, kind) + map_get(&reported, kind) < map_get(&now, kind)) {
            ++*map_at(&reported, kind);
            findings->items[kept++] = findings->items[i];
        }
    }
    findings->count = kept;
    map_free(&reported);
    map_free(&known->alone);
    if (is_in_module)
        map_free(&known->in_module);
    *(is_in_module ? &known->in_module : &known->alone) = now;
}

void known_free(KnownFindings *known) {
    map_free(&known->in_module);
    map_free(&known->alone);
}

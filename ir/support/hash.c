/* Seeds the hash, and grows the two tables. */
#include "ir/support/hash.h"

#include "ir/system/system.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Written once, before main. */
static uint64_t seed;

__attribute__((constructor)) static void seed_from_system(void) {
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION /* where a run must be repeatable */
    seed = system_random();
#endif
}

uint32_t hash_bytes(const void *bytes, size_t size, uint64_t salt) {
    return (uint32_t)XXH3_64bits_withSeed(bytes, size, seed + salt);
}

uint32_t hash_pair(uint64_t a, uint64_t b) {
    uint64_t pair[] = {a, b};
    return (uint32_t)XXH3_64bits_withSeed(pair, sizeof pair, seed);
}

void hash_reserve(HashIndex *index, uint32_t count) {
    uint32_t capacity = index->capacity ? index->capacity : 64;
    while (capacity < 2 * count)
        capacity *= 2;
    if (capacity == index->capacity)
        return;
    HashSlot *slots = memory_zeroed_table(capacity, sizeof *slots);
    for (uint32_t i = 0; i < index->capacity; i++) {
        HashSlot slot = index->slots[i];
        if (!slot.id)
            continue;
        uint32_t at = slot.hash & (capacity - 1);
        while (slots[at].id)
            at = (at + 1) & (capacity - 1);
        slots[at] = slot;
    }
    free(index->slots);
    index->slots = slots;
    index->capacity = capacity;
}

void hash_free(HashIndex *index) {
    free(index->slots);
    *index = (HashIndex){0};
}

static MapEntry *map_find(const Map *map, uint64_t key, HashProbe *probe) {
    *probe = hash_probe(&map->index, hash_pair(key, 0));
    for (uint32_t id; (id = hash_next(probe));)
        if (map->entries.items[id - 1].key == key)
            return &map->entries.items[id - 1];
    return NULL;
}

uint32_t map_get(const Map *map, uint64_t key) {
    HashProbe probe;
    const MapEntry *entry = map->entries.count ? map_find(map, key, &probe) : NULL;
    return entry ? entry->value : 0;
}

uint32_t *map_at(Map *map, uint64_t key) {
    HashProbe probe;
    MapEntry *entry = map_find(map, key, &probe);
    if (entry)
        return &entry->value;
    vector_push(&map->entries, (MapEntry){key, 0});
    hash_insert(&map->index, &probe, map->entries.count);
    return &vector_last(&map->entries).value;
}

void map_free(Map *map) {
    hash_free(&map->index);
    vector_free(&map->entries);
}

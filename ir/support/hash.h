/* Hashing, and the two tables built on it. Hashes are seeded anew in each process, so input cannot
 * be chosen to collide; for the same reason no output may depend on a table's order. */
#ifndef IR_SUPPORT_HASH_H
#define IR_SUPPORT_HASH_H

#include "ir/support/vector.h"

/* `salt` folds a little more data into the hash. */
uint32_t hash_bytes(const void *bytes, size_t size, uint64_t salt);
uint32_t hash_pair(uint64_t a, uint64_t b);

/* Finds records, which are stored elsewhere under non-zero ids, by their hash:
 *
 *     HashProbe probe = hash_probe(&index, hash);
 *     for (uint32_t id; (id = hash_next(&probe));)
 *         if (equal(id)) return id;
 *     hash_insert(&index, &probe, new_id);
 */
typedef struct {
    uint32_t hash, id;
} HashSlot;

typedef struct {
    HashSlot *slots;
    uint32_t capacity, count; /* the capacity is zero or a power of two */
} HashIndex;

typedef struct {
    const HashSlot *slots;
    uint32_t hash, mask, at;
} HashProbe;

/* Makes room for `count` records in all. */
void hash_reserve(HashIndex *index, uint32_t count);
void hash_free(HashIndex *index);

static inline HashProbe hash_probe(const HashIndex *index, uint32_t hash) {
    static const HashSlot empty = {0};
    if (!index->capacity)
        return (HashProbe){&empty, hash, 0, 0};
    return (HashProbe){index->slots, hash, index->capacity - 1, hash & (index->capacity - 1)};
}

/* Says that `hash` will soon be looked up. */
static inline void hash_prefetch(const HashIndex *index, uint32_t hash) {
    __builtin_prefetch(&index->slots[hash & (index->capacity - 1)]);
}

/* The id in the first slot for `hash` if it has that hash, else 0. The index must not be empty. */
static inline uint32_t hash_likely_id(const HashIndex *index, uint32_t hash) {
    HashSlot slot = index->slots[hash & (index->capacity - 1)];
    return slot.id * (slot.hash == hash);
}

/* The next id with the probe's hash, or 0. */
static inline uint32_t hash_next(HashProbe *probe) {
    for (HashSlot slot; (slot = probe->slots[probe->at]).id;) {
        probe->at = (probe->at + 1) & probe->mask;
        if (slot.hash == probe->hash)
            return slot.id;
    }
    return 0;
}

/* Adds a record where `probe` came to its end. The index must not have changed in between. */
static inline void hash_insert(HashIndex *index, HashProbe *probe, uint32_t id) {
    if (2 * index->count >= index->capacity) {
        hash_reserve(index, index->count + 1);
        *probe = hash_probe(index, probe->hash);
        while (hash_next(probe))
            continue;
    }
    index->slots[probe->at] = (HashSlot){probe->hash, id};
    index->count++;
}

/* A map from 64-bit keys to 32-bit values, in which an absent key reads as 0. A zeroed map is
 * empty. The entries are in the order of insertion. */
typedef struct {
    uint64_t key;
    uint32_t value;
} MapEntry;

typedef struct {
    HashIndex index;
    VECTOR(MapEntry) entries;
} Map;

uint32_t map_get(const Map *map, uint64_t key);
/* The value of `key`, added as 0 if absent. The pointer holds until the next addition. */
uint32_t *map_at(Map *map, uint64_t key);
/* Leaves the map empty and usable. */
void map_free(Map *map);

/* A key for a Map from two numbers. */
static inline uint64_t pair_key(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

#endif

/* Matches the blocks and instructions of one function with those of another. It compares what they
 * do and ignores their names, so functions of equal structure are paired one to one. */
#ifndef IR_COMPARE_PAIRING_H
#define IR_COMPARE_PAIRING_H

#include "ir/module.h"
#include "ir/support/vector.h"

enum { HASH_COUNT = 6, HASH_EXACT = 0, HASH_CLOSE = 1 };

/* Each hash covers one aspect of an item. HASH_EXACT covers the most. HASH_CLOSE tells an item from
 * its neighbors even when the code around it changes. */
typedef struct {
    uint32_t index;
    uint32_t hashes[HASH_COUNT];
} AlignItem;

typedef VECTOR(AlignItem) AlignItems;

/* Aligns two sequences in order. The score of a pair is the sum of the weights of its equal hashes,
 * and must not be 0. For each pair, sets `partners` at the index of the item in `a` to the index of
 * that in `b`. */
void items_align(const AlignItems *a, const AlignItems *b, const uint8_t weights[HASH_COUNT],
                 uint32_t *partners);

/* By an index in the first module: the index in the second, or 0. Partners never cross. */
typedef struct {
    uint32_t *arguments, *blocks, *insts;
    /* For an instruction without a partner: the one that it evidently became by moving. */
    uint32_t *moved;
    bool skips_records;
} Pairing;

Pairing pairing_start(const Module *first, bool skips_records);
void pairing_add(Pairing *pairing, const Module *a, const Global *in_a, const Module *b,
                 const Global *in_b);
void pairing_free(Pairing *pairing);

static inline bool pairing_covers(const Pairing *pairing, const Inst *inst) {
    return !pairing->skips_records || !opcode_is_record(inst->opcode);
}

#endif

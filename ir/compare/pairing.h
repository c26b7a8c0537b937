/* Finds which blocks and instructions of one function are those of another. It judges by what they
 * do, never by their names, so functions of equal structure are paired one to one. */
#ifndef IR_COMPARE_PAIRING_H
#define IR_COMPARE_PAIRING_H

#include "ir/module.h"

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

/* Exception-handling pads, and the instructions that unwind to them. */
#ifndef VERIFY_BODY_PADS_H
#define VERIFY_BODY_PADS_H

#include "verify/body/body.h"

/* These three take NULL. */
static inline bool is_funclet(const Inst *inst) {
    return inst && (inst->opcode == OP_CATCHPAD || inst->opcode == OP_CLEANUPPAD);
}

static inline bool is_nested_pad(const Inst *inst) {
    return is_funclet(inst) || (inst && inst->opcode == OP_CATCHSWITCH);
}

static inline bool is_pad(const Inst *inst) {
    return is_nested_pad(inst) || (inst && inst->opcode == OP_LANDINGPAD);
}

/* Whether its first operand is a pad that it lies in or returns from. */
static inline bool names_pad(const Inst *inst) {
    return is_nested_pad(inst) || inst->opcode == OP_CATCHRET || inst->opcode == OP_CLEANUPRET;
}

/* That operand; NULL for `none`. */
static inline const Inst *parent_of(const Module *m, const Inst *inst) {
    return value_inst(m, inst_operand(m, inst, 0));
}

static inline bool can_unwind(const Inst *inst) {
    return inst->opcode == OP_INVOKE || inst->opcode == OP_CATCHSWITCH ||
           inst->opcode == OP_CLEANUPRET;
}

/* For each block of the function in hand, its first instruction after the phis. */
typedef struct {
    const Verifier *v;
    const Inst **by_block;
} Heads;

static inline const Inst *head_of(Heads heads, Value block) {
    return heads.by_block[body_block_index(heads.v, block)];
}

/* NULL if it unwinds to the caller, or not at all. */
static inline const Inst *unwind_target(Heads heads, const Inst *inst) {
    if (inst->opcode != OP_INVOKE && !(inst->flags & FLAG_UNWINDS))
        return NULL;
    return head_of(heads, inst_operand(heads.v->m, inst, inst->operands.count - 1));
}

/* Whether it calls an intrinsic that becomes a call of the Objective-C runtime. */
bool inst_calls_objc_runtime(const Module *m, const Inst *inst);

/* The further rules for a function that has a catchpad, cleanuppad or catchswitch. */
void check_funclet_nesting(Verifier *v, Heads heads);
void check_funclet_contents(Verifier *v, Heads heads);

#endif

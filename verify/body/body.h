/* The rules for a body, as body.c and instructions.c start them. */
#ifndef VERIFY_BODY_BODY_H
#define VERIFY_BODY_BODY_H

#include "verify/checks.h"

/* Once for v->function. All but the first need v->flow. */
void check_swifterror_uses(Verifier *v);
void check_exception_handling(Verifier *v);
void check_convergence(Verifier *v);

/* In v->block. These need v->flow too. */
void check_phis(Verifier *v);
void check_dominance(Verifier *v, const Inst *user, uint32_t operand); /* that is an instruction */

/* For a whole instruction in v->block. */
void check_instruction(Verifier *v, const Inst *inst);
void check_alloca(Verifier *v, const Inst *inst);
void check_access(Verifier *v, const Inst *inst); /* a load or store */
void check_getelementptr(Verifier *v, const Inst *inst);
void check_atomic(Verifier *v, const Inst *inst);

/* The operand that is the address of a load, store, cmpxchg or atomicrmw. */
static inline uint32_t access_address(const Inst *access) {
    return access->opcode == OP_STORE ? 1 : 0;
}

/* The unwind block is the last operand, and this comes before it. */
static inline Value invoke_normal_block(const Module *m, const Inst *invoke) {
    return inst_operand(m, invoke, invoke->operands.count - 2);
}

#endif

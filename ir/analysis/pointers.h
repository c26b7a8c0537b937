/* What the text alone says about pointers: which object one leads back to, and which of an
 * instruction's operands it reads or writes through. These are safe on a module with errors. */
#ifndef IR_ANALYSIS_POINTERS_H
#define IR_ANALYSIS_POINTERS_H

#include "ir/module.h"

/* The operands of a call of memcpy, memmove or memset. The callee is operand 0. */
enum { TRANSFER_DESTINATION = 1, TRANSFER_SOURCE, TRANSFER_LENGTH, TRANSFER_VOLATILE };

typedef enum { TRANSFER_NONE, TRANSFER_COPY, TRANSFER_MOVE, TRANSFER_FILL } Transfer;

Transfer intrinsic_transfer(uint32_t row);
/* Whether the intrinsic's result points where its first argument does. */
bool intrinsic_keeps_object(uint32_t row);

/* Whether the operand is one of the values that a phi or select chooses from. */
static inline bool operand_is_choice(const Inst *inst, uint32_t operand) {
    if (inst->opcode == OP_PHI)
        return operand % 2 == 0;
    return inst->opcode == OP_SELECT && operand > 0;
}

/* Whether the instruction's result may point into the same object as this operand. */
bool operand_leads_to_object(const Module *m, const Inst *inst, uint32_t operand);
/* Through constant getelementptrs and casts. */
Value pointer_strip_constant(const Module *m, Value pointer);
/* The alloca or variable that every way back from the pointer ends at, or none. It gives up after
 * a fixed number of steps, so that asking for each access stays linear. */
Value pointer_sole_object(const Module *m, Value pointer);

/* What a load, store or atomic does to memory. */
typedef struct {
    uint8_t access;   /* ACCESS_READ or ACCESS_WRITE; ACCESS_NONE for any other instruction */
    uint32_t address; /* the operand */
    TypeId type;
} Access;

/* A cmpxchg counts as a read, since one that fails writes nothing. */
Access inst_access(const Module *m, const Inst *inst);
/* Whether !invariant.load or an immutable !tbaa tag says that the memory never changes. */
bool inst_accesses_fixed_memory(const Module *m, const Inst *inst);

/* Older releases have a string attribute for it. */
bool function_allows_null(const Module *m, const Global *function);

/* These see a module with typed pointers as it would be with opaque ones. */

/* Whether it is a pointer into address space 0. */
static inline bool type_is_plain_pointer(const Module *m, TypeId type) {
    return type_is_pointer(m, type) && !type_get(m, type)->count;
}

/* Whether the types are the same but for their pointee types, however deep those lie. */
bool types_agree_without_pointees(const Module *m, TypeId a, TypeId b);
/* The value without the bitcasts that only change its pointee type. */
Value value_uncast(const Module *m, Value value);

static inline const Global *call_target(const Module *m, const Inst *call) {
    return value_function(m, value_uncast(m, inst_operand(m, call, 0)));
}

#endif

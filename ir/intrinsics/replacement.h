/* Removed intrinsics that one other intrinsic or one instruction replaces. The parser upgrades
 * their calls, and conversion does that or the reverse. */
#ifndef IR_INTRINSICS_REPLACEMENT_H
#define IR_INTRINSICS_REPLACEMENT_H

#include "ir/intrinsics/intrinsic.h"

typedef enum {
    REPLACEMENT_RENAMED,    /* only the callee changes */
    REPLACEMENT_REBUILT,    /* LLVM builds a new call, without the old one's name and attributes */
    REPLACEMENT_SELECTED,   /* the same, and a constant argument says what the name said */
    REPLACEMENT_UNMASKED,   /* the mask and the vector length go */
    REPLACEMENT_INSTRUCTION /* the same, and the call becomes an instruction */
} ReplacementKind;

typedef struct {
    Releases releases; /* those that have replaced it */
    ReplacementKind kind;
    uint32_t old;
    uint32_t new;         /* an intrinsic, or for REPLACEMENT_INSTRUCTION an opcode */
    uint8_t index, value; /* of the constant of REPLACEMENT_SELECTED */
} Replacement;

/* All rows, in the order of replacement.def. */
const Replacement *replacement_rows(size_t *count);
/* These return NULL if the release has not replaced it. */
const Replacement *replacement_of(IntrinsicId old, unsigned release);
const Replacement *replacement_find(const Module *m, Text name, TypeId function_type,
                                    unsigned release);

/* Whether an argument of the old call is one of the new call or instruction. */
bool replacement_keeps(const Module *m, const Replacement *row, TypeId old_type, uint32_t argument);
Value replacement_constant(Module *m, const Replacement *row);
/* The instruction for a call, with its fast-math flags and its debug location. Returns false if the
 * call's predicate is not one of the instruction's. */
bool replacement_instruction(const Module *m, const Replacement *row, const Inst *call, Inst *inst);

/* Where an intrinsic that has gained parameters has the one that it gained `nth`, counted from 0,
 * if it had `old_count`. Zero there means what the old form did. */
uint32_t added_parameter_index(IntrinsicId intrinsic, uint32_t old_count, uint32_t nth);
/* The word of the signature for a parameter; empty past the last. */
Text intrinsic_parameter_type(IntrinsicId intrinsic, unsigned release, uint32_t parameter);

#endif

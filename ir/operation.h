/* The typing rules that an instruction shares with the constant expression of the same opcode. */
#ifndef IR_OPERATION_H
#define IR_OPERATION_H

#include "ir/diagnostics/diagnostic.h"
#include "ir/language/opcode.h"

typedef struct {
    Opcode opcode;
    const Value *operands;
    const Loc *locs; /* of each operand */
    uint32_t count;
    TypeId result;       /* read for casts only */
    TypeId element_type; /* read for getelementptr only */
    Loc loc;             /* of the opcode */
} TypedOperation;

/* Reports the first fault in the operand types of a UNARY, BINARY, CAST, COMPARE or LIST opcode,
 * and returns whether there is none. */
bool operation_check(const Module *m, const TypedOperation *operation, Diagnostics *diagnostics);

bool types_can_bitcast(const Module *m, TypeId from, TypeId to);

#endif

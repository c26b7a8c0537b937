/* A precondition is what an instruction needs of a value if its behaviour is to be defined.
 *
 * A call also has the preconditions of the instructions that its callee surely runs, with the
 * arguments in place of the parameters. So a rule that checks preconditions also finds faults in
 * callees. */
#ifndef IR_ANALYSIS_ABSINT_PRECONDITION_H
#define IR_ANALYSIS_ABSINT_PRECONDITION_H

#include "ir/analysis/absint/abstract_value.h"

typedef enum {
    PRE_ACCESS,   /* it points to `size` bytes that admit `access` and have `align` */
    PRE_CALLABLE, /* it can be called */
    PRE_STRING,   /* it points to bytes with a zero among them */
    PRE_FREEABLE, /* it can be freed */
    PRE_NONNULL,  /* it is passed on as nonnull and noundef*/
    PRE_DISJOINT, /* `size` bytes at it do not partly overlap those at the parameter `other` */
    PRE_DIVISOR,  /* it is not zero */
    PRE_SHIFT,    /* it is below the width, `size` */
    PRE_LANE,     /* it is below the number of lanes, `size` */
    PRE_DEFINED,  /* its value matters */
    PRE_CONTENTS, /* the value of the `size` bytes that it points to matters */
    PRE_CAPTURED, /* it is left in the global `other`, and so must be free to escape */
    /* It has no value: memory attributes allow a write to the state of the C library. */
    PRE_CHANGES_STATE,
} PreconditionKind;

/* Whether something happens once a function has been called. */
typedef enum {
    MAY_EXECUTE,
    EXECUTES_IF_RETURNS,
    MUST_EXECUTE,
} Execution;

enum {
    PRE_ALLOWS_NULL = 1 << 0, /* it is volatile, or null is an address where it is made */
    /* No memory attribute forbids it: it is the copy of a byval argument, or an unused load. */
    PRE_UNOBSERVED = 1 << 1,
    /* Only the memory-effect rules check it. Either the callee knew the value and has been checked
       itself, or each of its branches makes an access of its own. */
    PRE_EFFECT_ONLY = 1 << 2,
    PRE_USES_STREAM = 1 << 3, /* the state that it changes may be argument memory */
    /* Breaking it only makes the current instruction's result poison or undefined. */
    PRE_SPOILS_RESULT = 1 << 7,
};

typedef struct {
    AbstractValue av;
    uint64_t size; /* 0 if it is not known */
    Value origin;  /* the current instruction, or one in a callee */
    Value other;
    uint32_t operand; /* of the current instruction; 0 in a call if it is no argument */
    uint8_t kind, access, flags;
    uint8_t execution; /* an Execution: whether the origin runs if the current one does */
    Align align;
} Precondition;

#endif

/* What an instruction needs of a value if its behaviour is to be defined.
 *
 * A call also makes the demands that its callee is sure to make, with the arguments in place of the
 * parameters. So a rule that judges demands finds a fault in a callee with no code of its own. */
#ifndef IR_ANALYSIS_TRACE_DEMAND_H
#define IR_ANALYSIS_TRACE_DEMAND_H

#include "ir/analysis/trace/fact.h"

typedef enum {
    DEMAND_ACCESS,   /* it points to `size` bytes that admit `access` and have `align` */
    DEMAND_CODE,     /* it can be called */
    DEMAND_STRING,   /* it points to bytes with a zero among them */
    DEMAND_HEAP,     /* it can be freed */
    DEMAND_NONNULL,  /* it is passed on as nonnull and noundef*/
    DEMAND_APART,    /* `size` bytes at it do not partly overlap those at the parameter `other` */
    DEMAND_DIVISOR,  /* it is not zero */
    DEMAND_SHIFT,    /* it is below the width, `size` */
    DEMAND_LANE,     /* it is below the number of lanes, `size` */
    DEMAND_DEFINED,  /* its value matters */
    DEMAND_CONTENTS, /* the value of the `size` bytes that it points to matters */
    DEMAND_KEPT,     /* it is left in the global `other`, and so must be free to escape */
} DemandKind;

/* Whether something happens once a function has been called. */
typedef enum {
    CERTAINTY_MAYBE,
    CERTAINTY_IF_IT_RETURNS,
    CERTAINTY_SURE,
} Certainty;

enum {
    DEMAND_ALLOWS_NULL = 1 << 0, /* it is volatile, or null is an address where it is made */
    /* No memory attribute forbids it: it is the library's access, or an unused load. */
    DEMAND_UNOBSERVED = 1 << 1,
    /* Only memory attributes judge it: the value was known in the callee, which has been judged for
     * it, or each branch of the callee makes an access of its own. */
    DEMAND_EFFECT_ONLY = 1 << 2,
};

typedef struct {
    Fact fact;
    uint64_t size; /* 0 if it is not known */
    Value origin;  /* the instruction that makes it: the one in hand, or one in a callee */
    Value other;
    uint32_t operand; /* of the instruction in hand; for a call, 0 if no argument is involved */
    uint8_t kind, access, flags;
    uint8_t certainty; /* once the instruction in hand runs */
    Align align;
} Demand;

#endif

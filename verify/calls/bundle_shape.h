/* The operands that a bundle takes, as bundles.c and assumptions.c list them. */
#ifndef VERIFY_CALLS_BUNDLE_SHAPE_H
#define VERIFY_CALLS_BUNDLE_SHAPE_H

#include "verify/calls/calls.h"

enum { MOST_BUNDLE_OPERANDS = 3 };

typedef bool OperandTest(const Verifier *v, Value value);

typedef struct {
    const char *tag;
    uint32_t required;                        /* how many operands; any further ones are optional */
    OperandTest *tests[MOST_BUNDLE_OPERANDS]; /* one for each operand */
    const char *wanted;
} BundleShape;

static inline bool is_any_value(const Verifier *v, Value value) {
    (void)v;
    return value.id;
}

/* Returns whether it passes. */
bool check_bundle_shape(Verifier *v, const Inst *call, const Bundle *bundle,
                        const BundleShape *shape);

#endif

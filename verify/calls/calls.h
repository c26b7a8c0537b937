/* The rules for the parts of a whole call, invoke or callbr whose arguments fit its function type.
 */
#ifndef VERIFY_CALLS_CALLS_H
#define VERIFY_CALLS_CALLS_H

#include "verify/checks.h"

void check_against_callee(Verifier *v, const Inst *inst, const Global *callee);
void check_argument_origins(Verifier *v, const Inst *call);
/* Of a call of an intrinsic, which need not be whole. */
void check_literal_arguments(Verifier *v, const Inst *call);
void check_bundles(Verifier *v, const Inst *call);
void check_assumptions(Verifier *v, const Inst *call); /* of llvm.assume with bundles */
void check_inline_asm(Verifier *v, const Inst *call);
void check_musttail(Verifier *v, const Inst *inst);

enum { MOST_BUNDLE_OPERANDS = 3 };

typedef bool OperandTest(Verifier *v, Value value);

typedef struct {
    const char *tag;
    uint32_t required;                        /* how many operands; any further ones are optional */
    OperandTest *tests[MOST_BUNDLE_OPERANDS]; /* one for each operand */
    const char *wanted;
} BundleShape;

static inline bool is_any_value(Verifier *v, Value value) {
    (void)v;
    return value.id;
}

/* Returns whether it passes. */
bool check_bundle_shape(Verifier *v, const Inst *call, const Bundle *bundle,
                        const BundleShape *shape);

#endif

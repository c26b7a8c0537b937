/* What every check is handed, and how it reports. Each thread has its own Verifier. */
#ifndef VERIFY_VERIFIER_H
#define VERIFY_VERIFIER_H

#include "ir/describe.h"
#include "ir/module.h"
#include "ir/flow.h"

typedef struct {
    const Module *m;
    Diagnostics diagnostics;

    /* While a body is checked. */
    const Global *function;
    uint32_t block; /* counted from the function's first */
    bool has_flow;  /* false if the function has BODY_BROKEN */
    Flow flow;
} Verifier;

Diagnostic *report(Verifier *v, Loc loc, Rule rule, const char *format, ...) PRINTF_LIKE(4);
/* At the opcode. */
Diagnostic *report_inst(Verifier *v, const Inst *inst, Rule rule, const char *format, ...)
    PRINTF_LIKE(4);
Diagnostic *report_operand(Verifier *v, const Inst *inst, uint32_t operand, Rule rule,
                           const char *format, ...) PRINTF_LIKE(5);

static inline const char *show_type(Verifier *v, TypeId type) {
    return describe_type(&v->diagnostics, v->m, type);
}

static inline const char *show_value(Verifier *v, Value value) {
    return describe_value(&v->diagnostics, v->m, value);
}

static inline const char *show_global(Verifier *v, const Global *global) {
    return describe_name(&v->diagnostics, v->m, '@', global->name);
}

static inline const char *show_text(Verifier *v, Text text) {
    return diagnostics_fragment(&v->diagnostics, text);
}

#endif

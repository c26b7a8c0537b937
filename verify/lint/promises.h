/* What a function's memory attributes promise, and how a broken promise is reported. The check of
 * one body (accesses.c) and the check across calls (behaviour/effects.c) share this. */
#ifndef VERIFY_LINT_PROMISES_H
#define VERIFY_LINT_PROMISES_H

#include "verify/verifier.h"

/* The promises of v->function. */
typedef struct {
    Verifier *v;
    Effects effects;
    Map compared; /* the globals that it compares with a pointer */
} Promises;

/* The ACCESS_* that are allowed through a root, which is what a pointer leads back to. */
typedef struct {
    uint8_t by_parameter, by_effects;
} Permission;

bool function_promises_anything(const Module *m, const Global *function);
Promises promises_start(Verifier *v);
void promises_free(Promises *promises);

/* Everything is allowed through a root that is neither a parameter nor a plain variable. */
Permission promises_permission(const Promises *promises, Value root);
/* What `readonly` or `readnone` among a parameter's attributes leaves. */
unsigned parameter_permission(const Module *m, AttrSetId attrs);
/* What memory(...) leaves at a parameter, and at a global. */
unsigned argmem_permission(Effects effects);
unsigned global_permission(const Module *m, Effects effects, const Global *global);

/* Where the memory(...) or keyword of a function or call is written, perhaps in a group; else
 * `otherwise`. */
Loc effects_loc(const Module *m, AttrListId attrs, Loc otherwise);
/* "readnone" or "readonly", whichever the parameter has. */
const char *parameter_promise(const Module *m, AttrSetId attrs);

/* Reports an access by the instruction itself, under one of the mem-body-* and mem-param-* rules.
 */
void report_broken_promise(const Promises *promises, const Inst *inst, uint32_t operand,
                           unsigned access, Value root, bool is_by_parameter);

static inline const char *access_verb(unsigned access) {
    return access & ACCESS_WRITE ? "writes" : "reads";
}

#endif

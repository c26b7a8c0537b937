/* What a function's memory attributes promise, and how a broken promise is reported. The check of
 * one body (accesses.c) and the check across calls (ub/effects.c) share this. */
#ifndef VERIFY_LINT_DECLARED_EFFECTS_H
#define VERIFY_LINT_DECLARED_EFFECTS_H

#include "verify/verifier.h"

/* The promises of v->function. */
typedef struct {
    Verifier *v;
    Effects effects;
    Map compared; /* the globals that it compares with a pointer */
} DeclaredEffects;

/* The ACCESS_* that are allowed through a root, which is what a pointer leads back to. */
typedef struct {
    uint8_t by_parameter, by_effects;
} AllowedAccess;

bool function_restricts_memory(const Module *m, const Global *function);
DeclaredEffects declared_effects_start(Verifier *v);
void declared_effects_free(DeclaredEffects *declared);

/* Everything is allowed through a root that is neither a parameter nor a plain variable. */
AllowedAccess declared_effects_allow(const DeclaredEffects *declared, Value root);
/* What `readonly` or `readnone` among a parameter's attributes leaves. */
unsigned parameter_allows(const Module *m, AttrSetId attrs);
/* What memory(...) leaves at a parameter, and at a global. */
unsigned argmem_allows(Effects effects);
unsigned global_allows(const Module *m, Effects effects, const Global *global);

/* Where the memory(...) or keyword of a function or call is written, perhaps in a group; else
 * `otherwise`. */
Loc effects_loc(const Module *m, AttrListId attrs, Loc otherwise);
/* "readnone" or "readonly", whichever the parameter has. */
const char *parameter_access_attr(const Module *m, AttrSetId attrs);

/* Reports an access by the instruction itself, under one of the mem-body-* and mem-param-* rules.
 */
void report_forbidden_access(const DeclaredEffects *declared, const Inst *inst, uint32_t operand,
                             unsigned access, Value root, bool is_by_parameter);

static inline Rule forbidden_access_rule(unsigned access, bool is_by_parameter) {
    if (is_by_parameter)
        return access == ACCESS_WRITE ? RULE_MEM_PARAM_WRITE : RULE_MEM_PARAM_READ;
    return access == ACCESS_WRITE ? RULE_MEM_BODY_WRITE : RULE_MEM_BODY_READ;
}

static inline const char *access_verb(unsigned access) {
    return access & ACCESS_WRITE ? "writes" : "reads";
}

#endif

/* The subjects of the verifier, as verify.c calls them. */
#ifndef VERIFY_CHECKS_H
#define VERIFY_CHECKS_H

#include "verify/verifier.h"

/* Once for the module. These may run beside each other and beside the bodies. */
void check_module_metadata(Verifier *v); /* nodes, named metadata, flags, globals' attachments */
void check_intrinsic_declarations(Verifier *v);
void check_summary(Verifier *v);
void check_probe_module(Verifier *v);
void check_provenance_module(Verifier *v);
void check_effects_module(Verifier *v);

/* Once for each body, v->function. They must pass over what inst_is_whole refuses. */
void check_body_metadata(Verifier *v); /* attachments, locations, debug records */
void check_exception_handling(Verifier *v);
void check_convergence(Verifier *v);
void check_probe_body(Verifier *v);
void check_provenance_body(Verifier *v);
void check_effects_body(Verifier *v);

/* For a whole call, invoke or callbr whose arguments fit its function type. */
void check_bundles(Verifier *v, const Inst *call);        /* if it has any */
void check_intrinsic_call(Verifier *v, const Inst *call); /* if the callee has a reserved name */

/* Whether neither the instruction nor any of its operands had an error. */
static inline bool inst_is_whole(const Module *m, const Inst *inst) {
    FOR_SPAN (i, inst->operands)
        if (value_is_broken(m, m->operands.items[i]))
            return false;
    return inst->opcode != OP_BROKEN;
}

#endif

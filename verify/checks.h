/* The subjects of the verifier, as they call each other. */
#ifndef VERIFY_CHECKS_H
#define VERIFY_CHECKS_H

#include "verify/verifier.h"

/* Once for the module. These may run beside each other and beside the bodies. */
void check_aliases(Verifier *v);
void check_comdats(Verifier *v);
void check_intrinsic_declarations(Verifier *v);
void check_linked_intrinsics(Verifier *v);
void check_named_metadata(Verifier *v);
void check_module_flags(Verifier *v);
void check_debug_module(Verifier *v);
void check_use_lists(Verifier *v);
void check_summary(Verifier *v);
void check_probes(Verifier *v);
void check_provenance(Verifier *v);
void check_written_effects(Verifier *v);

/* Sets Verifier.saw_suspect_node if one of the nodes would be an error where it is used. */
void screen_nodes(Verifier *v, Span nodes);
/* Reports those that are used. */
void check_used_nodes(Verifier *v);

/* Once for each global. */
void check_global(Verifier *v, const Global *global);
void check_function(Verifier *v, const Global *function);
void check_global_attachments(Verifier *v, const Global *global);
void check_declared_effects(Verifier *v, const Global *function);
/* For a constant or global that stands at `loc`, and has a survey_culprit. */
void check_restricted_use(Verifier *v, Value value, Loc loc);

/* Once for each body, v->function. They must pass over what inst_is_whole refuses. */
void check_body(Verifier *v, const Global *function);
void check_debug_body(Verifier *v);
void check_swifterror_uses(Verifier *v);
/* These need v->flow. */
void check_phis(Verifier *v); /* of v->block */
void check_exception_handling(Verifier *v);
void check_convergence(Verifier *v);
void check_body_effects(Verifier *v);

/* For a whole instruction in v->block. */
void check_instruction(Verifier *v, const Inst *inst);
void check_atomic(Verifier *v, const Inst *inst);
void check_provenance_operand(Verifier *v, const Inst *access, uint32_t address);
void check_attachments(Verifier *v, const Inst *inst);
void check_call(Verifier *v, const Inst *inst);

/* For a call, invoke or callbr whose arguments fit its function type. */
void check_bundles(Verifier *v, const Inst *call);
void check_inline_asm(Verifier *v, const Inst *call);
void check_musttail(Verifier *v, const Inst *inst);
void check_intrinsic_call(Verifier *v, const Inst *call); /* if the callee has a reserved name */
/* Reports a call whose type differs from that of the intrinsic that it calls. */
void report_intrinsic_call_type(Verifier *v, const Inst *call);

/* Whether the type is floating-point, or a vector, array or uniform literal struct of that. */
bool type_holds_floats(const Module *m, TypeId type);
/* Whether the linker may put another definition in its place. */
bool global_is_interposable(const Module *m, const Global *global);

/* Whether neither the instruction nor any of its operands had an error. */
static inline bool inst_is_whole(const Verifier *v, const Inst *inst) {
    if (v->survey->is_whole)
        return true;
    FOR_SPAN (i, inst->operands)
        if (value_is_broken(v->m, v->m->operands.items[i]))
            return false;
    return inst->opcode != OP_BROKEN;
}

/* Whether it is a whole call of a known intrinsic, with the arguments that its signature asks for.
 */
bool inst_fits_intrinsic(const Verifier *v, const Inst *inst);

/* The next instruction of the function in hand that is no debug record, or NULL. */
const Inst *inst_next(const Verifier *v, const Inst *inst);

#endif

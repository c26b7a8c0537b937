/* The subjects of the verifier, as they call each other. */
#ifndef VERIFY_CHECKS_H
#define VERIFY_CHECKS_H

#include "verify/verifier.h"

enum {
    CALLEE_OPERAND = 0,
    PHI_ENTRY_SIZE = 2, /* a value and its block */
};

/* Once for the module. These may run beside each other and beside the bodies. */
void check_aliases(Verifier *v);
void check_comdats(Verifier *v);
void check_intrinsic_declarations(Verifier *v);
void check_linked_intrinsics(Verifier *v);
void check_named_metadata(Verifier *v);
void check_module_flags(Verifier *v);
void check_debug_module(Verifier *v);
void check_use_lists(Verifier *v);
void check_constants_in_nodes(Verifier *v);
void check_summary(Verifier *v);
void check_probes(Verifier *v);
void check_provenance(Verifier *v);
void check_written_effects(Verifier *v);

/* Sets Verifier.saw_suspect_node if one of the nodes would be an error where it is used. */
void screen_nodes(Verifier *v, Span nodes);
/* Reports those that are used. */
void check_used_nodes(Verifier *v);
/* Does for Verifier.first_newer_node what that would do, if no node is suspect. */
void check_newer_node(Verifier *v, const Node *node, const Diagnostics *earlier);
/* Either may be NULL. */
const Node *earlier_node(const Node *a, const Node *b);

/* Once for each global. */
void check_global(Verifier *v, const Global *global);
void check_function(Verifier *v, const Global *function);
void check_special_array(Verifier *v, const Global *list);
void check_global_attachments(Verifier *v, const Global *global);
void check_declared_effects(Verifier *v, const Global *function);
/* For a constant or global that stands at `place`, and has a survey_culprit. */
void check_restricted_use(Verifier *v, Value value, Place place);

/* Once for each body, v->function. They must pass over what inst_is_whole refuses. */
void check_body(Verifier *v, const Global *function);
void check_debug_body(Verifier *v);
void check_body_effects(Verifier *v); /* needs v->flow */

/* For a whole instruction in v->block. */
void check_provenance_operand(Verifier *v, const Inst *access, uint32_t address);
void check_attachments(Verifier *v, const Inst *inst);
void check_call(Verifier *v, const Inst *inst);

/* For a call of a function with a reserved name, whose arguments fit its function type. */
void check_intrinsic_call(Verifier *v, const Inst *call);
/* Reports a call whose type differs from that of the intrinsic that it calls. */
void report_intrinsic_call_type(Verifier *v, const Inst *call);

/* Whether the type is floating-point, or a vector, array or uniform literal struct of that. */
bool type_holds_floats(const Module *m, TypeId type);
/* Whether the linker may put another definition in its place. */
bool global_is_interposable(const Module *m, const Global *global);

/* Whether it is an array or vector of common numbers, which LLVM holds as bytes with no operands.
 */
bool constant_is_plain_data(const Module *m, Value value);
/* Whether it is a swifterror alloca or parameter of the function in hand. */
bool value_is_swifterror(const Verifier *v, Value value);
bool value_is_convergence_token(const Module *m, Value value);

static inline bool is_power_of_two(uint64_t number) {
    return number && !(number & (number - 1));
}

bool inst_has_broken_part(const Module *m, const Inst *inst);

/* Whether neither the instruction nor any of its operands had an error, or is unknown in a
 * fragment. */
static inline bool inst_is_whole(const Verifier *v, const Inst *inst) {
    return v->survey->is_whole || !inst_has_broken_part(v->m, inst);
}

/* Whether it is a whole call of a known intrinsic, with the arguments of its signature. */
bool inst_fits_intrinsic(const Verifier *v, const Inst *inst);

/* The next instruction of the function in hand that is no debug record, or NULL. */
const Inst *inst_next(const Verifier *v, const Inst *inst);

#endif

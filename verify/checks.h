/* The subjects of the verifier, as they call each other. */
#ifndef VERIFY_CHECKS_H
#define VERIFY_CHECKS_H

#include "verify/verifier.h"

enum {
    CALLEE_OPERAND = 0,
    AMDGPU_PRIVATE_SPACE = 5,
    AMDGPU_REGISTER_SPACE = 13,
};

/* Once for the module. These may run beside each other and beside the bodies. */
void check_aliases(Verifier *v);
void check_comdats(Verifier *v);
void check_intrinsic_declarations(Verifier *v);
void check_oracle_functions(Verifier *v);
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

/* Once for each global. */
void check_global(Verifier *v, const Global *global);
void check_function(Verifier *v, const Global *function);
void check_special_array(Verifier *v, const Global *list);
void check_global_attachments(Verifier *v, const Global *global);
void check_declared_effects(Verifier *v, const Global *function);
/* For a constant or global at `place` that has a restricted_operand. */
void check_restricted_use(Verifier *v, Value value, SourceRange place, bool is_in_body);

/* Once for each body, v->function. They must pass over what inst_is_whole refuses. */
void check_body(Verifier *v, const Global *function);
void check_debug_body(Verifier *v);
void check_body_effects(Verifier *v); /* needs v->cfg */

/* For a whole instruction in v->block. */
void check_provenance_operand(Verifier *v, const Inst *access, uint32_t address);
void check_attachments(Verifier *v, const Inst *inst);
/* Of an intrinsic's call that is not whole, this checks only the signature and the literals. */
void check_call(Verifier *v, const Inst *inst);

/* For a call of a function with a reserved name, whose arguments fit its function type. */
void check_intrinsic_call(Verifier *v, const Inst *call);
/* Reports a call whose type differs from that of the intrinsic that it calls. */
void report_intrinsic_call_type(Verifier *v, const Inst *call);

/* Whether the type is floating-point, or a vector, array or uniform literal struct of that. */
bool type_holds_floats(const Module *m, TypeId type);

/* Whether it is an array or vector of common numbers, which LLVM holds as bytes with no operands.
 */
bool constant_is_plain_data(const Module *m, Value value);
/* Whether it is a swifterror alloca or parameter of the function in hand. */
bool value_is_swifterror(const Verifier *v, Value value);
bool value_is_convergence_token(const Module *m, Value value);

/* A release has no rules for a convention that it knows only as a number. */
static inline bool convention_is_known(Verifier *v, uint32_t convention) {
    const Word *word = word_of_value(WORDS_CC, convention);
    return word && release_is_among(v, word->releases);
}

static inline bool is_power_of_two(uint64_t number) {
    return number && !(number & (number - 1));
}

bool inst_has_broken_part(const Module *m, const Inst *inst);

/* Whether neither the instruction nor any of its operands had an error, or is unknown in a
 * fragment. */
static inline bool inst_is_whole(const Verifier *v, const Inst *inst) {
    return v->module_info->is_whole || !inst_has_broken_part(v->m, inst);
}

/* Whether it is a whole call of a known intrinsic, with the arguments of its signature. */
bool inst_fits_intrinsic(const Verifier *v, const Inst *inst);

/* The next instruction of the function in hand that is no debug record, or NULL. */
const Inst *inst_next(const Verifier *v, const Inst *inst);

/* The rules of -Wall that find IR which loads and is still wrong. See docs/valid-but-wrong.md. */
bool has_ub_rule(const RuleSet *opted);

/* Call it after every other check. It returns at once if none of its rules is in `opted`, or if
 * `diagnostics` holds an error: the analyses rely on a module that verifies. */
void check_ub(const Module *m, const ModuleInfo *module_info, const RuleSet *opted,
              unsigned threads, Diagnostics *diagnostics);

#endif

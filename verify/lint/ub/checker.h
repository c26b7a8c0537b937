/* What the rules of ub_rules.def are handed, and how they report. */
#ifndef VERIFY_LINT_UB_CHECKER_H
#define VERIFY_LINT_UB_CHECKER_H

#include "ir/analysis/absint/absint.h"
#include "ir/analysis/parameters.h"
#include "verify/lint/declared_effects.h"

#include <inttypes.h>

/* A phi with more edges than this is not searched for one that is at fault. */
enum { MOST_EDGES = 16 };

/* An `inbounds` getelementptr that lies outside its object. */
typedef struct {
    SourceRange at;
    AbstractValue result;
    const Inst *use; /* at which it matters */
} OutOfBoundsGep;

/* The storage of access_pairs.c. */
typedef struct {
    VECTOR(Span) of_block; /* in FunctionAnalysis.events */
    /* Each object's reads and its writes, as lists of their numbers from the latest back. */
    IndexVector previous, latest_of_inst;
    Map latest_of_other;
    Map scope_domains; /* see aliasing.c */
    bool has_dominators;
    bool has_invariant_read; /* among the events so far */
    uint64_t work;
} AccessPairs;

/* Each thread has its own. */
typedef struct {
    Verifier *v;
    const Module *m;
    FunctionAnalysis fa;
    /* The current instruction, or NULL, and whether the current fault only makes its result poison.
     */
    const Inst *inst;
    bool only_spoils_result;
    bool declares_effects;
    DeclaredEffects declared; /* if it has */
    Map reported; /* the operands and instructions of this function that have a diagnostic */
    Map overrun;  /* the addresses in it that ub-out-of-bounds has reported */
    VECTOR(OutOfBoundsGep) bad_geps;
    AccessPairs pairs;
    const Map
        *forbidden_accesses; /* the operands that the check of one body has reported, by Loc */
    bool has_alloca_in_loop, has_checked_coroutine;
    bool has_bad_constant_gep;
    Map used_whole;        /* see prototypes.c */
    const Map *prototypes; /* from find_library_prototypes */
} UbChecker;

/* Whether the rule is on, and the current instruction is not excused. It is excused if a guard may
 * keep it from running, or if it only makes poison that need not matter. */
bool ub_should_report(UbChecker *ub, Rule rule);

/* These return NULL, which the diagnostic_* functions ignore, unless ub_should_report holds. */
Diagnostic *ub_report(UbChecker *ub, SourceRange at, Rule rule, const char *format, ...)
    PRINTF_LIKE(4);
/* Also if the operand has a diagnostic already: one mistake often breaks several rules. */
Diagnostic *ub_report_operand(UbChecker *ub, const Inst *inst, uint32_t operand, Rule rule,
                              const char *format, ...) PRINTF_LIKE(5);

/* The subject of a message: "this store", or the name of the callee. */
const char *show_accessor(UbChecker *ub, const Inst *inst);
/* "null", "poison", "7" and the like. */
const char *show_literal(UbChecker *ub, AbstractValue av);

/* Each of these adds a note, and returns `diagnostic`. */

/* At the definition of an alloca, parameter, global or allocation. */
Diagnostic *note_object(UbChecker *ub, Diagnostic *diagnostic, Value object);
/* At the instruction of a callee that the precondition comes from, if it comes from one. */
Diagnostic *note_origin(UbChecker *ub, Diagnostic *diagnostic, const Inst *inst,
                        const Precondition *pre);
/* At the store or instruction that gives an operand its literal value, unless it is written there.
 */
Diagnostic *note_source(UbChecker *ub, Diagnostic *diagnostic, const Inst *inst, uint32_t operand,
                        AbstractValue av);
/* At an attribute of a function, which may be in a group. */
Diagnostic *note_attribute(UbChecker *ub, Diagnostic *diagnostic, const Global *function,
                           AttrKind kind);

/* Whether every alternative of an abstract value passes a test. */
typedef bool ValueTest(UbChecker *ub, AbstractValue av, const void *context);

static inline bool all_alternatives(UbChecker *ub, AbstractValue av, ValueTest *test,
                                    const void *context) {
    if (av.kind != AV_CHOICE)
        return test(ub, av, context);
    Alternatives choices = absint_alternatives(&ub->fa, av);
    for (uint32_t i = 0; i < choices.count; i++)
        if (!test(ub, choices.items[i], context))
            return false;
    return true;
}

static inline bool is_in_frame(UbChecker *ub, AbstractValue pointer, const void *context) {
    (void)context;
    return absint_is_in_frame(&ub->fa, pointer);
}

/* The one that a message speaks of. */
static inline AbstractValue first_alternative(const UbChecker *ub, AbstractValue av) {
    return absint_alternatives(&ub->fa, av).items[0];
}

/* A callee is written without its type. */
static inline SourceRange operand_range(const Module *m, const Inst *inst, uint32_t operand) {
    Loc loc = inst_operand_loc(m, inst, operand);
    return opcode_is_call(inst->opcode) && !operand ? range_token(loc) : range_operand(loc);
}

/* pointers.c */
void check_pointer_access(UbChecker *ub, const Inst *inst, const Precondition *pre);
void check_called_pointer(UbChecker *ub, const Inst *inst, const Precondition *pre);
void check_overlap(UbChecker *ub, const Inst *call);
void check_disjoint(UbChecker *ub, const Inst *call, const Precondition *pre);
/* Whether any constant of the module is an `inbounds` getelementptr that leaves its object. */
bool has_bad_constant_gep(UbChecker *ub);
/* The first two gather UbChecker.bad_geps, and the third reports them once the accesses have been
 * checked. */
void collect_bad_gep(UbChecker *ub, const Inst *gep);
void collect_bad_gep_operands(UbChecker *ub, const Inst *inst);
void report_bad_geps(UbChecker *ub);
/* Whether `size` bytes at the pointer are not all inside its object. */
bool overruns_object(const UbChecker *ub, AbstractValue pointer, uint64_t size);

/* values.c */
void check_arithmetic(UbChecker *ub, const Inst *inst, const Precondition *pre);
void check_signed_division(UbChecker *ub, const Inst *inst);
void check_defined(UbChecker *ub, const Inst *inst, const Precondition *pre);
void check_noundef_load(UbChecker *ub, const Inst *load);
void check_contents(UbChecker *ub, const Inst *inst, const Precondition *pre);

/* arguments.c */
void check_nonnull(UbChecker *ub, const Inst *call, const Precondition *pre);
void check_argument_values(UbChecker *ub, const Inst *call, Callee callee);
void check_result_value(UbChecker *ub, const Inst *ret);

/* calls.c */
void check_abi(UbChecker *ub, const Inst *call, Callee callee);
void check_tail_call_arguments(UbChecker *ub, const Inst *call, Callee callee);

/* exits.c */
void check_function_return(UbChecker *ub, const Inst *ret);
void check_call_exits(UbChecker *ub, const Inst *call, Callee callee);
void check_throw(UbChecker *ub, const Inst *inst);
void check_stack_growth(UbChecker *ub);

/* access_pairs.c. It also adds the function's events to its summary, which may be NULL. */
void check_access_pairs(UbChecker *ub, FunctionSummary *summary);
void access_pairs_free(AccessPairs *pairs);

/* freed.c */
void check_use_after_free(UbChecker *ub, const Inst *inst, const Precondition *pre);
void check_freed_arguments(UbChecker *ub, const Inst *call, Callee callee);

/* argmem.c */
void check_argmem_declarations(UbChecker *ub);
void check_argmem_access(UbChecker *ub, const Inst *inst, const Precondition *pre);

/* effects.c */
bool is_body_effect_rule(Rule rule);
void check_effect(UbChecker *ub, const Inst *inst, const Precondition *pre);
void check_captured(UbChecker *ub, const Inst *inst, const Precondition *pre);
void check_returned_parameter(UbChecker *ub, const Inst *ret);
void check_returned_argument(UbChecker *ub, const Inst *call, Callee callee);

/* library.c */
void check_string(UbChecker *ub, const Inst *inst, const Precondition *pre);
void check_freed(UbChecker *ub, const Inst *inst, const Precondition *pre);
void check_setjmp(UbChecker *ub, const Inst *call);

/* prototypes.c. The map is by Value, and has the declarations with the name of a known function. */
Map find_library_prototypes(const Module *m);
void check_library_prototype(UbChecker *ub, const Inst *call);

/* aggregates.c */
void check_c_aggregates(UbChecker *ub, const Inst *call, const Global *callee);

/* targets.c */
void check_triple(Verifier *v);
void check_layout_against_triple(Verifier *v);
void check_intrinsic_target(UbChecker *ub, const Inst *call, uint32_t intrinsic);
void check_main_result(UbChecker *ub, const Inst *ret);
void check_presplit(UbChecker *ub, const Inst *id);

/* debug_info.c */
void check_debug_pitfalls(Verifier *v);

/* format.c */
void check_format(UbChecker *ub, const Inst *call, const LibraryFunction *library);

#endif

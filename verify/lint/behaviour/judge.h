/* What the rules of valid_but_wrong.def are handed, and how they report. */
#ifndef VERIFY_LINT_BEHAVIOUR_JUDGE_H
#define VERIFY_LINT_BEHAVIOUR_JUDGE_H

#include "ir/analysis/parameters.h"
#include "ir/analysis/trace/trace.h"
#include "verify/lint/promises.h"

#include <inttypes.h>

/* A phi with more edges than this is not searched for one that is at fault. */
enum { MOST_EDGES = 16 };

/* An `inbounds` getelementptr that lies outside its object. */
typedef struct {
    Place at;
    Fact result;
} Stray;

/* Each thread has its own. */
typedef struct {
    Verifier *v;
    const Module *m;
    Trace trace;
    bool has_promises;
    Promises promises; /* if it has */
    Map blamed;        /* the operands and instructions of this function that have a finding */
    Map overrun;       /* the addresses in it that ub-out-of-bounds has reported */
    VECTOR(Stray) strays;
    bool has_alloca_in_loop;
} Judge;

/* These return NULL, which the diagnostic_* functions pass over, if the rule is off. */
Diagnostic *judge_report(Judge *judge, Place at, Rule rule, const char *format, ...) PRINTF_LIKE(4);
/* Also if the operand has a finding already: one mistake often breaks several rules. */
Diagnostic *judge_operand(Judge *judge, const Inst *inst, uint32_t operand, Rule rule,
                          const char *format, ...) PRINTF_LIKE(5);

/* Who makes a demand: "this store", or the name of the callee. */
const char *show_actor(Judge *judge, const Inst *inst);
/* "null", "poison", "7" and the like. */
const char *show_literal(Judge *judge, Fact fact);

/* Each of these adds a note, and returns `finding`. */

/* At the definition of an alloca, parameter, global or allocation. */
Diagnostic *note_object(Judge *judge, Diagnostic *finding, Value object);
/* At the instruction of a callee that makes the demand, if one does. */
Diagnostic *note_origin(Judge *judge, Diagnostic *finding, const Inst *inst, const Demand *demand);
/* At the store or instruction that gives an operand its literal value, unless it is written there.
 */
Diagnostic *note_source(Judge *judge, Diagnostic *finding, const Inst *inst, uint32_t operand,
                        Fact fact);
/* At an attribute of a function, which may stand in a group. */
Diagnostic *note_promise(Judge *judge, Diagnostic *finding, const Global *function, AttrKind kind);

/* Whether every option of a fact passes a test. */
typedef bool FactTest(Judge *judge, Fact fact, const void *context);

static inline bool all_options(Judge *judge, Fact fact, FactTest *test, const void *context) {
    if (fact.kind != FACT_CHOICE)
        return test(judge, fact, context);
    Options options = trace_options(&judge->trace, fact);
    for (uint32_t i = 0; i < options.count; i++)
        if (!test(judge, options.items[i], context))
            return false;
    return true;
}

static inline bool is_in_frame(Judge *judge, Fact pointer, const void *context) {
    (void)context;
    return trace_is_in_frame(&judge->trace, pointer);
}

/* The one that a message speaks of. */
static inline Fact first_option(const Judge *judge, Fact fact) {
    return trace_options(&judge->trace, fact).items[0];
}

/* A callee is written without its type. */
static inline Place operand_place(const Module *m, const Inst *inst, uint32_t operand) {
    Loc loc = inst_operand_loc(m, inst, operand);
    return opcode_is_call(inst->opcode) && !operand ? place_token(loc) : place_operand(loc);
}

/* pointers.c */
void judge_access(Judge *judge, const Inst *inst, const Demand *demand);
void judge_called_pointer(Judge *judge, const Inst *inst, const Demand *demand);
void judge_overlap(Judge *judge, const Inst *call);
void judge_apart(Judge *judge, const Inst *call, const Demand *demand);
/* The first gathers Judge.strays, and the second reports them once the accesses have been judged.
 */
void find_strays(Judge *judge, const Inst *inst);
void report_strays(Judge *judge);
/* Whether `size` bytes at the pointer are not all inside its object. */
bool overruns_object(const Judge *judge, Fact pointer, uint64_t size);

/* values.c */
void judge_arithmetic(Judge *judge, const Inst *inst, const Demand *demand);
void judge_signed_division(Judge *judge, const Inst *inst);
void judge_defined(Judge *judge, const Inst *inst, const Demand *demand);
void judge_noundef_load(Judge *judge, const Inst *load);
void judge_contents(Judge *judge, const Inst *inst, const Demand *demand);

/* arguments.c */
void judge_nonnull(Judge *judge, const Inst *call, const Demand *demand);
void judge_arguments(Judge *judge, const Inst *call, Callee callee);
void judge_result(Judge *judge, const Inst *ret);

/* calls.c */
void judge_abi(Judge *judge, const Inst *call, Callee callee);
void judge_tail_call(Judge *judge, const Inst *call, Callee callee);

/* exits.c */
void judge_return(Judge *judge, const Inst *ret);
void judge_call_exits(Judge *judge, const Inst *call, Callee callee);
void judge_throw(Judge *judge, const Inst *inst);
void judge_stack_growth(Judge *judge);

/* effects.c */
void judge_effect(Judge *judge, const Inst *inst, const Demand *demand);
void judge_kept(Judge *judge, const Inst *inst, const Demand *demand);
void judge_returned_parameter(Judge *judge, const Inst *ret);
void judge_returned_argument(Judge *judge, const Inst *call, Callee callee);

/* library.c */
void judge_string(Judge *judge, const Inst *inst, const Demand *demand);
void judge_freed(Judge *judge, const Inst *inst, const Demand *demand);
void judge_setjmp(Judge *judge, const Inst *call);

/* format.c */
void judge_format(Judge *judge, const Inst *call, const LibraryFunction *library);

#endif

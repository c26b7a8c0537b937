/* Follows one function of a module that verifies: which instructions can run, a fact for each
 * value, and the state of the stack slots before each instruction.
 *
 * Blocks are evaluated in reverse postorder, along the edges that constant conditions leave, and a
 * loop is evaluated again until the state at its head settles. The work has a budget in proportion
 * to the function's size. Past that, one more pass that follows no slot and no loop gives a result
 * that says less and is as true. */
#ifndef IR_ANALYSIS_TRACE_TRACE_H
#define IR_ANALYSIS_TRACE_TRACE_H

#include "ir/analysis/order.h"
#include "ir/analysis/pointers.h"
#include "ir/analysis/trace/fold.h"
#include "ir/analysis/trace/slots.h"

enum {
    STEP_MAY_STOP = 1 << 0,  /* it may throw, exit or never return */
    STEP_MAY_WRITE = 1 << 1, /* memory other than the function's own slots */
    STEP_THROWS = 1 << 2,    /* surely */
    STEP_IS_USED = 1 << 3,   /* by an instruction that can run */
    /* By one that poison would spoil: not merely as an option of a select, or by a freeze. */
    STEP_IS_RELIED_ON = 1 << 4,
    /* It runs once, and before it the function writes nothing but its own slots. */
    STEP_IS_PRISTINE = 1 << 5,
};

/* What is known of an instruction that can run. */
typedef struct {
    Fact fact;
    Memory before;
    uint32_t block;
    uint8_t flags;
    uint8_t certainty; /* that it runs, once the function is called */
} Step;

/* What Visit.way_out holds if it is no single block. */
enum { WAY_NONE = VECTOR_LIMIT, WAY_ANY };

typedef struct {
    Span runs;        /* its instructions that can run, in Module.insts; empty if none can */
    uint32_t way_out; /* the successor that it goes to */
    uint32_t way_in;  /* a predecessor that comes to it, and is earlier in the order */
    Memory in, out;
    uint8_t flags; /* the STEP_MAY_* of its instructions */
    bool is_entered;
    uint32_t mark; /* for searches */
} Visit;

/* A write through a parameter or to a global that not every call makes. */
typedef struct {
    uint32_t block;
    Demand demand;
} BranchWrite;

/* What a call is known to call. */
typedef struct {
    const Global *function; /* or NULL; the call has its type */
    uint32_t intrinsic;
    const LibraryFunction *library; /* or NULL */
    const Summary *summary;         /* or NULL */
} Callee;

typedef struct {
    const Program *program;
    const Module *m;
    const Global *function;
    Flow flow; /* its edges only */
    Order order;
    FactPool pool;
    Slots slots;
    VECTOR(Step) steps;   /* counted from the function's first instruction */
    VECTOR(Visit) visits; /* by block */
    VECTOR(Demand) demands;
    VECTOR(BranchWrite) branch_writes;
    IndexVector scratch;
    uint64_t work, budget;
    uint32_t last_mark;
    Memory memory;     /* while a block is evaluated */
    bool is_coarse;    /* this is the pass that follows no slot and no loop */
    bool needs_coarse; /* something was met that the slots cannot model */
    bool allows_null;  /* null_pointer_is_valid */
    bool is_coroutine; /* that is not yet split: its slots will move to a frame that outlives it */
    bool inspects_addresses; /* it turns a pointer into a number */
} Trace;

/* A zeroed Trace is ready, and its storage is reused. The summaries of all lower levels must have
 * been made. */
void trace_run(Trace *trace, const Program *program, const Global *function);
void trace_free(Trace *trace);

static inline Step *trace_step(const Trace *trace, const Inst *inst) {
    return &trace->steps.items[inst - trace->m->insts.items - trace->function->insts.first];
}

/* Whether an instruction is the function's own, and not a callee's. */
static inline bool trace_owns(const Trace *trace, Value inst) {
    return value_index(inst) - trace->function->insts.first < trace->function->insts.count;
}

static inline Fact trace_fact(const Trace *trace, Value value) {
    if (value_kind(value) == VALUE_INST)
        return trace->steps.items[value_index(value) - trace->function->insts.first].fact;
    return value_kind(value) == VALUE_CONSTANT ? fold_constant(trace->program, value)
                                               : fact_based(value);
}

static inline Fact trace_operand(const Trace *trace, const Inst *inst, uint32_t operand) {
    return trace_fact(trace, inst_operand(trace->m, inst, operand));
}

static inline Options trace_options(const Trace *trace, Fact fact) {
    return fact_options(&trace->pool, fact);
}

/* Whether control can pass along an edge of the function. */
static inline bool trace_edge_runs(const Trace *trace, uint32_t from, uint32_t to) {
    const Visit *visit = &trace->visits.items[from];
    return visit->runs.count && (visit->way_out == WAY_ANY || visit->way_out == to);
}

/* The last instruction that runs in a block that can run. */
static inline const Inst *trace_last(const Trace *trace, uint32_t block) {
    Span runs = trace->visits.items[block].runs;
    return &trace->m->insts.items[runs.first + runs.count - 1];
}

/* The block that a phi's operand comes from. */
static inline uint32_t trace_incoming_block(const Trace *trace, const Inst *phi, uint32_t operand) {
    return flow_target(&trace->flow, trace->m, phi->operands.first + operand + 1);
}

/* calls.c */

Callee trace_callee(const Trace *trace, const Inst *call);
Transfer callee_transfer(Callee callee);
/* A fact of the callee's summary, with the call's arguments in place of its parameters. */
Fact trace_translate(Trace *trace, const Inst *call, const Global *callee, Fact fact);

/* objects.c */

/* Memory whose extent is known. */
typedef struct {
    Value value; /* none if the pointer leads to no object */
    uint64_t size;
    Align align; /* 0 if it is not known */
} Object;

/* An alloca of constant size, a byval parameter, a variable whose definition is final, or the
 * result of malloc or calloc for a constant size. The fact is no choice. */
Object trace_object(const Trace *trace, Fact pointer);
/* Whether it points into an alloca or a byval parameter, which end when the function returns. */
bool trace_is_in_frame(const Trace *trace, Fact pointer);
/* The bytes of a constant array from the pointer on; no bytes at all if they are not known. */
Text trace_constant_bytes(const Trace *trace, Fact pointer);

/* demands.c */

/* Fills Trace.demands with those of an instruction that can run. */
void trace_demands(Trace *trace, const Inst *inst);

/* Of a memcpy, memmove or memset; 0 if it may be that, or is not known. */
uint64_t trace_least_length(const Trace *trace, const Inst *call);

/* paths.c */

/* A `ret` that can follow the instruction with nothing between that may overwrite `holder`; or
 * NULL. It gives up once the budget is spent. */
const Inst *trace_return_keeping(Trace *trace, const Inst *inst, Value holder);
/* Whether a call reaches one of the blocks whose Visit.mark is Trace.last_mark. */
Certainty trace_reaches_marked(Trace *trace);
/* Sets Visit.mark to 1 in the blocks that lie on a cycle of blocks which `is_cut` does not name,
 * and to 0 in the others. */
void trace_mark_cycles(Trace *trace, const bool *is_cut);

/* summary.c */

/* Adds the Trace.demands of an instruction to the summary, as far as every call makes them. */
void summary_add_demands(Summary *summary, Trace *trace, const Inst *inst);
/* Fills in the rest, after which calls use it. */
void summary_finish(Summary *summary, Trace *trace);

#endif

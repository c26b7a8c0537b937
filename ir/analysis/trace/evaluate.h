/* The parts of trace_run, as they call each other. */
#ifndef IR_ANALYSIS_TRACE_EVALUATE_H
#define IR_ANALYSIS_TRACE_EVALUATE_H

#include "ir/analysis/trace/trace.h"

/* For any instruction but a phi or a call. It advances Trace.memory, and returns the result. */
Fact evaluate_instruction(Trace *trace, const Inst *inst, Step *step);
/* Likewise, but it leaves the result in the step. Returns whether the call can return. */
bool evaluate_call(Trace *trace, const Inst *call, Step *step);

/* A write through any pointer, as for slots_write. */
void evaluate_write(Trace *trace, Step *step, Fact pointer, uint64_t size, TypeId type,
                    Fact contents);
/* Lets the slots escape that an instruction's operands point into. */
void release_operands(Trace *trace, const Inst *inst);

static inline void release(Trace *trace, Fact fact) {
    if (fact.kind == FACT_CHOICE || slots_find(&trace->slots, fact))
        trace->memory = slots_release(&trace->slots, trace->memory, fact);
}

/* Joins two facts, and releases them if nothing is known of the result. */
Fact join_or_release(Trace *trace, Fact a, Fact b, JoinMode mode);

/* Sets Step.certainty and STEP_IS_PRISTINE, once the blocks are evaluated. */
void find_certain_steps(Trace *trace);

#endif

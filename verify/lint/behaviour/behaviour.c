/* Traces each function, callees first, and hands what can run to the rules. */
#include "verify/lint/behaviour/behaviour.h"

#include "ir/support/parallel.h"
#include "verify/lint/behaviour/judge.h"

#include <sys/param.h>

enum { FUNCTIONS_PER_TASK = 8, INSTS_WORTH_A_THREAD = 1 << 12 };

static bool is_any_rule_on(const RuleSet *opted) {
    static const Rule rules[] = {
#define RULE(id, ...) RULE_##id,
#include "ir/findings/valid_but_wrong.def"
#undef RULE
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (opted->has[rules[i]])
            return true;
    return false;
}

/* For a demand that is surely made, of a value that no callee has been judged for. */
static void judge_sure_demand(Judge *judge, const Inst *inst, const Demand *demand) {
    switch ((DemandKind)demand->kind) {
    case DEMAND_ACCESS:
        judge_access(judge, inst, demand);
        break;
    case DEMAND_CODE:
        judge_called_pointer(judge, inst, demand);
        break;
    case DEMAND_STRING:
        judge_string(judge, inst, demand);
        break;
    case DEMAND_HEAP:
        judge_freed(judge, inst, demand);
        break;
    case DEMAND_NONNULL:
        judge_nonnull(judge, inst, demand);
        break;
    case DEMAND_APART:
        judge_apart(judge, inst, demand);
        break;
    case DEMAND_DIVISOR:
    case DEMAND_SHIFT:
    case DEMAND_LANE:
        judge_arithmetic(judge, inst, demand);
        break;
    case DEMAND_DEFINED:
        judge_defined(judge, inst, demand);
        break;
    case DEMAND_CONTENTS:
        judge_contents(judge, inst, demand);
        break;
    case DEMAND_KEPT:
        break;
    }
}

static void judge_demand(Judge *judge, const Inst *inst, const Demand *demand) {
    if (demand->certainty == CERTAINTY_SURE && !(demand->flags & DEMAND_EFFECT_ONLY))
        judge_sure_demand(judge, inst, demand);
    if (demand->kind == DEMAND_ACCESS && (judge->has_promises || opcode_is_call(inst->opcode)))
        judge_effect(judge, inst, demand);
    else if (demand->kind == DEMAND_KEPT)
        judge_kept(judge, inst, demand);
}

static void judge_call(Judge *judge, const Inst *call) {
    Callee callee = trace_callee(&judge->trace, call);
    judge_arguments(judge, call, callee);
    judge_abi(judge, call, callee);
    judge_tail_call(judge, call, callee);
    judge_call_exits(judge, call, callee);
    if (callee.summary)
        judge_returned_argument(judge, call, callee);
    if (callee_transfer(callee) == TRANSFER_COPY)
        judge_overlap(judge, call);
    else if (library_is(callee.library, LIBRARY_RETURNS_TWICE))
        judge_setjmp(judge, call);
    else if (library_is(callee.library, LIBRARY_PRINT) || library_is(callee.library, LIBRARY_SCAN))
        judge_format(judge, call, callee.library);
}

static void judge_instruction(Judge *judge, const Inst *inst, uint32_t block) {
    Trace *trace = &judge->trace;
    switch (inst->opcode) {
    case OP_CALL:
    case OP_INVOKE:
        judge_call(judge, inst);
        break;
    case OP_RET:
        judge_return(judge, inst);
        judge_result(judge, inst);
        judge_returned_parameter(judge, inst);
        break;
    case OP_LOAD:
        if (inst->attachments.count)
            judge_noundef_load(judge, inst);
        break;
    case OP_RESUME:
        judge_throw(judge, inst);
        break;
    case OP_SDIV:
    case OP_SREM:
        judge_signed_division(judge, inst);
        break;
    case OP_ALLOCA:
        judge->has_alloca_in_loop |= trace->order.of.items[block].may_repeat;
        break;
    default:
        break;
    }
    find_strays(judge, inst);
    trace_demands(trace, inst);
    for (uint32_t i = 0; i < trace->demands.count; i++)
        judge_demand(judge, inst, &trace->demands.items[i]);
}

/* The body of a naked function or of a coroutine that is not yet split is not what a call does. */
static bool is_worth_summarising(const Program *program, const Global *function) {
    return program_global(program, function)->is_called &&
           !function_has(program->m, function, ATTR_NAKED) &&
           !function_has(program->m, function, ATTR_PRESPLITCOROUTINE);
}

static void judge_function(Judge *judge, const Program *program, const Global *function) {
    const Module *m = judge->m;
    Trace *trace = &judge->trace;
    Summary *summary = is_worth_summarising(program, function)
                           ? &program_global(program, function)->summary
                           : NULL;
    trace_run(trace, program, function);
    judge->v->function = function;
    judge->has_alloca_in_loop = false;
    judge->has_promises = function_promises_anything(m, function);
    if (judge->has_promises)
        judge->promises = promises_start(judge->v);

    for (uint32_t block = 0; block < trace->visits.count; block++) {
        FOR_SPAN (i, trace->visits.items[block].runs) {
            const Inst *inst = &m->insts.items[i];
            if (opcode_is_record(inst->opcode))
                continue;
            judge_instruction(judge, inst, block);
            if (summary)
                summary_add_demands(summary, trace, inst);
        }
    }
    report_strays(judge);
    if (judge->has_alloca_in_loop)
        judge_stack_growth(judge);
    if (summary)
        summary_finish(summary, trace);

    promises_free(&judge->promises);
    map_free(&judge->blamed);
    map_free(&judge->overrun);
}

typedef struct {
    const Program *program;
    Judge *judges;
    Span level; /* in Program.functions */
} Plan;

static const Global *function_at(const Plan *plan, uint32_t index) {
    return &plan->program->m->globals.items[plan->program->functions.items[index]];
}

static void run_task(void *context, unsigned worker, uint32_t task) {
    const Plan *plan = context;
    uint32_t first = task * FUNCTIONS_PER_TASK;
    Span share = {plan->level.first + first, MIN(plan->level.count - first, FUNCTIONS_PER_TASK)};
    FOR_SPAN (i, share)
        judge_function(&plan->judges[worker], plan->program, function_at(plan, i));
}

static void run_level(Plan *plan, unsigned threads) {
    uint32_t insts = 0;
    FOR_SPAN (i, plan->level)
        insts += function_at(plan, i)->insts.count;
    parallel_run(MIN(threads, insts / INSTS_WORTH_A_THREAD + 1),
                 howmany(plan->level.count, FUNCTIONS_PER_TASK), run_task, plan);
}

void check_behaviour(const Module *m, const Survey *survey, const RuleSet *opted, unsigned threads,
                     Diagnostics *findings) {
    if (!is_any_rule_on(opted) || diagnostics_count(findings, SEVERITY_ERROR))
        return;
    threads = MIN(threads, m->insts.count / INSTS_WORTH_A_THREAD + 1);
    Program program = program_build(m);
    Verifier *verifiers = memory_zeroed(threads, sizeof *verifiers);
    Plan plan = {&program, .judges = memory_zeroed(threads, sizeof(Judge))};
    for (unsigned i = 0; i < threads; i++) {
        verifiers[i].m = plan.judges[i].m = m;
        verifiers[i].survey = survey;
        verifiers[i].opted = opted;
        plan.judges[i].v = &verifiers[i];
    }
    for (uint32_t i = 0; i < program.levels.count; i++) {
        plan.level = program.levels.items[i];
        run_level(&plan, threads);
    }
    for (unsigned i = 0; i < threads; i++) {
        diagnostics_merge(findings, &verifiers[i].diagnostics);
        trace_free(&plan.judges[i].trace);
        vector_free(&plan.judges[i].strays);
    }
    free(plan.judges);
    free(verifiers);
    program_free(&program);
}

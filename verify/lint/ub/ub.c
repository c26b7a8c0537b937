/* Analyses each function, callees first, and hands what can run to the rules. */
#include "verify/checks.h"

#include "ir/support/parallel.h"
#include "verify/lint/ub/checker.h"

enum { FUNCTIONS_PER_TASK = 8, INSTS_WORTH_A_THREAD = 1 << 12 };

bool has_ub_rule(const RuleSet *opted) {
    static const Rule rules[] = {
#define RULE(id, ...) RULE_##id,
#include "ir/diagnostics/ub_rules.def"
#undef RULE
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (opted->has[rules[i]])
            return true;
    /* These are always on, but asking for one by name also follows its pointers through slots. */
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        if (opted->has[rule] && is_body_effect_rule(rule))
            return true;
    return false;
}

/* For a precondition that surely applies, and that the callee could not check by itself. */
static void check_certain_precondition(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    switch ((PreconditionKind)pre->kind) {
    case PRE_ACCESS:
        check_use_after_free(ub, inst, pre);
        check_pointer_access(ub, inst, pre);
        break;
    case PRE_CALLABLE:
        check_called_pointer(ub, inst, pre);
        break;
    case PRE_STRING:
        check_string(ub, inst, pre);
        break;
    case PRE_FREEABLE:
        check_use_after_free(ub, inst, pre);
        check_freed(ub, inst, pre);
        break;
    case PRE_NONNULL:
        check_nonnull(ub, inst, pre);
        break;
    case PRE_DISJOINT:
        check_disjoint(ub, inst, pre);
        break;
    case PRE_DIVISOR:
    case PRE_SHIFT:
    case PRE_LANE:
        check_arithmetic(ub, inst, pre);
        break;
    case PRE_DEFINED:
        check_defined(ub, inst, pre);
        break;
    case PRE_CONTENTS:
        check_contents(ub, inst, pre);
        break;
    case PRE_CAPTURED:
    case PRE_CHANGES_STATE:
        break;
    }
}

static void check_precondition(UbChecker *ub, const Inst *inst, const Precondition *pre) {
    ub->only_spoils_result = pre->flags & PRE_SPOILS_RESULT;
    if (pre->execution == MUST_EXECUTE && !(pre->flags & PRE_EFFECT_ONLY))
        check_certain_precondition(ub, inst, pre);
    if (pre->access && (ub->declares_effects || opcode_is_call(inst->opcode)))
        check_effect(ub, inst, pre);
    else if (pre->kind == PRE_CAPTURED)
        check_captured(ub, inst, pre);
}

static void check_ub_call(UbChecker *ub, const Inst *call) {
    Callee callee = absint_callee(&ub->fa, call);
    check_argument_values(ub, call, callee);
    check_abi(ub, call, callee);
    check_tail_call_arguments(ub, call, callee);
    check_call_exits(ub, call, callee);
    check_freed_arguments(ub, call, callee);
    check_library_prototype(ub, call);
    if (callee.intrinsic == INTRINSIC_CORO_ID)
        check_presplit(ub, call);
    else if (callee.intrinsic)
        check_intrinsic_target(ub, call, callee.intrinsic);
    else if (callee.function)
        check_c_aggregates(ub, call, callee.function);
    if (callee.summary)
        check_returned_argument(ub, call, callee);
    if (callee_transfer(callee) == TRANSFER_COPY)
        check_overlap(ub, call);
    else if (library_is(callee.library, LIBRARY_RETURNS_TWICE))
        check_setjmp(ub, call);
    else if (library_is(callee.library, LIBRARY_PRINT) || library_is(callee.library, LIBRARY_SCAN))
        check_format(ub, call, callee.library);
}

static void check_ub_instruction(UbChecker *ub, const Inst *inst, const InstState *state) {
    FunctionAnalysis *fa = &ub->fa;
    ub->inst = inst;
    switch (inst->opcode) {
    case OP_CALL:
    case OP_INVOKE:
        check_ub_call(ub, inst);
        break;
    case OP_RET:
        check_function_return(ub, inst);
        check_main_result(ub, inst);
        check_result_value(ub, inst);
        check_returned_parameter(ub, inst);
        break;
    case OP_LOAD:
        if (inst->attachments.count)
            check_noundef_load(ub, inst);
        break;
    case OP_RESUME:
        check_throw(ub, inst);
        break;
    case OP_SDIV:
    case OP_SREM:
        check_signed_division(ub, inst);
        break;
    case OP_ALLOCA:
        ub->has_alloca_in_loop |= fa->order.of.items[state->block].may_repeat;
        break;
    case OP_GETELEMENTPTR:
        collect_bad_gep(ub, inst);
        break;
    default:
        break;
    }
    if (ub->has_bad_constant_gep)
        collect_bad_gep_operands(ub, inst);
    absint_preconditions(fa, inst, ub->declares_effects);
    for (uint32_t i = 0; i < fa->preconditions.count; i++)
        check_precondition(ub, inst, &fa->preconditions.items[i]);
    ub->inst = NULL;
    ub->only_spoils_result = false;
}

static void check_ub_block(UbChecker *ub, Span runs, FunctionSummary *summary) {
    FunctionAnalysis *fa = &ub->fa;
    if (!runs.count)
        return;
    const Inst *inst = &ub->m->insts.items[runs.first], *end = inst + runs.count;
    for (const InstState *state = inst_state(fa, inst); inst < end; inst++, state++) {
        if (inst->opcode == OP_PHI || opcode_is_record(inst->opcode))
            continue;
        check_ub_instruction(ub, inst, state);
        if (summary && fa->preconditions.count)
            summary_add_preconditions(summary, fa, inst);
    }
}

/* The body of a naked function or of a coroutine that is not yet split is not what a call does. */
static bool is_worth_summarising(const Program *program, const Global *function) {
    return program_global(program, function)->is_called &&
           !function_has(program->m, function, ATTR_NAKED) &&
           !function_has(program->m, function, ATTR_PRESPLITCOROUTINE);
}

static void check_ub_function(UbChecker *ub, const Program *program, const Global *function) {
    const Module *m = ub->m;
    FunctionAnalysis *fa = &ub->fa;
    FunctionSummary *summary = is_worth_summarising(program, function)
                                   ? &program_global(program, function)->summary
                                   : NULL;
    absint_run(fa, program, function);
    ub->v->function = function;
    ub->has_alloca_in_loop = ub->has_checked_coroutine = false;
    ub->declares_effects = function_restricts_memory(m, function);
    if (ub->declares_effects)
        ub->declared = declared_effects_start(ub->v);

    for (uint32_t block = 0; block < fa->block_states.count; block++)
        check_ub_block(ub, fa->block_states.items[block].runs, summary);
    report_bad_geps(ub);
    check_access_pairs(ub, summary);
    if (ub->has_alloca_in_loop)
        check_stack_growth(ub);
    if (summary)
        summary_finish(summary, fa);

    declared_effects_free(&ub->declared);
    map_free(&ub->reported);
    map_free(&ub->overrun);
    map_free(&ub->used_whole);
}

typedef struct {
    const Program *program;
    UbChecker *checkers;
    Span level; /* in Program.functions */
} UbSchedule;

static const Global *function_at(const UbSchedule *plan, uint32_t index) {
    return &plan->program->m->globals.items[plan->program->functions.items[index]];
}

static void run_task(void *context, unsigned worker, uint32_t task) {
    const UbSchedule *plan = context;
    uint32_t first = task * FUNCTIONS_PER_TASK;
    Span share = {plan->level.first + first, MIN(plan->level.count - first, FUNCTIONS_PER_TASK)};
    FOR_SPAN (i, share)
        check_ub_function(&plan->checkers[worker], plan->program, function_at(plan, i));
}

static void run_level(UbSchedule *plan, unsigned threads) {
    uint32_t insts = 0;
    FOR_SPAN (i, plan->level)
        insts += function_at(plan, i)->insts.count;
    parallel_run(MIN(threads, insts / INSTS_WORTH_A_THREAD + 1),
                 DIVIDE_UP(plan->level.count, FUNCTIONS_PER_TASK), run_task, plan);
}

static Map find_forbidden_accesses(const Diagnostics *diagnostics) {
    Map operands = {0};
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (is_body_effect_rule(diagnostics->list.items[i].rule))
            *map_at(&operands, diagnostics->list.items[i].at.loc) = true;
    return operands;
}

void check_ub(const Module *m, const ModuleInfo *module_info, const RuleSet *opted,
              unsigned threads, Diagnostics *diagnostics) {
    if (!has_ub_rule(opted) || diagnostics_count(diagnostics, SEVERITY_ERROR))
        return;
    threads = MIN(threads, m->insts.count / INSTS_WORTH_A_THREAD + 1);
    Program program = program_build(m);
    Map forbidden_accesses = find_forbidden_accesses(diagnostics);
    Map prototypes = find_library_prototypes(m);
    Verifier *verifiers = memory_zeroed(threads, sizeof *verifiers);
    UbSchedule plan = {&program, .checkers = memory_zeroed(threads, sizeof(UbChecker))};
    for (unsigned i = 0; i < threads; i++) {
        verifiers[i].m = plan.checkers[i].m = m;
        verifiers[i].module_info = module_info;
        verifiers[i].opted = opted;
        plan.checkers[i].v = &verifiers[i];
        plan.checkers[i].forbidden_accesses = &forbidden_accesses;
        plan.checkers[i].prototypes = &prototypes;
        plan.checkers[i].fa.m = m;
        plan.checkers[i].fa.program = &program;
        plan.checkers[i].has_bad_constant_gep =
            i ? plan.checkers[0].has_bad_constant_gep : has_bad_constant_gep(&plan.checkers[0]);
    }
    check_argmem_declarations(&plan.checkers[0]);
    check_triple(verifiers);
    check_layout_against_triple(verifiers);
    check_debug_pitfalls(verifiers);
    for (uint32_t i = 0; i < program.levels.count; i++) {
        plan.level = program.levels.items[i];
        run_level(&plan, threads);
    }
    for (unsigned i = 0; i < threads; i++) {
        diagnostics_merge(diagnostics, &verifiers[i].diagnostics);
        absint_free(&plan.checkers[i].fa);
        vector_free(&plan.checkers[i].bad_geps);
        access_pairs_free(&plan.checkers[i].pairs);
    }
    free(plan.checkers);
    free(verifiers);
    map_free(&forbidden_accesses);
    map_free(&prototypes);
    program_free(&program);
}

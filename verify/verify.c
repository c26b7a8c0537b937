/* Cuts the verifier's work into tasks, and shares them out among threads. */
#include "verify/verify.h"

#include "ir/support/parallel.h"
#include "verify/checks.h"

static void (*const module_checks[])(Verifier *) = {
    check_probes,           check_provenance,      check_linked_intrinsics,
    check_aliases,          check_comdats,         check_intrinsic_declarations,
    check_oracle_functions, check_named_metadata,  check_module_flags,
    check_debug_module,     check_use_lists,       check_constants_in_nodes,
    check_summary,          check_written_effects,
};

enum { LINES_PER_TASK = 1 << 10, NODES_PER_TASK = 1 << 12, BYTES_WORTH_A_THREAD = 1 << 18 };

typedef struct {
    Verifier *workers;
    VECTOR(Span) globals; /* the parts of Module.global_order, each of which is a task */
} VerifyTasks;

static void divide_globals(VerifyTasks *plan, const Module *m) {
    for (uint32_t i = 0, lines = LINES_PER_TASK; i < m->global_order.count; i++) {
        if (lines >= LINES_PER_TASK) {
            vector_push(&plan->globals, (Span){i, 0});
            lines = 0;
        }
        vector_last(&plan->globals).count++;
        lines += 1 + value_global(m, m->global_order.items[i])->insts.count;
    }
}

static void run_task(void *context, unsigned worker, uint32_t task) {
    const VerifyTasks *plan = context;
    Verifier *v = &plan->workers[worker];
    const Module *m = v->m;
    start_subject(v);
    if (task < COUNT_OF(module_checks)) {
        module_checks[task](v);
        return;
    }
    task -= (uint32_t)COUNT_OF(module_checks);
    if (task >= plan->globals.count) {
        screen_nodes(v, task_span(task - plan->globals.count, NODES_PER_TASK, m->nodes.count));
        return;
    }
    FOR_SPAN (i, plan->globals.items[task]) {
        const Global *global = value_global(m, m->global_order.items[i]);
        /* The first pass over a body jumps from one terminator to the next. */
        memory_prefetch(m->insts.items + global->insts.first,
                        MIN(global->insts.count, LINES_PER_TASK) * sizeof(Inst));
        check_global(v, global);
    }
}

static void follow_up_screening(Verifier *workers, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        if (workers[i].saw_suspect_node) {
            check_used_nodes(&workers[i]);
            return;
        }
    }
}

void verify_module(const Module *m, const RuleSet *opted, unsigned threads,
                   Diagnostics *diagnostics) {
    threads = MIN(threads, m->source->size / BYTES_WORTH_A_THREAD + 1);
    ModuleInfo module_info = module_info_build(
        m, !m->is_fragment && !diagnostics_count(diagnostics, SEVERITY_ERROR), threads);
    VerifyTasks plan = {.workers = memory_zeroed(threads, sizeof(Verifier))};
    divide_globals(&plan, m);
    for (unsigned i = 0; i < threads; i++) {
        plan.workers[i].m = m;
        plan.workers[i].module_info = &module_info;
        plan.workers[i].opted = opted;
        plan.workers[i].required_release = diagnostics->requirement.release;
    }
    uint32_t node_tasks = (m->nodes.count + NODES_PER_TASK - 1) / NODES_PER_TASK;
    parallel_run(threads, (uint32_t)COUNT_OF(module_checks) + plan.globals.count + node_tasks,
                 run_task, &plan);
    vector_free(&plan.globals);

    follow_up_screening(plan.workers, threads);
    for (unsigned i = 0; i < threads; i++) {
        Verifier *v = &plan.workers[i];
        diagnostics_merge(diagnostics, &v->diagnostics);
        cfg_free(&v->cfg);
        vector_free(&v->tallies);
        map_free(&v->node_cache);
        vector_free(&v->tbaa_legs);
    }
    free(plan.workers);
    if (!diagnostics->requirement.release)
        check_ub(m, &module_info, opted, threads, diagnostics);
    module_info_free(&module_info);
}

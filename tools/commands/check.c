/* check and roundtrip: the diagnostics of each file are shown, counted, fixed or recorded. */
#include "ir/print/print.h"
#include "tools/check/baseline.h"
#include "tools/check/fixes.h"
#include "tools/cli/output.h"
#include "tools/commands/commands.h"
#include "tools/passes/recognize.h"
#include "tools/report/formats.h"
#include "tools/report/terminal.h"

/* What the jobs of one run share. */
typedef struct {
    void (*inspect)(const Module *m, Diagnostics *diagnostics);
    bool writes_text;    /* standard output is taken by a patch, or by the fixed standard input */
    char *baseline_root; /* under --write-baseline, or NULL */
} CheckRun;

static void report_left_out(Job *job, const Diagnostics *diagnostics) {
    uint32_t count = fixes_count(diagnostics);
    if (count)
        job_report_omission(job,
                            "%s: left out %u fix%s that may bring a new error, need a newer LLVM "
                            "or remove a comment",
                            job->input->name, count, count == 1 ? "" : "es");
}

/* Leaves the job with the text and the diagnostics that remain. */
static void apply_fixes(Job *job, const Checker *checker) {
    FixedText draft;
    bool is_changed = fixes_apply(checker, &job->source, &job->diagnostics, &draft);
    report_left_out(job, is_changed ? &draft.diagnostics : &job->diagnostics);
    if (!is_changed)
        return;
    if (job->run->has[OPTION_DIFF]) {
        patch_add(&job->outcome.out, &job->source, &draft.source, &draft.moved,
                  system_is_terminal(STANDARD_OUTPUT));
        job->outcome.status = EXIT_DIAGNOSTICS;
    } else if (!job->input->is_stdin && !job_replace(job, source_whole(&draft.source))) {
        draft_free(&draft);
        return;
    }
    job->outcome.totals.fixed = draft.fixed;
    FixedText old = {job->source, job->diagnostics, .moved = draft.moved};
    job->source = draft.source;
    job->diagnostics = draft.diagnostics;
    draft_free(&old);
}

static void check_file(Job *job) {
    const CheckRun *plan = job->context;
    bool fixes = job->run->has[OPTION_FIX], writes = fixes && !job->run->has[OPTION_DIFF];
    if (!(writes ? job_read_to_replace(job) : job_read(job)))
        return;
    if (job->run->has[OPTION_FRAGMENT] && !fixes) /* which would write the changed banner */
        recognize_dump(&job->source);
    Checker checker = {job->input->settings, job->threads, plan->inspect};
    /* A fix needs text, and the lexer says so. The opt-in rules point at the text's order. */
    if (!fixes)
        job_decode(job, STAGE_VERIFY,
                   !plan->inspect && !memchr(&checker.settings->opted, true, sizeof(RuleSet)));
    bool is_settled = job->diagnostics.list.count || job->module;
    const char *why_skipped =
        is_settled ? NULL : check_source(&checker, &job->source, &job->diagnostics);
    if (why_skipped)
        job_skip(job, why_skipped);
    if (fixes)
        apply_fixes(job, &checker);
    if (writes && job->input->is_stdin)
        buffer_add_text(&job->outcome.out, source_whole(&job->source));
    if (plan->baseline_root)
        baseline_add_entries(&job->outcome.last, plan->baseline_root, &job->source,
                             &job->diagnostics);
    else
        job_show_diagnostics(job, plan->writes_text ? STANDARD_ERROR : STANDARD_OUTPUT);
}

static bool store_baseline(const char *path, const char *root, Text entries) {
    Buffer text = {0};
    baseline_compose(&text, path, root, entries);
    int error = replace_file(strcmp(path, "-") == 0 ? "/dev/stdout" : path, buffer_text(&text));
    buffer_free(&text);
    if (error) {
        say("cannot write %s: %s", path, system_error(error));
        return false;
    }
    uint32_t count = 0;
    for (; entries.size; count++)
        text_split(&entries, '\n');
    say("recorded %u diagnostic%s in %s", count, plural(count), path);
    return true;
}

/* A run that could not read every file would record too little, so it leaves the baseline alone. */
static Status write_baseline(const Inputs *inputs, CheckRun plan) {
    const char *path = inputs->settings.argument[OPTION_WRITE_BASELINE];
    if (strcmp(path, "-") != 0 && would_replace_data(path) && !baseline_is_at(path)) {
        say("%s is not a baseline, so --write-baseline does not replace it; "
            "write --write-baseline=FILE before the paths to check",
            path);
        return EXIT_TROUBLE;
    }
    Buffer entries = {0};
    plan.baseline_root = baseline_root(path, inputs->tree);
    Status status =
        pool_run(inputs, (Batch){.work = check_file, .context = &plan, .gathered = &entries});
    if (status == EXIT_TROUBLE)
        say("%s is not written, since the run was not whole", path);
    else if (!store_baseline(path, plan.baseline_root, buffer_text(&entries)))
        status = EXIT_TROUBLE;
    free(plan.baseline_root);
    buffer_free(&entries);
    return status;
}

/* Returns NULL if the options go together. */
static const char *find_conflict(const Settings *run, const CheckRun *plan) {
    if (run->has[OPTION_DIFF] && !run->has[OPTION_FIX])
        return "--diff shows what --fix would change, so it needs that option";
    if (run->has[OPTION_STATISTICS] && run->has[OPTION_WRITE_BASELINE])
        return "--statistics does not go with --write-baseline";
    if (run->has[OPTION_STATISTICS] && run->format == FORMAT_SARIF)
        return "--statistics has no form in SARIF; use --format=json";
    if (plan->writes_text && (run->has[OPTION_STATISTICS] || run->has[OPTION_WRITE_BASELINE]))
        return "--statistics and --write-baseline go with --fix only where it replaces files";
    return NULL;
}

static Status run_plan(const Inputs *inputs, CheckRun plan) {
    const Settings *run = inputs_run_settings(inputs);
    for (uint32_t i = 0; run->has[OPTION_FIX] && i < inputs->files.count; i++)
        plan.writes_text |= run->has[OPTION_DIFF] || inputs->files.items[i].is_stdin;
    const char *conflict = find_conflict(run, &plan);
    if (conflict) {
        say("%s", conflict);
        return EXIT_TROUBLE;
    }
    if (run->has[OPTION_WRITE_BASELINE])
        return write_baseline(inputs, plan);
    return pool_run(
        inputs,
        (Batch){.work = check_file, .context = &plan, .shows_diagnostics = !plan.writes_text});
}

Status run_check(const Inputs *inputs) {
    return run_plan(inputs, (CheckRun){0});
}

static void inspect_round_trip(const Module *m, Diagnostics *diagnostics) {
    roundtrip_module(m, print_module_to_buffer, diagnostics);
}

Status run_roundtrip(const Inputs *inputs) {
    return run_plan(inputs, (CheckRun){.inspect = inspect_round_trip});
}

/* probes: the list of one module's probes, or of their changes between two. */
#include "tools/probes/probes.h"
#include "ir/compare/compare.h"
#include "tools/commands/commands.h"
#include "tools/report/terminal.h"

static bool has_matching_probe(const Module *m, const char *functions) {
    Inventory inventory = inventory_take(m, functions);
    inventory_select(&inventory);
    bool has_one = inventory.probes.count;
    inventory_free(&inventory);
    return has_one;
}

static bool has_match(const Job *jobs, uint32_t count) {
    const char *functions = jobs->run->argument[OPTION_FUNCTION];
    for (uint32_t i = 0; i < count; i++)
        if (glob_selects_any(functions, jobs[i].module) ||
            has_matching_probe(jobs[i].module, functions))
            return true;
    say("no function matches '%s'", functions);
    return false;
}

static Status list_probes(Job *jobs) {
    Inventory inventory = inventory_take(jobs->module, jobs->run->argument[OPTION_FUNCTION]);
    inventory_select(&inventory);
    if (jobs->run->format == FORMAT_JSON)
        probes_as_json(&jobs->outcome.out, &inventory);
    else
        probes_as_table(&jobs->outcome.out, &inventory);
    inventory_free(&inventory);
    return EXIT_CLEAN;
}

static Status list_changes(Job *jobs, bool fails_if_stale) {
    const char *functions = jobs->run->argument[OPTION_FUNCTION];
    Inventory before = inventory_take(jobs[0].module, functions),
              after = inventory_take(jobs[1].module, functions);
    ProbeChanges changes = changes_find(&before, &after, functions);
    if (jobs->run->format == FORMAT_JSON)
        changes_as_json(&jobs->outcome.out, &changes);
    else
        changes_as_table(&jobs->outcome.out, &changes, "");
    bool fails = changes.counts[CHANGE_LOST] || (fails_if_stale && changes.stale.count);
    changes_free(&changes);
    inventory_free(&before);
    inventory_free(&after);
    return fails ? EXIT_DIAGNOSTICS : EXIT_CLEAN;
}

static Status list(const Inputs *inputs, Job *jobs) {
    if (!has_match(jobs, inputs->files.count))
        return EXIT_TROUBLE;
    /* Only the command line counts: a -Werror in a .llvetrc is there for `check`. */
    return inputs->files.count < 2 ? list_probes(jobs)
                                   : list_changes(jobs, inputs->settings.has[OPTION_WERROR]);
}

Status run_probes(const Inputs *inputs) {
    return with_modules(inputs, STAGE_VERIFY, list);
}

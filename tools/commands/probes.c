/* probes: the list of one module's probes, or of their changes between two. */
#include "ir/compare/selection.h"
#include "tools/commands/commands.h"
#include "tools/probes/show.h"
#include "tools/report/terminal.h"

static bool has_match(const Job *jobs, uint32_t count) {
    const char *functions = jobs->run->argument[OPTION_FUNCTION];
    if (glob_selects_any(functions, jobs[0].module) ||
        glob_selects_any(functions, jobs[count - 1].module))
        return true;
    say("no function matches '%s'", functions);
    return false;
}

static Status list_probes(Job *jobs, uint32_t count) {
    if (!has_match(jobs, count))
        return EXIT_TROUBLE;
    const char *functions = jobs->run->argument[OPTION_FUNCTION];
    Inventory inventory = inventory_take(jobs->module);
    if (jobs->run->format == FORMAT_JSON)
        probes_as_json(&jobs->outcome.out, &inventory, functions);
    else
        probes_as_table(&jobs->outcome.out, &inventory, functions);
    inventory_free(&inventory);
    return EXIT_CLEAN;
}

static Status list_changes(Job *jobs, uint32_t count, bool fails_if_stale) {
    if (!has_match(jobs, count))
        return EXIT_TROUBLE;
    Inventory before = inventory_take(jobs[0].module), after = inventory_take(jobs[1].module);
    Changes changes = changes_find(&before, &after, jobs->run->argument[OPTION_FUNCTION]);
    if (jobs->run->format == FORMAT_JSON)
        changes_as_json(&jobs->outcome.out, &changes);
    else
        changes_as_table(&jobs->outcome.out, &changes, "");
    bool fails = changes.counts[CHANGE_LOST] || (fails_if_stale && changes.stale.count);
    changes_free(&changes);
    inventory_free(&before);
    inventory_free(&after);
    return fails ? EXIT_FINDINGS : EXIT_CLEAN;
}

static Status list_changes_leniently(Job *jobs, uint32_t count) {
    return list_changes(jobs, count, false);
}

static Status list_changes_strictly(Job *jobs, uint32_t count) {
    return list_changes(jobs, count, true);
}

Status run_probes(const Inputs *inputs) {
    if (inputs->files.count < 2)
        return with_modules(inputs, STAGE_VERIFY, list_probes);
    /* Only the command line counts: a -Werror in a .llvetrc is there for `check`. */
    bool is_strict = inputs->settings.has[OPTION_WERROR];
    return with_modules(inputs, STAGE_VERIFY,
                        is_strict ? list_changes_strictly : list_changes_leniently);
}

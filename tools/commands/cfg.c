/* cfg: the control flow of a module's functions as Graphviz DOT, with its diagnostics marked. */
#include "tools/check/checker.h"
#include "tools/cli/output.h"
#include "tools/cli/paths.h"
#include "tools/commands/commands.h"
#include "tools/passes/cfg_dot.h"

static void write_graph(Job *job, Text graph) {
    const char *path = job->run->output;
    if (!path || strcmp(path, "-") == 0) {
        buffer_add_text(&job->outcome.out, graph);
        return;
    }
    if (would_replace_data(path) &&
        (path_names_ir(path) || paths_are_same_file(path, job->input->name))) {
        job_trouble(job, "%s holds IR, so cfg does not replace it with a graph", path);
        return;
    }
    int error = replace_file(path, graph);
    if (error)
        job_trouble(job, "cannot write %s: %s", path, system_error(error));
}

/* A function with errors is drawn as far as it could be read: that is when a graph helps most. */
static void draw(Job *job) {
    const Settings *settings = job->run;
    DotOptions options = {settings->argument[OPTION_FUNCTION], settings->has[OPTION_NAMES_ONLY]};
    Buffer graph = {0};
    filter_diagnostics(settings, &job->source, &job->diagnostics);
    job_show_diagnostics(job, STANDARD_ERROR);
    uint32_t drawn =
        job->module ? cfg_write_dot(&graph, job->module, &job->diagnostics, options) : 0;
    if (drawn || (!options.functions && !job->outcome.errors))
        write_graph(job, buffer_text(&graph));
    else if (!job->outcome.errors)
        job_trouble(job, "no function with a body matches '%s'", options.functions);
    buffer_free(&graph);
}

Status run_cfg(const Inputs *inputs) {
    if (inputs->status)
        return inputs->status;
    const Settings *run = inputs_run_settings(inputs);
    Job job = {.input = inputs->files.items, .run = run, .threads = run->jobs, .takes_dump = true};
    if (job_load(&job, STAGE_VERIFY))
        draw(&job);
    job_free(&job);
    return outcome_finish(&job.outcome);
}

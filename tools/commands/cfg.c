/* cfg: the control flow of a module's functions as Graphviz DOT, with its findings marked. */
#include "tools/check/review.h"
#include "tools/cli/output.h"
#include "tools/commands/commands.h"
#include "tools/passes/picture.h"
#include "tools/report/terminal.h"

#include <unistd.h>

static void write_picture(Job *job, Text picture) {
    const char *path = job->run->output;
    if (!path || strcmp(path, "-") == 0) {
        buffer_add_text(&job->outcome.out, picture);
        return;
    }
    int error = replace_file(path, picture);
    if (error)
        job_trouble(job, "cannot write %s: %s", path, strerror(error));
}

/* A function with errors is drawn as far as it could be read: that is when a picture helps most. */
static void draw(Job *job) {
    const Settings *settings = job->run;
    PictureOptions options = {settings->argument[OPTION_FUNCTION],
                              settings->has[OPTION_NAMES_ONLY]};
    Buffer picture = {0};
    review_settle(settings, &job->source, &job->findings);
    job_show_findings(job, STDERR_FILENO);
    uint32_t drawn = job->module ? picture_draw(&picture, job->module, &job->findings, options) : 0;
    if (drawn || (!options.functions && !job->outcome.errors))
        write_picture(job, buffer_text(&picture));
    else if (!job->outcome.errors)
        job_trouble(job, "no function with a body matches '%s'", options.functions);
    buffer_free(&picture);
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

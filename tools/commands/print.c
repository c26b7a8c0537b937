#include "ir/print/print.h"
#include "ir/transform/lower_provenance.h"
#include "tools/cli/output.h"
#include "tools/commands/commands.h"
#include "tools/report/terminal.h"

static bool to_stdout(void *unused, Text piece) {
    (void)unused;
    write_stdout(piece);
    return true;
}

static Status print_loaded(Job *job, uint32_t count) {
    const char *path = job->run->output;
    (void)count;
    if (job->run->has[OPTION_LOWER_PROVENANCE] && !lower_provenance(job->module, &job->findings)) {
        job_report_errors(job);
        return EXIT_FINDINGS;
    }
    if (!path || strcmp(path, "-") == 0) {
        print_module(job->module, print_release_for(job->module), job->threads, to_stdout, NULL);
        return EXIT_CLEAN;
    }
    Replacement file = replacement_open(path);
    if (!file.error)
        print_module(job->module, print_release_for(job->module), job->threads, replacement_write,
                     &file);
    int error = replacement_close(&file);
    if (error)
        say("cannot write %s: %s", path, strerror(error));
    return error ? EXIT_TROUBLE : EXIT_CLEAN;
}

Status run_print(const Inputs *inputs) {
    const Settings *settings = &inputs->settings;
    return with_modules(inputs,
                        settings->has[OPTION_NO_VERIFY] && !settings->has[OPTION_LOWER_PROVENANCE]
                            ? STAGE_PARSE
                            : STAGE_VERIFY,
                        print_loaded);
}

/* passes: reads a log of LLVM's dumps, and names the first pass at fault. */
#include "ir/system/system.h"
#include "tools/commands/commands.h"
#include "tools/passes/tracker.h"
#include "tools/report/terminal.h"

#include <errno.h>

/* Returns whether the log could be checked, and otherwise says why not. */
static bool has_checked(const Tracker *tracker, const Log *log) {
    const PassReport *report = &tracker->report;
    const char *functions = report->settings->argument[OPTION_FUNCTION];
    if (log->error)
        say("cannot read %s: %s", report->name, system_error(log->error));
    else if (log->unread_line)
        say("%s:%u: this line belongs to a dump, but is not IR; the diffs of -print-changed=diff "
            "and "
            "cdiff cannot be checked, nor can a dump that other output interrupts; run LLVM with "
            "-print-after-all or plain -print-changed",
            report->name, log->unread_line);
    else if (!report->dumps && !report->cut_off_line)
        say("%s holds no dump of a function or module; run opt with -print-after-all, "
            "-print-before-all or plain -print-changed, and keep its standard error",
            report->name);
    else if (functions && !tracker->has_matched)
        say("no function matches '%s'", functions);
    else
        return true;
    return false;
}

Status run_passes(const Inputs *inputs) {
    if (inputs->status)
        return inputs->status;
    const Input *input = inputs->files.items;
    Log log = {.fd = input->is_stdin ? STANDARD_INPUT : system_open(input->name)};
    if (log.fd < 0) {
        say("cannot read %s: %s", input->name, system_error(errno));
        return EXIT_TROUBLE;
    }
    Tracker tracker = {.loader = {.name = input->name,
                                  .settings = input->settings,
                                  .release = input->settings->release},
                       .report = pass_report_start(input->name, input->settings)};
    for (const Dump *dump; (dump = log_next(&log));)
        tracker_take(&tracker, dump);
    tracker_finish(&tracker);
    tracker.report.crash_line = log.crash_line;
    if (!has_checked(&tracker, &log))
        tracker.report.status = EXIT_TROUBLE;
    if (!input->is_stdin)
        system_close(log.fd);
    log_free(&log);
    tracker_free(&tracker);
    return pass_report_finish(&tracker.report);
}

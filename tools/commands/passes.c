/* passes: reads a log of LLVM's dumps, and names the first pass at fault. */
#include "tools/commands/commands.h"
#include "tools/passes/tracker.h"
#include "tools/report/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* Says why nothing could be judged, if that is so. */
static bool has_judged(const Tracker *tracker, const Log *log) {
    const Journal *journal = &tracker->journal;
    const char *functions = journal->settings->argument[OPTION_FUNCTION];
    if (log->error)
        say("cannot read %s: %s", journal->name, strerror(log->error));
    else if (!journal->dumps && !journal->cut_off_line)
        say("%s holds no dump of a function or module; run opt with -print-after-all, "
            "-print-before-all or plain -print-changed, and keep its standard error",
            journal->name);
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
    Log log = {.fd = input->is_stdin ? STDIN_FILENO : open(input->name, O_RDONLY | O_CLOEXEC)};
    if (log.fd < 0) {
        say("cannot read %s: %s", input->name, strerror(errno));
        return EXIT_TROUBLE;
    }
    Tracker tracker = {.loader = {.name = input->name,
                                  .settings = input->settings,
                                  .dialect = input->settings->dialect},
                       .journal = journal_start(input->name, input->settings)};
    for (const Dump *dump; (dump = log_next(&log));)
        tracker_take(&tracker, dump);
    if (!has_judged(&tracker, &log))
        tracker.journal.status = EXIT_TROUBLE;
    if (!input->is_stdin)
        close(log.fd);
    log_free(&log);
    tracker_free(&tracker);
    return journal_finish(&tracker.journal);
}

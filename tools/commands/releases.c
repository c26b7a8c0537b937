#include "tools/commands/commands.h"
#include "tools/report/terminal.h"

Status run_releases(const Inputs *inputs) {
    (void)inputs;
    say("releases is not built yet");
    return EXIT_TROUBLE;
}

#include "tools/commands/commands.h"
#include "tools/report/terminal.h"

Status run_passes(const Inputs *inputs) {
    (void)inputs;
    say("passes is not built yet");
    return EXIT_TROUBLE;
}

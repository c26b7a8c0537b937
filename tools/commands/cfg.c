#include "tools/commands/commands.h"
#include "tools/report/terminal.h"

Status run_cfg(const Inputs *inputs) {
    (void)inputs;
    say("cfg is not built yet");
    return EXIT_TROUBLE;
}

#include "tools/commands/commands.h"
#include "tools/report/terminal.h"

Status run_server(void) {
    say("server is not built yet");
    return EXIT_TROUBLE;
}

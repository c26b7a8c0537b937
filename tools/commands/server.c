/* server: the protocol asks for status 1 from a server that ends without `shutdown`. */
#include "tools/server/server.h"
#include "tools/commands/commands.h"

Status run_server(const Inputs *inputs) {
    return server_run(inputs->given) ? EXIT_CLEAN : EXIT_FINDINGS;
}

/* server: the protocol asks for status 1 from a server that ends without `shutdown`. */
#include "tools/server/server.h"
#include "tools/commands/commands.h"

Status run_server(void) {
    return server_run(NULL) ? EXIT_CLEAN : EXIT_FINDINGS;
}

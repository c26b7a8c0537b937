/* On another platform, this takes the place of test/tools/command_line.c. The scripts need this
 * machine's shell, so test/platforms/run starts them. */
#include "test/runner/suites.h"

void add_command_line_tests(Suite *suite) {
    (void)suite;
}

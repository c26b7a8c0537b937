/* Runs each script of test/tools, which uses the program as a user would. */
#include "test/runner/suites.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static glob_t scripts;

START_TEST(script_passes) {
    char *words[] = {"bash", "test/tools/run", scripts.gl_pathv[_i], NULL};
    pid_t child;
    int status;
    ck_assert_int_eq(posix_spawnp(&child, words[0], NULL, NULL, words, environ), 0);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_msg(status == 0, "%s failed", words[2]);
}
END_TEST

void add_command_line_tests(Suite *suite) {
    scripts = find_files("test/tools/*.sh");
    add_loop(suite, script_passes, scripts.gl_pathc);
}

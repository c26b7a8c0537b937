#include "parser/parser.h"
#include "test/suites/suites.h"
#include "tools/cli/directives.h"
#include "verify/verify.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

void add_loop(Suite *suite, const TTest *test, size_t count) {
    enum { SECONDS = 300 }; /* against a hang; no test measures time */
    TCase *group = tcase_create(test->name);
    tcase_set_timeout(group, SECONDS);
    tcase_add_loop_test(group, test, 0, (int)count);
    suite_add_tcase(suite, group);
}

glob_t find_files(const char *pattern) {
    glob_t found;
    if (glob(pattern, 0, NULL, &found)) {
        fprintf(stderr, "no file matches %s\n", pattern);
        exit(EXIT_FAILURE);
    }
    return found;
}

Source read_file(const char *path) {
    Source source;
    int fd = open(path, O_RDONLY);
    if (fd < 0 || source_read(&source, path, fd)) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    close(fd);
    return source;
}

Checked *check_text(Text text, unsigned release) {
    Checked *checked = memory_zeroed(1, sizeof *checked);
    checked->source = source_from_text("<stdin>", text);
    checked->module =
        parse_module(&checked->source, (Dialect){release, false}, 1, &checked->findings);
    verify_module(checked->module, 1, &checked->findings);
    findings_settle(&checked->source, &checked->findings);
    return checked;
}

void checked_free(Checked *checked) {
    module_free(checked->module);
    diagnostics_free(&checked->findings);
    source_free(&checked->source);
    free(checked);
}

int main(void) {
    Suite *suite = suite_create("llvet");
    add_support_tests(suite);
    add_float_tests(suite);
    add_case_tests(suite);
    add_rule_tests(suite);
    add_comparison_tests(suite);
    add_command_line_tests(suite);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

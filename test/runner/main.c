/* Runs every suite, and holds what they share. */
#include "ir/system/system.h"
#include "test/runner/suites.h"
#include "tools/check/directives.h"
#include "tools/infer_layout.h"

#include <stdio.h>

void add_loop(Suite *suite, const TTest *test, size_t count) {
    enum { SECONDS = 300 }; /* against a hang; no test measures time */
    TCase *group = tcase_create(test->name);
    tcase_set_timeout(group, SECONDS);
    tcase_add_loop_test(group, test, 0, (int)count);
    suite_add_tcase(suite, group);
}

glob_t find_files(const char *pattern) {
    glob_t found;
    if (glob(pattern, GLOB_BRACE, NULL, &found)) {
        fprintf(stderr, "no file matches %s\n", pattern);
        exit(EXIT_FAILURE);
    }
    return found;
}

Source read_file(const char *path) {
    Source source;
    int error = source_read_file(&source, path, 1);
    if (error) {
        fprintf(stderr, "%s: %s\n", path, system_error(error));
        exit(EXIT_FAILURE);
    }
    return source;
}

void split_cases(const Source *file, void (*add)(Case)) {
    Text rest = {file->bytes, file->size};
    Case test = {file->name, 1, {rest.bytes, 0}};
    for (uint32_t number = 1; rest.size; number++) {
        Text line = text_split(&rest, '\n');
        if (text_starts_with(line, "; ----")) {
            add(test);
            test = (Case){file->name, number, {line.bytes, 0}};
        }
        test.text.size += line.size + (rest.bytes != NULL);
    }
    add(test);
}

static Text flags_of(Text text) {
    static const char key[] = "; flags:";
    const char *flags = system_memmem(text.bytes, text.size, key, strlen(key));
    if (!flags)
        return TEXT("");
    Text rest = text_drop(text, (size_t)(flags - text.bytes));
    return text_split(&rest, '\n');
}

unsigned release_of(Text text) {
    static const char key[] = "--llvm=";
    Text flags = flags_of(text);
    const char *flag = system_memmem(flags.bytes, flags.size, key, strlen(key));
    return flag ? (unsigned)strtoul(flag + strlen(key), NULL, 10) : RELEASE_ANY;
}

Checked *check_text(Text text, unsigned release) {
    return check_text_opting(text, release, text_contains(flags_of(text), "-Wall"));
}

Checked *check_text_opting(Text text, unsigned release, bool with_all_rules) {
    Checked *checked = memory_zeroed(1, sizeof *checked);
    checked->source = source_from_text("<stdin>", text);
    LoadOptions options = {.parse = {.release = release, .threads = 1}, .stage = STAGE_VERIFY};
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        options.opted.has[rule] = with_all_rules;
    checked->module = load_inferring_layout(&checked->source, &options,
                                            with_all_rules ? LAYOUT_AS_LLC : LAYOUT_AS_OPT,
                                            &checked->diagnostics);
    directives_apply(&checked->source, &options.opted, NULL, 1, &checked->diagnostics);
    return checked;
}

void checked_free(Checked *checked) {
    module_free(checked->module);
    diagnostics_free(&checked->diagnostics);
    source_free(&checked->source);
    free(checked);
}

int main(void) {
    Suite *suite = suite_create("llvet");
    add_support_tests(suite);
    add_float_tests(suite);
    add_case_tests(suite);
    add_bitcode_tests(suite);
    add_validation_tests(suite);
    add_parse_mode_tests(suite);
    add_release_choice_tests(suite);
    add_scanner_tests(suite);
    add_edit_tests(suite);
    add_fix_tests(suite);
    add_rule_tests(suite);
    add_comparison_tests(suite);
    add_command_line_tests(suite);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    // A name in CK_RUN_CASE that matches no test is a failure too.
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

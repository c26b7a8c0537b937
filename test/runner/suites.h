/* The test suites, and what they share. They run from the top of the project. */
#ifndef TEST_RUNNER_SUITES_H
#define TEST_RUNNER_SUITES_H

#include "ir/module.h"

#include <check.h>
#include <glob.h>

void add_case_tests(Suite *suite);
void add_bitcode_tests(Suite *suite);
void add_validation_tests(Suite *suite);
void add_parse_mode_tests(Suite *suite);
void add_release_choice_tests(Suite *suite);
void add_scanner_tests(Suite *suite);
void add_edit_tests(Suite *suite);
void add_fix_tests(Suite *suite);
void add_rule_tests(Suite *suite);
void add_float_tests(Suite *suite);
void add_support_tests(Suite *suite);
void add_comparison_tests(Suite *suite);
void add_command_line_tests(Suite *suite);

/* Adds a test that runs `count` times, with `_i` counting from 0. */
void add_loop(Suite *suite, const TTest *test, size_t count);
/* The modules with marked diagnostics, those with an expected print, and all of them. */
#define CHECK_CASES "test/{parser,verify}/*/*.ll"
#define PRINT_CASES "test/ir/print/*/*.ll"
#define ALL_CASES "test/{parser,verify,ir/print,conversion}/*/*.ll"
/* At least one must match. */
glob_t find_files(const char *pattern);
Source read_file(const char *path);

/* The same numbers on every system. */
static inline uint32_t next_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 32);
}

/* One module of a file of tests. */
typedef struct {
    const char *path;
    uint32_t first_line;
    Text text;
} Case;

/* Calls `add` for each module of the file: a line `; ----` starts a new one. */
void split_cases(const Source *file, void (*add)(Case));

/* A module, with the sorted diagnostics that `llvet check` would show. */
typedef struct {
    Source source;
    Module *module;
    Diagnostics diagnostics;
} Checked;

/* What a `; flags: --llvm=N` line asks for, or RELEASE_ANY. */
unsigned release_of(Text text);
/* With the opt-in rules if a `; flags:` line has -Wall. */
Checked *check_text(Text text, unsigned release);
Checked *check_text_opting(Text text, unsigned release, bool with_all_rules);
void checked_free(Checked *checked);

#endif

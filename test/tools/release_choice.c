/* Without --llvm, only some releases are tried. The result must be that of trying them all. */
#include "test/runner/suites.h"
#include "tools/load.h"

static glob_t files;

/* The release that reads the text, or RELEASE_ANY. */
static unsigned reader_of(const Source *source, unsigned release) {
    LoadOptions options = {
        .parse = {.release = release, .release_origin = RELEASE_CHOSEN, .threads = 1},
        .stage = STAGE_VERIFY,
        .accepts_older = true};
    Diagnostics diagnostics = {0};
    Module *m = load_module(source, &options, &diagnostics);
    unsigned reader = diagnostics_count(&diagnostics, SEVERITY_ERROR) ? RELEASE_ANY : m->release;
    module_free(m);
    diagnostics_free(&diagnostics);
    return reader;
}

static void check_case(Case test) {
    Source source = source_from_text(test.path, test.text);
    unsigned wanted = RELEASE_ANY;
    for (unsigned release = RELEASE_DEFAULT; !wanted && release <= RELEASE_NEWEST; release++)
        wanted = reader_of(&source, release);
    for (unsigned release = RELEASE_DEFAULT - 1; !wanted && release >= RELEASE_OLDEST; release--)
        wanted = reader_of(&source, release);
    unsigned chosen = reader_of(&source, RELEASE_ANY);
    ck_assert_msg(chosen == wanted, "%s:%u is read as release %u, expected %u", test.path,
                  test.first_line, chosen, wanted);
    source_free(&source);
}

START_TEST(the_chosen_release_is_the_first_that_reads_the_text) {
    Source file = read_file(files.gl_pathv[_i]);
    split_cases(&file, check_case);
    source_free(&file);
}
END_TEST

void add_release_choice_tests(Suite *suite) {
    files = find_files(ALL_CASES);
    add_loop(suite, the_chosen_release_is_the_first_that_reads_the_text, files.gl_pathc);
}

/* Parsing must give the same result with or without the fast path and chunks. */
#include "test/parser/parse_modes.h"
#include "test/runner/suites.h"

#include "parser/parser.h"

static glob_t files;
/* What ran in each mode for the last text. */
static ParseTestHooks ran[PARSE_MODE_COUNT];

static void assert_modes_agree(const Case *test, Text text) {
    Source source = source_from_text(test->path, text);
    Buffer usual =
        parse_and_describe(PARSE_DEFAULT, &source, release_of(text), &ran[PARSE_DEFAULT]);
    for (ParseMode mode = PARSE_DEFAULT + 1; mode < PARSE_MODE_COUNT; mode++) {
        Buffer other = parse_and_describe(mode, &source, release_of(text), &ran[mode]);
        ck_assert_msg(text_equal(buffer_text(&usual), buffer_text(&other)),
                      "%s:%u differs when read %s:\n%.2000s", test->path, test->first_line,
                      parse_modes[mode].name, source.bytes);
        buffer_free(&other);
    }
    /* Otherwise an optimisation would be compared with itself. */
    ck_assert_uint_eq(ran[PARSE_GRAMMAR].fast_path_tokens, 0);
    ck_assert_uint_eq(ran[PARSE_DEFAULT].merged_chunks, 0);
    buffer_free(&usual);
    source_free(&source);
}

/* Twice the text defines every name again, and half of it leaves names undefined and a body open.
 */
static void check_case(Case test) {
    Buffer twice = {0};
    buffer_add_text(&twice, test.text);
    buffer_add_text(&twice, test.text);
    assert_modes_agree(&test, test.text);
    assert_modes_agree(&test, buffer_text(&twice));
    assert_modes_agree(&test, text_drop(test.text, test.text.size / 2));
    assert_modes_agree(&test, (Text){test.text.bytes, test.text.size / 2});
    buffer_free(&twice);
}

START_TEST(every_parse_mode_gives_the_same_result) {
    Source file = read_file(files.gl_pathv[_i]);
    split_cases(&file, check_case);
    source_free(&file);
}
END_TEST

/* Each optimisation falls back silently, so equal results do not show that it ran. */
START_TEST(every_optimisation_runs_in_its_modes) {
    static const struct {
        const char *text;
        uint32_t fast_path_tokens, entities;
    } samples[] = {
        {"declare dso_local void @f()\n", 1, 1},
        {"declare void @f(i32 %a, ptr)\n", 4, 1},
        {"declare void @f() nounwind\ndeclare void @g()\n", 1, 2},
        {"define i32 @f() {\n  %a = add i32 1, 2\n  ret i32 %a\n}\n", 9, 1},
        {"!0 = !{null}\n!1 = !{!0, !0}\n", 6, 2},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        assert_modes_agree(&(Case){.path = "sample.ll"}, text_of(samples[i].text));
        ck_assert_msg(ran[PARSE_DEFAULT].fast_path_tokens == samples[i].fast_path_tokens,
                      "the fast path took %u tokens of %s", ran[PARSE_DEFAULT].fast_path_tokens,
                      samples[i].text);
        ck_assert_uint_eq(ran[PARSE_ENTITIES].merged_chunks, samples[i].entities);
        ck_assert_uint_eq(ran[PARSE_THREADS].merged_chunks, samples[i].entities);
        ck_assert_uint_eq(ran[PARSE_IN_TURNS].merged_chunks, samples[i].entities / 2);
        ck_assert_uint_eq(ran[PARSE_CHUNKS].merged_chunks, 1);
    }
}
END_TEST

/* The main parser reads what no worker has taken, so a thread that starts late may get nothing. */
START_TEST(a_large_file_gets_every_optimisation_by_default) {
    enum { SIZE = 4 << 20, MOST_TRIES = 50 };
    Buffer text = {0};
    uint32_t functions = 0;
    while (text.size < SIZE)
        buffer_format(&text, "define void @f%u() {\n  ret void ; %200s\n}\n", functions++, "");
    Source source = source_from_buffer("large.ll", text);
    ParseTestHooks hooks = {0};
    Diagnostics diagnostics = {0};
    ParseOptions options = {.release = RELEASE_DEFAULT, .threads = 2, .test_hooks = &hooks};
    for (int tries = 0; tries < MOST_TRIES && !hooks.merged_chunks; tries++) {
        Module *m = parse_module(&source, &options, &diagnostics);
        ck_assert_uint_eq(m->global_order.count, functions);
        module_free(m);
    }
    ck_assert_uint_eq(diagnostics.list.count, 0);
    ck_assert_uint_ge(hooks.fast_path_tokens, functions);
    ck_assert_uint_gt(hooks.merged_chunks, 0);
    diagnostics_free(&diagnostics);
    source_free(&source);
}
END_TEST

void add_parse_mode_tests(Suite *suite) {
    files = find_files(ALL_CASES);
    add_loop(suite, every_parse_mode_gives_the_same_result, files.gl_pathc);
    add_loop(suite, every_optimisation_runs_in_its_modes, 1);
    add_loop(suite, a_large_file_gets_every_optimisation_by_default, 1);
}

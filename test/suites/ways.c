/* The ways of reading one text must agree: with the shortcuts or by the grammar alone, with phrases
 * or by the scanner alone, and on one thread or cut into stretches. */
#include "test/ways/ways.h"
#include "test/suites/suites.h"

static glob_t files;

static void assert_ways_agree(const Case *test, Text text) {
    Source source = source_from_text(test->path, text);
    Buffer usual = way_read(WAY_USUAL, &source, release_of(text));
    for (Way way = WAY_USUAL + 1; way < WAY_COUNT; way++) {
        Buffer other = way_read(way, &source, release_of(text));
        ck_assert_msg(text_equal(buffer_text(&usual), buffer_text(&other)),
                      "%s:%u differs when read %s:\n%.2000s", test->path, test->first_line,
                      ways[way].name, source.bytes);
        buffer_free(&other);
    }
    buffer_free(&usual);
    source_free(&source);
}

/* Twice the text defines every name again, and half of it leaves names undefined and a body open.
 */
static void check_case(Case test) {
    Buffer twice = {0};
    buffer_add_text(&twice, test.text);
    buffer_add_text(&twice, test.text);
    assert_ways_agree(&test, test.text);
    assert_ways_agree(&test, buffer_text(&twice));
    assert_ways_agree(&test, text_drop(test.text, test.text.size / 2));
    assert_ways_agree(&test, (Text){test.text.bytes, test.text.size / 2});
    buffer_free(&twice);
}

START_TEST(every_file_reads_the_same_each_way) {
    Source file = read_file(files.gl_pathv[_i]);
    split_cases(&file, check_case);
    source_free(&file);
}
END_TEST

void add_way_tests(Suite *suite) {
    files = find_files("test/*/*/*.ll");
    add_loop(suite, every_file_reads_the_same_each_way, files.gl_pathc);
}

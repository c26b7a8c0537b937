/* Runs the .ll files of test/verify and test/ir/print; docs/development.md describes their form. */
#include "ir/print/print.h"
#include "test/runner/suites.h"
#include "tools/commands/commands.h"
#include "tools/fmt/layout.h"
#include "tools/report/formats.h"

#include <ctype.h>
#include <unistd.h>

static VECTOR(Case) check_cases;
static glob_t check_files, print_files;
static VECTOR(Source) sources;
static Buffer printed_text; /* all of test/ir/print */

static void add_check_case(Case test) {
    vector_push(&check_cases, test);
}

static uint32_t count_of(Text text, const char *part) {
    uint32_t count = 0;
    for (const char *at; (at = system_memmem(text.bytes, text.size, part, strlen(part))); count++)
        text = text_drop(text, (size_t)(at - text.bytes) + 1);
    return count;
}

/* Uses up the first free marker of `line` that is `; error[rule]` or the like, then `suffix`, then
 * words of the message. `used` holds the addresses of the markers that are taken. */
static bool take_marker(Text line, const Diagnostic *diagnostic, const char *suffix, Map *used) {
    Buffer marker = {0};
    buffer_format(&marker, "; %s[%s]%s: ", severity_name(diagnostic->severity),
                  rule_name(diagnostic->rule), suffix);
    bool found = false;
    for (const char *at;
         !found && (at = system_memmem(line.bytes, line.size, marker.bytes, marker.size));) {
        line = text_drop(line, (size_t)(at - line.bytes) + marker.size);
        Text rest = line, words = text_trim(text_split(&rest, ';'));
        uint32_t *is_used = map_at(used, (uintptr_t)at);
        found = !*is_used && system_memmem(diagnostic->message, strlen(diagnostic->message),
                                           words.bytes, words.size);
        *is_used |= found;
    }
    buffer_free(&marker);
    return found;
}

/* A marker may give the first and last column of the range, as in `; error[rule]@7-9: words`. */
static bool is_marked(const Presenter *lines, const Diagnostic *diagnostic, Map *used) {
    Text line = presenter_line(lines, diagnostic->at.loc);
    uint32_t column = presenter_position(lines, diagnostic->at.loc).column;
    Buffer columns = {0};
    buffer_format(&columns, "@%u-%u", column, column + presenter_extent(lines, diagnostic->at) - 1);
    bool found = take_marker(line, diagnostic, buffer_string(&columns), used) ||
                 take_marker(line, diagnostic, "", used);
    buffer_free(&columns);
    return found;
}

static void assert_round_trip(const Checked *checked, const char *path) {
    Diagnostics diagnostics = {0};
    roundtrip_module(checked->module, print_module_to_buffer, &diagnostics);
    ck_assert_msg(!diagnostics.list.count, "%s: %s", path,
                  diagnostics.list.count ? diagnostics.list.items->message : "");
    diagnostics_free(&diagnostics);
}

START_TEST(diagnostics_are_as_marked) {
    const Case *test = &check_cases.items[_i];
    Checked *checked = check_text(test->text, release_of(test->text));
    Presenter lines = presenter_start(&checked->source, FORMAT_SHORT, false, NULL);
    Map used = {0};
    for (uint32_t i = 0; i < checked->diagnostics.list.count; i++) {
        const Diagnostic *diagnostic = &checked->diagnostics.list.items[i];
        ck_assert_msg(is_marked(&lines, diagnostic, &used), "%s:%u: unexpected: %s [%s]",
                      test->path,
                      test->first_line + presenter_position(&lines, diagnostic->at.loc).line - 1,
                      diagnostic->message, rule_name(diagnostic->rule));
    }
    ck_assert_msg(checked->diagnostics.list.count ==
                      count_of(test->text, "; error[") + count_of(test->text, "; warning["),
                  "%s:%u: a marked diagnostic is missing", test->path, test->first_line);
    if (!diagnostics_count(&checked->diagnostics, SEVERITY_ERROR))
        assert_round_trip(checked, test->path);
    map_free(&used);
    presenter_free(&lines);
    checked_free(checked);
}
END_TEST

static void assert_same_text(Text found, Text wanted, const char *path) {
    for (uint32_t number = 1; found.bytes || wanted.bytes; number++) {
        Text a = found.bytes ? text_split(&found, '\n') : TEXT("<end>"),
             b = wanted.bytes ? text_split(&wanted, '\n') : TEXT("<end>");
        ck_assert_msg(text_equal(a, b), "%s: line %u is\n%.*s\nexpected\n%.*s", path, number,
                      (int)a.size, a.bytes, (int)b.size, b.bytes);
    }
}

START_TEST(print_is_as_expected) {
    const char *path = print_files.gl_pathv[_i];
    Buffer expected_path = {0}, printed = {0}, tidy = {0};
    buffer_format(&expected_path, "%.*s.out", (int)(strlen(path) - strlen(".ll")), path);
    Source input = read_file(path), expected = read_file(access(buffer_string(&expected_path), F_OK)
                                                             ? path
                                                             : buffer_string(&expected_path));
    Text text = {input.bytes, input.size};
    Checked *checked = check_text_opting(text, release_of(text), false);
    ck_assert_msg(!diagnostics_count(&checked->diagnostics, SEVERITY_ERROR), "%s has an error",
                  path);
    print_module_to_buffer(checked->module, &printed);
    assert_same_text(buffer_text(&printed), (Text){expected.bytes, expected.size}, path);
    assert_round_trip(checked, path);
    layout_tidy(&expected, &tidy);
    assert_same_text(buffer_text(&tidy), buffer_text(&printed), path);
    checked_free(checked);
    source_free(&input);
    source_free(&expected);
    buffer_free(&expected_path);
    buffer_free(&printed);
    buffer_free(&tidy);
}
END_TEST

static void note_if_unused(Buffer *unused, const char *word, Releases releases) {
    Text rest = buffer_text(&printed_text);
    if (releases.last < RELEASE_OLDEST)
        return;
    for (const char *at; (at = system_memmem(rest.bytes, rest.size, word, strlen(word)));
         rest = text_drop(rest, (size_t)(at - rest.bytes) + 1))
        if (!isalnum((unsigned char)at[strlen(word)]) && !isalnum((unsigned char)at[-1]))
            return;
    buffer_format(unused, " %s", word);
}

START_TEST(every_row_of_the_tables_is_printed_somewhere) {
    Buffer unused = {0};
    for (size_t i = 0; i < OPCODE_COUNT; i++)
        note_if_unused(&unused, opcode_table[i].spelling, opcode_table[i].releases);
    for (size_t i = 0; i < FLAG_WORD_COUNT; i++)
        note_if_unused(&unused, flag_table[i].spelling, flag_table[i].releases);
    for (size_t i = 0; i < ATTR_WORD_COUNT; i++)
        note_if_unused(&unused, attr_table[i].spelling, attr_table[i].releases);
    for (size_t i = MD_LOCATION; i < NODE_KIND_COUNT; i++) {
        note_if_unused(&unused, node_table[i].spelling, node_table[i].releases);
        for (size_t k = 0; k < node_table[i].field_count; k++)
            note_if_unused(&unused, node_table[i].fields[k].spelling,
                           node_table[i].fields[k].releases);
    }
    ck_assert_msg(!unused.size, "no file of test/ir/print has:%s", buffer_string(&unused));
}
END_TEST

void add_case_tests(Suite *suite) {
    check_files = find_files(CHECK_CASES);
    print_files = find_files(PRINT_CASES);
    for (size_t i = 0; i < check_files.gl_pathc; i++) {
        vector_push(&sources, read_file(check_files.gl_pathv[i]));
        split_cases(&vector_last(&sources), add_check_case);
    }
    for (size_t i = 0; i < print_files.gl_pathc; i++) {
        Source source = read_file(print_files.gl_pathv[i]);
        buffer_add_char(&printed_text, '\n');
        buffer_add_text(&printed_text, (Text){source.bytes, source.size});
        source_free(&source);
    }
    add_loop(suite, diagnostics_are_as_marked, check_cases.count);
    add_loop(suite, print_is_as_expected, print_files.gl_pathc);
    add_loop(suite, every_row_of_the_tables_is_printed_somewhere, 1);
}

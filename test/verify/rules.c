/* The examples of `llvet explain`: the wrong one raises its rule, and the right one nothing. */
#include "test/runner/suites.h"
#include "tools/report/presenter.h"

static Checked *check_example(Rule rule, Text text) {
    return check_text_opting(text, release_of(text), rule_is_opt_in(rule));
}

/* A rule that no small module can show is tested through the command line. */
static bool is_named_by_a_script(Rule rule) {
    glob_t scripts = find_files("test/tools/*.sh");
    bool is_named = false;
    for (size_t i = 0; i < scripts.gl_pathc; i++) {
        Source script = read_file(scripts.gl_pathv[i]);
        is_named |= text_contains((Text){script.bytes, script.size}, rule_name(rule));
        source_free(&script);
    }
    globfree(&scripts);
    return is_named;
}

START_TEST(examples_show_their_rule) {
    Rule rule = (Rule)_i;
    Buffer wrong = {0}, right = {0};
    if (!rule_example(rule, false, &wrong) || !rule_example(rule, true, &right)) {
        ck_assert_msg(is_named_by_a_script(rule), "%s has no example and no test", rule_name(rule));
        return;
    }
    Checked *bad = check_example(rule, buffer_text(&wrong)),
            *good = check_example(rule, buffer_text(&right));
    bool is_raised = false;
    for (uint32_t i = 0; i < bad->diagnostics.list.count; i++)
        is_raised |= bad->diagnostics.list.items[i].rule == rule;
    ck_assert_msg(is_raised, "%s is not raised by its wrong example", rule_name(rule));
    ck_assert_msg(!good->diagnostics.list.count, "the right example of %s gives: %s",
                  rule_name(rule),
                  good->diagnostics.list.count ? good->diagnostics.list.items->message : "");
    checked_free(bad);
    checked_free(good);
    buffer_free(&wrong);
    buffer_free(&right);
}
END_TEST

void add_rule_tests(Suite *suite) {
    add_loop(suite, examples_show_their_rule, RULE_COUNT);
}

/* The examples of `llvet explain`: the wrong one raises its rule, and the right one nothing. */
#include "test/suites/suites.h"
#include "tools/report/explanations.h"

static Checked *check_example(Rule rule, Text text) {
    return check_text_opting(text, release_of(text), rule_is_opt_in(rule));
}

START_TEST(examples_show_their_rule) {
    Rule rule = (Rule)_i;
    Buffer wrong = {0}, right = {0};
    if (!rule_example(rule, false, &wrong) || !rule_example(rule, true, &right)) {
        ck_assert(rule == RULE_LIMIT ||
                  rule == RULE_ROUNDTRIP); /* see cli/limits.sh and comparison.c */
        return;
    }
    Checked *bad = check_example(rule, buffer_text(&wrong)),
            *good = check_example(rule, buffer_text(&right));
    bool is_raised = false;
    for (uint32_t i = 0; i < bad->findings.list.count; i++)
        is_raised |= bad->findings.list.items[i].rule == rule;
    ck_assert_msg(is_raised, "%s is not raised by its wrong example", rule_name(rule));
    ck_assert_msg(!good->findings.list.count, "the right example of %s gives: %s", rule_name(rule),
                  good->findings.list.count ? good->findings.list.items->message : "");
    checked_free(bad);
    checked_free(good);
    buffer_free(&wrong);
    buffer_free(&right);
}
END_TEST

void add_rule_tests(Suite *suite) {
    add_loop(suite, examples_show_their_rule, RULE_COUNT);
}

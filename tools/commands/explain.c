/* explain: the list of rules, or one rule with its examples. */
#include "tools/commands/commands.h"
#include "tools/report/presenter.h"
#include "tools/report/table.h"
#include "tools/report/terminal.h"

static void list_rules(Buffer *out) {
    Buffer cells = {0};
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        buffer_format(&cells, "%s\t%s\t%s\n", rule_name(rule), rule_level_name(rule),
                      rule_summary(rule));
    table_align(out, buffer_text(&cells), "");
    buffer_free(&cells);
}

static void add_example(Buffer *out, Rule rule, bool is_right) {
    Buffer example = {0};
    if (rule_example(rule, is_right, &example))
        buffer_format(out, "\n%s:%s\n", is_right ? "Right" : "Wrong",
                      example.size ? "\n" : " an empty file.");
    table_align(out, buffer_text(&example), "    ");
    buffer_free(&example);
}

static void explain_rule(Buffer *out, Rule rule) {
    buffer_format(out, "%s (%s)\n\n%s\n", rule_name(rule), rule_level_name(rule),
                  rule_summary(rule));
    add_example(out, rule, false);
    add_example(out, rule, true);
}

Status run_explain(const char *name) {
    Outcome outcome = {0};
    Rule rule = 0;
    while (name && rule < RULE_COUNT && strcmp(name, rule_name(rule)) != 0)
        rule++;
    if (rule == RULE_COUNT) {
        Text nearest = rule_nearest(text_of(name));
        say(nearest.size ? "there is no rule '%s'; did you mean '%s'?"
                         : "there is no rule '%s'; 'llvet explain' lists them",
            name, nearest.bytes);
        return EXIT_TROUBLE;
    }
    if (name)
        explain_rule(&outcome.out, rule);
    else
        list_rules(&outcome.out);
    return outcome_finish(&outcome);
}

/* The engine of --fix, on made-up diagnostics whose fixes are as awkward as a real one might be. */
#include "tools/check/fixes.h"
#include "test/runner/suites.h"
#include "tools/report/formats.h"

/* Wherever `wrong` stands there is a diagnostic, whose fix writes `right`. */
typedef struct {
    const char *wrong, *right;
    Rule rule;
} Habit;

#define WARNS RULE_CALL_MISMATCH
#define FAILS RULE_CALL

static const struct {
    const char *text;
    Habit habits[2];
    const char *result; /* NULL if nothing may change */
    const char *hunks;  /* or NULL */
} cases[] = {
    /* One fix leads to the next. */
    {"@g = global i8 1\n",
     {{"i8", "i16", WARNS}, {"i16", "i32", WARNS}},
     "@g = global i32 1\n",
     NULL},
    /* Of two that overlap, the second finds nothing left to do. */
    {"@g = global i8 1\n",
     {{"i8", "i9", WARNS}, {"i8 1", "i7 0", WARNS}},
     "@g = global i9 1\n",
     NULL},
    /* A harmful fix is left out, and its neighbours are made. */
    {"@a = global i8 1\n@b = global i8 2\n@c = global i8 1\n",
     {{" 1", " 3", WARNS}, {" 2", " null", WARNS}},
     "@a = global i8 3\n@b = global i8 2\n@c = global i8 3\n",
     NULL},
    /* An error that a fix uncovers is no harm if it can be fixed too. */
    {"@g = global i8 1\n", {{" 1", " 2", WARNS}, {" 2", " 3", FAILS}}, "@g = global i8 3\n", NULL},
    {"@g = global i8 1\n", {{" 1", " 2", WARNS}, {" 2", " 1", FAILS}}, NULL, NULL},
    /* Fixes that undo each other, or do nothing, or take a comment away. */
    {"@g = global i8 1\n", {{" 1", " 2", WARNS}, {" 2", " 1", WARNS}}, NULL, NULL},
    {"@g = global i8 1\n", {{" 1", " 1", WARNS}}, NULL, NULL},
    {"@g = global i8 ; why\n1\n", {{"; why\n1", "2", WARNS}}, NULL, NULL},
    {"@g = global i8 /* why */ 1\n", {{"/* why */ 1", "2", WARNS}}, NULL, NULL},
    /* Lines come and go. An error that stays is the same one, though its line moves. */
    {"@a = global i8 1\r\n@z = global i8 9\r\n",
     {{"@a", "@n = global i8 0\n@b", WARNS}, {"@z", "@z", FAILS}},
     "@n = global i8 0\r\n@b = global i8 1\r\n@z = global i8 9\r\n",
     "@@ -1,2 +1,3 @@\n-@a = global i8 1\r\n+@n = global i8 0\r\n+@b = global i8 1\r\n"
     " @z = global i8 9\r\n"},
    {"@a = global i8 1\n@b = global i8 2\n@c = global i8 3",
     {{"@b = global i8 2\n", "", WARNS}, {"3", "4\n", WARNS}},
     "@a = global i8 1\n@c = global i8 4\n",
     "@@ -1,3 +1,2 @@\n @a = global i8 1\n-@b = global i8 2\n-@c = global i8 3\n"
     "\\ No newline at end of file\n+@c = global i8 4\n"},
};

static const Habit *habits;

static void find_habits(const Module *m, Diagnostics *diagnostics) {
    const char *text = m->source->bytes;
    for (const Habit *habit = habits; habit < habits + 2 && habit->wrong; habit++) {
        for (const char *at = text; (at = strstr(at, habit->wrong)); at++) {
            SourceRange place = range_between(at - text, at - text + strlen(habit->wrong));
            Diagnostic *diagnostic =
                diagnostics_add_at(diagnostics, place, habit->rule, "%s", habit->wrong);
            fix_edit(diagnostic_fix(diagnostic, "fix it"), SPLICE_REPLACE, place, "%s",
                     habit->right);
        }
    }
}

START_TEST(fixes_give_the_stated_text) {
    habits = cases[_i].habits;
    Settings settings = settings_make(NULL, NULL);
    Checker checker = {&settings, 1, find_habits};
    Source source = source_from_text("a.ll", text_of(cases[_i].text));
    Diagnostics diagnostics = {0};
    FixedText draft, again;
    check_source(&checker, &source, &diagnostics);
    ck_assert_int_eq(fixes_apply(&checker, &source, &diagnostics, &draft),
                     cases[_i].result != NULL);
    if (cases[_i].result) {
        ck_assert_str_eq(draft.source.bytes, cases[_i].result);
        ck_assert(!fixes_apply(&checker, &draft.source, &draft.diagnostics, &again));
        Buffer patch = {0};
        patch_add(&patch, &source, &draft.source, &draft.moved, false);
        if (cases[_i].hunks)
            ck_assert_str_eq(strstr(buffer_string(&patch), "@@"), cases[_i].hunks);
        buffer_free(&patch);
        draft_free(&draft);
    }
    diagnostics_free(&diagnostics);
    source_free(&source);
}
END_TEST

void add_fix_tests(Suite *suite) {
    add_loop(suite, fixes_give_the_stated_text, COUNT_OF(cases));
}

/* Adds up the counts and notices of files, and puts the totals into words. */
#include "tools/report/totals.h"

void notices_add(Notices *notices, NoticeKind kind, const char *file, Text message) {
    Notice notice = {kind, file ? string_copy(text_of(file)) : NULL, string_copy(message)};
    vector_push(notices, notice);
}

void notices_add_all(Notices *notices, const Notices *more) {
    for (uint32_t i = 0; i < more->count; i++) {
        const Notice *notice = &more->items[i];
        notices_add(notices, notice->kind, notice->file, text_of(notice->message));
    }
}

void notices_free(Notices *notices) {
    for (uint32_t i = 0; i < notices->count; i++) {
        free(notices->items[i].file);
        free(notices->items[i].message);
    }
    vector_free(notices);
}

const Fix *diagnostic_safe_fix(const Diagnostic *diagnostic) {
    for (uint32_t i = 0; i < diagnostic->fixes.count; i++)
        if (!diagnostic->fixes.items[i].is_guess && diagnostic->fixes.items[i].edits.count)
            return &diagnostic->fixes.items[i];
    return NULL;
}

static void add_to_rule(Totals *totals, Rule rule, RuleCount more) {
    if (!totals->by_rule)
        totals->by_rule = memory_zeroed(RULE_COUNT, sizeof *totals->by_rule);
    totals->by_rule[rule].errors += more.errors;
    totals->by_rule[rule].warnings += more.warnings;
    totals->by_rule[rule].fixable += more.fixable;
}

void totals_count_rule(Totals *totals, const Diagnostic *diagnostic) {
    bool is_error = diagnostic->severity == SEVERITY_ERROR;
    add_to_rule(totals, diagnostic->rule,
                (RuleCount){is_error, !is_error, diagnostic_safe_fix(diagnostic) != NULL});
}

void totals_merge(Totals *total, Totals *part) {
    total->files += part->files;
    total->files_with_diagnostics += part->files_with_diagnostics;
    total->errors += part->errors;
    total->warnings += part->warnings;
    total->skipped += part->skipped;
    total->fixed += part->fixed;
    for (Rule rule = 0; part->by_rule && rule < RULE_COUNT; rule++)
        add_to_rule(total, rule, part->by_rule[rule]);
    notices_add_all(&total->notices, &part->notices);
    totals_free(part);
}

static uint32_t diagnostics_of(const RuleCount *counts, Rule rule) {
    return counts[rule].errors + counts[rule].warnings;
}

static int by_frequency(const void *left, const void *right, void *counts) {
    Rule a = *(const Rule *)left, b = *(const Rule *)right;
    if (diagnostics_of(counts, a) != diagnostics_of(counts, b))
        return diagnostics_of(counts, a) > diagnostics_of(counts, b) ? -1 : 1;
    return strcmp(rule_name(a), rule_name(b));
}

uint32_t totals_rank_rules(const Totals *totals, Rule rules[RULE_COUNT]) {
    uint32_t count = 0;
    for (Rule rule = 0; totals->by_rule && rule < RULE_COUNT; rule++)
        if (diagnostics_of(totals->by_rule, rule))
            rules[count++] = rule;
    sort_items_with(rules, count, sizeof *rules, by_frequency, totals->by_rule);
    return count;
}

void totals_describe(Buffer *out, const Totals *totals) {
    buffer_format(out, "%u error%s and %u warning%s in %u of %u file%s", totals->errors,
                  plural(totals->errors), totals->warnings, plural(totals->warnings),
                  totals->files_with_diagnostics, totals->files, plural(totals->files));
}

void totals_tabulate(Buffer *out, const Totals *totals) {
    enum { COUNT_WIDTH = 6 };
    Rule rules[RULE_COUNT];
    uint32_t count = totals_rank_rules(totals, rules);
    size_t name_width = 0;
    for (uint32_t i = 0; i < count; i++)
        if (strlen(rule_name(rules[i])) > name_width)
            name_width = strlen(rule_name(rules[i]));
    for (uint32_t i = 0; i < count; i++) {
        RuleCount found = totals->by_rule[rules[i]];
        buffer_format(out, "%*u  %-*s  %s", COUNT_WIDTH, found.errors + found.warnings,
                      (int)name_width, rule_name(rules[i]), found.errors ? "error" : "warning");
        if (found.fixable)
            buffer_format(out, ", %u fixable", found.fixable);
        buffer_add_char(out, '\n');
    }
}

void totals_free(Totals *totals) {
    free(totals->by_rule);
    totals->by_rule = NULL;
    notices_free(&totals->notices);
}

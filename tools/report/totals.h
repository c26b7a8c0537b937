/* What a file or a whole run comes to: its counts, and what there is to say beside the diagnostics.
 */
#ifndef TOOLS_REPORT_TOTALS_H
#define TOOLS_REPORT_TOTALS_H

#include "ir/diagnostics/diagnostic.h"

typedef enum {
    NOTICE_TROUBLE, /* a file or folder could not be used */
    NOTICE_CUT,     /* files, diagnostics or fixes were left out */
} NoticeKind;

typedef struct {
    NoticeKind kind;
    char *file; /* or NULL */
    char *message;
} Notice;

typedef VECTOR(Notice) Notices;

/* Copies its arguments. */
void notices_add(Notices *notices, NoticeKind kind, const char *file, Text message);
void notices_add_all(Notices *notices, const Notices *more);
void notices_free(Notices *notices);

typedef struct {
    uint32_t errors, warnings, fixable;
} RuleCount;

/* Zeroed totals are empty. */
typedef struct {
    uint32_t files, files_with_diagnostics, errors, warnings;
    uint32_t skipped;    /* files, by --lit */
    uint32_t fixed;      /* diagnostics, by --fix */
    RuleCount *by_rule;  /* RULE_COUNT of them once one is counted, for --statistics */
    bool has_statistics; /* they are asked for */
    Notices notices;
} Totals;

void totals_count_rule(Totals *totals, const Diagnostic *diagnostic);
/* Adds `part`, and frees it. */
void totals_merge(Totals *total, Totals *part);
/* Fills `rules` with those that were counted, most frequent first, and returns how many they are.
 */
uint32_t totals_rank_rules(const Totals *totals, Rule rules[RULE_COUNT]);
/* As `1 error and 2 warnings in 1 of 9 files`. */
void totals_describe(Buffer *out, const Totals *totals);
/* The table of --statistics. */
void totals_tabulate(Buffer *out, const Totals *totals);
void totals_free(Totals *totals);

/* The fix that has one sensible reading, or NULL. */
const Fix *diagnostic_safe_fix(const Diagnostic *diagnostic);

#endif

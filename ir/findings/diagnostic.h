/* Findings as data. The library gathers them here; the tools filter and show them. */
#ifndef IR_FINDINGS_DIAGNOSTIC_H
#define IR_FINDINGS_DIAGNOSTIC_H

#include "ir/findings/place.h"

typedef enum {
#define RULE(id, ...) RULE_##id,
#include "ir/findings/rules.def"
#undef RULE
    RULE_COUNT
} Rule;

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

const char *rule_name(Rule rule);
Severity rule_severity(Rule rule);
/* Whether it is a warning that is off until -Wall or --select asks for it. */
bool rule_is_opt_in(Rule rule);

typedef struct {
    bool has[RULE_COUNT];
} RuleSet;

/* Adds the rules whose names match a shell pattern, and returns whether there is one. */
bool rules_match(Text pattern, RuleSet *rules);
/* The name that a misspelt one stands for, as a C string; or an empty text. */
Text rule_nearest(Text name);

/* A related place. */
typedef struct {
    Place at;
    char *message;
} Note;

/* What an edit does at its place. Once located, every edit is a SPLICE_REPLACE. */
typedef enum {
    SPLICE_REPLACE,
    SPLICE_BEFORE,
    SPLICE_AFTER,
    SPLICE_REMOVE, /* with one neighbouring space */
} Splice;

typedef struct {
    Place at;
    Splice splice;
    char *text;
} TextEdit;

/* A change to the source that answers a finding. Its edits are made together, and do not overlap.
 */
typedef struct {
    char *title;
    bool is_guess; /* it is offered, but never applied unasked */
    VECTOR(TextEdit) edits;
} Fix;

/* Messages begin in lower case, have no final period, and say what was found before what was
 * wanted. They may hold any byte but NUL: escaping is the business of each output format. */
typedef struct {
    Rule rule;
    Severity severity;
    Place at;
    char *message;
    char *help; /* the cure, or NULL */
    VECTOR(Note) notes;
    VECTOR(Fix) fixes; /* alternatives, of which at most one is no guess */
} Diagnostic;

/* A zeroed list is empty. It is for one thread: each worker fills its own. */
typedef struct {
    VECTOR(Diagnostic) list;
    VECTOR(char *) fragments;
} Diagnostics;

/* The result holds until the next finding is added. */
Diagnostic *diagnostics_add(Diagnostics *all, Loc loc, Rule rule, const char *format, ...)
    PRINTF_LIKE(4);
Diagnostic *diagnostics_add_at(Diagnostics *all, Place at, Rule rule, const char *format, ...)
    PRINTF_LIKE(4);
Diagnostic *diagnostics_add_list(Diagnostics *all, Place at, Rule rule, const char *format,
                                 va_list arguments);

/* These return `finding`, and do nothing if it is NULL. */
Diagnostic *diagnostic_help(Diagnostic *finding, const char *format, ...) PRINTF_LIKE(2);
Diagnostic *diagnostic_note(Diagnostic *finding, Loc loc, const char *format, ...) PRINTF_LIKE(3);
Diagnostic *diagnostic_note_at(Diagnostic *finding, Place at, const char *format, ...)
    PRINTF_LIKE(3);

/* Each starts a fix with this title, to which fix_edit adds. They return NULL if `finding` is. */
Fix *diagnostic_fix(Diagnostic *finding, const char *format, ...) PRINTF_LIKE(2);
Fix *diagnostic_guess(Diagnostic *finding, const char *format, ...) PRINTF_LIKE(2);
/* These return `fix`, and do nothing if it is NULL. */
Fix *fix_edit(Fix *fix, Splice splice, Place at, const char *format, ...) PRINTF_LIKE(4);
Fix *fix_remove(Fix *fix, Place at);
void fix_free(Fix *fix);

/* A C string for use in a message, clipped if long, that lives as long as `all`. */
const char *diagnostics_fragment(Diagnostics *all, Text text);

/* Moves the findings of `from` to `into`, and frees `from`. */
void diagnostics_merge(Diagnostics *into, Diagnostics *from);
/* Orders located findings by place, and drops repeats. The result does not depend on the order of
 * addition. */
void diagnostics_sort(Diagnostics *all);
uint32_t diagnostics_count(const Diagnostics *all, Severity severity);
void diagnostic_free(Diagnostic *finding);
void diagnostics_free(Diagnostics *all);

#endif

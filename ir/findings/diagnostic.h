/* Findings as data. The library gathers them here; the tools filter and show them. */
#ifndef IR_FINDINGS_DIAGNOSTIC_H
#define IR_FINDINGS_DIAGNOSTIC_H

#include "ir/support/source.h"

typedef enum {
#define RULE(id, ...) RULE_##id,
#include "ir/findings/rules.def"
#undef RULE
    RULE_COUNT
} Rule;

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

const char *rule_name(Rule rule);
Severity rule_severity(Rule rule);

typedef struct {
    bool has[RULE_COUNT];
} RuleSet;

/* Adds the rules whose names match a shell pattern, and returns whether there is one. */
bool rules_match(Text pattern, RuleSet *rules);
/* The name that a misspelt one stands for, as a C string; or an empty text. */
Text rule_nearest(Text name);

/* How far the underline runs from a finding's place. */
typedef enum {
    UNDERLINE_TOKEN,
    UNDERLINE_OPERAND, /* a type and value, as in `ptr noundef %p`: to the next `,` or `)` */
} Underline;

/* A related place. */
typedef struct {
    Loc loc;
    char *message;
} Note;

/* Messages begin in lower case, have no final period, and say what was found before what was
 * wanted. They may hold any byte but NUL: escaping is the business of each output format. */
typedef struct {
    Rule rule;
    Severity severity;
    Underline underline;
    Loc loc;
    char *message;
    char *help; /* the cure, or NULL */
    VECTOR(Note) notes;
} Diagnostic;

/* A zeroed list is empty. It is for one thread: each worker fills its own. */
typedef struct {
    VECTOR(Diagnostic) list;
    VECTOR(char *) fragments;
} Diagnostics;

/* The result holds until the next finding is added. */
Diagnostic *diagnostics_add(Diagnostics *all, Loc loc, Rule rule, const char *format, ...)
    PRINTF_LIKE(4);
Diagnostic *diagnostics_add_list(Diagnostics *all, Loc loc, Rule rule, const char *format,
                                 va_list arguments);

/* Both return `finding`, and do nothing if it is NULL. */
Diagnostic *diagnostic_help(Diagnostic *finding, const char *format, ...) PRINTF_LIKE(2);
Diagnostic *diagnostic_note(Diagnostic *finding, Loc loc, const char *format, ...) PRINTF_LIKE(3);

/* A C string for use in a message, clipped if long, that lives as long as `all`. */
const char *diagnostics_fragment(Diagnostics *all, Text text);

/* Moves the findings of `from` to `into`, and frees `from`. */
void diagnostics_merge(Diagnostics *into, Diagnostics *from);
/* Orders by place and drops repeats. The result does not depend on the order of addition. */
void diagnostics_sort(Diagnostics *all);
uint32_t diagnostics_count(const Diagnostics *all, Severity severity);
void diagnostic_free(Diagnostic *finding);
void diagnostics_free(Diagnostics *all);

#endif

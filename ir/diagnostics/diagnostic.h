/* Diagnostics as data. The library gathers them here; the tools filter and show them. */
#ifndef IR_DIAGNOSTICS_DIAGNOSTIC_H
#define IR_DIAGNOSTICS_DIAGNOSTIC_H

#include "ir/diagnostics/source_range.h"
#include "ir/language/releases.h"
#include "ir/support/hash.h"

typedef enum {
#define RULE(id, ...) RULE_##id,
#include "ir/diagnostics/rules.def"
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
    SourceRange at;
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
    SourceRange at;
    Splice splice;
    char *text;
} TextEdit;

/* A change to the source that answers a diagnostic. Its edits are made together, and do not
 * overlap.
 */
typedef struct {
    char *title;
    bool is_guess; /* it is offered, but never applied unasked */
    VECTOR(TextEdit) edits;
} Fix;

/* Where a diagnostic is in the program that the IR was compiled from. */
typedef struct {
    char *function; /* its symbol, or NULL outside a function's definition */
    char *file;     /* from the instruction's !dbg, or NULL */
    uint32_t line, column;
} ProgramOrigin;

/* Messages begin in lower case, have no final period, and say what was found before what was
 * wanted. They may hold any byte but NUL: escaping is the business of each output format. */
typedef struct {
    Rule rule;
    Severity severity;
    SourceRange at;
    char *message;
    char *quoted; /* the fragments in the message, each followed by a newline; or NULL */
    char *help;   /* how to correct it, or NULL */
    VECTOR(Note) notes;
    VECTOR(Fix) fixes;    /* alternatives, of which at most one is no guess */
    ReleaseSet differing; /* the releases that may not have this error */
    char *construct; /* what an llvm-version error calls the construct that it refuses, or NULL */
    ProgramOrigin origin;
} Diagnostic;

/* A construct that needs a newer release than the one on trial. */
typedef struct {
    unsigned release;     /* RELEASE_ANY if there is no such construct */
    ReleaseSet differing; /* the releases that may read it */
    SourceRange at;
    char *what, *advice; /* `advice` may be NULL */
} Requirement;

/* A zeroed list is empty. It is for one thread: each worker fills its own. */
typedef struct {
    VECTOR(Diagnostic) list;
    VECTOR(Buffer) fragments; /* blocks that never move, each larger than the one before */
    VECTOR(char *) formatted;
    /* The releases that answer some release_query otherwise, since the check of the current
     * statement, instruction, global or node began. Each new diagnostic takes this over. */
    ReleaseSet differing;
    Requirement requirement;
} Diagnostics;

/* The result holds until the next diagnostic is added. */
Diagnostic *diagnostics_add(Diagnostics *all, Loc loc, Rule rule, const char *format, ...)
    PRINTF_LIKE(4);
Diagnostic *diagnostics_add_at(Diagnostics *all, SourceRange at, Rule rule, const char *format, ...)
    PRINTF_LIKE(4);
Diagnostic *diagnostics_add_list(Diagnostics *all, SourceRange at, Rule rule, const char *format,
                                 va_list arguments);
/* The same in a function whose last parameters are `format, ...`. */
#define ADD_FORMATTED(all, at, rule, format)                                                       \
    __extension__({                                                                                \
        va_list format##_arguments;                                                                \
        va_start(format##_arguments, format);                                                      \
        Diagnostic *format##_result =                                                              \
            diagnostics_add_list(all, at, rule, format, format##_arguments);                       \
        va_end(format##_arguments);                                                                \
        format##_result;                                                                           \
    })

/* These return `diagnostic`, and do nothing if it is NULL. */
Diagnostic *diagnostic_help(Diagnostic *diagnostic, const char *format, ...) PRINTF_LIKE(2);
#define diagnostic_note(diagnostic, loc, ...)                                                      \
    diagnostic_note_at(diagnostic, range_token(loc), __VA_ARGS__)
Diagnostic *diagnostic_note_at(Diagnostic *diagnostic, SourceRange at, const char *format, ...)
    PRINTF_LIKE(3);

/* Each starts a fix with this title, to which fix_edit adds. They return NULL if `diagnostic` is.
 */
Fix *diagnostic_fix(Diagnostic *diagnostic, const char *format, ...) PRINTF_LIKE(2);
Fix *diagnostic_guess(Diagnostic *diagnostic, const char *format, ...) PRINTF_LIKE(2);
/* These return `fix`, and do nothing if it is NULL. */
Fix *fix_edit(Fix *fix, Splice splice, SourceRange at, const char *format, ...) PRINTF_LIKE(4);
Fix *fix_remove(Fix *fix, SourceRange at);
void fix_free(Fix *fix);

/* A part of the IR, such as a name or a type, for use in a message. It is clipped if long, and
 * lives as long as `all`. */
const char *diagnostics_fragment(Diagnostics *all, Text text);
/* A formatted string with the same lifetime. It is not clipped, and does not count as quoted. */
const char *diagnostics_format(Diagnostics *all, const char *format, ...) PRINTF_LIKE(2);

/* Keeps a copy of it if it needs a newer release than the present one does, or the same release at
 * an earlier place. */
void diagnostics_require(Diagnostics *all, Requirement requirement);
void requirement_free(Requirement *requirement);

/* Moves the diagnostics of `from` to `into`, and frees `from`. */
void diagnostics_merge(Diagnostics *into, Diagnostics *from);
/* Orders located diagnostics by place, and drops repeats. The result does not depend on the order
 * of addition. */
void diagnostics_sort(Diagnostics *all);
/* Removes the diagnostics for which `is_dropped` is true. It is called once for each, in order. */
typedef bool DiagnosticPredicate(void *context, const Diagnostic *diagnostic);
void diagnostics_drop(Diagnostics *all, DiagnosticPredicate *is_dropped, void *context);
/* The same, but only for the diagnostics from index `first` on. */
void diagnostics_drop_from(Diagnostics *all, uint32_t first, DiagnosticPredicate *is_dropped,
                           void *context);
uint32_t diagnostics_count(const Diagnostics *all, Severity severity);
/* Moves it to the start of the source, without its notes and fixes. */
void diagnostic_detach(Diagnostic *diagnostic);
void diagnostic_free(Diagnostic *diagnostic);
void diagnostics_free(Diagnostics *all);

#endif

/* Compares two modules by structure. It ignores the source file's name, the order of top-level
 * entities, local names, all numbering, use-list order, and types, comdats and nodes that nothing
 * uses. What is broken, or unknown in a fragment, equals anything of its kind. */
#ifndef IR_COMPARE_COMPARE_H
#define IR_COMPARE_COMPARE_H

#include "ir/module.h"

/* For a side on which the thing is absent. */
#define NOWHERE UINT32_MAX

typedef struct {
    Loc locs[2];
    /* If the two differ in something that they refer to, such as an attribute group or a node:
     * where that is defined. Else both are NOWHERE. */
    Loc causes[2];
    const char *message;
    /* The global that it is in, or that first led to it; or none. It is of the first module, unless
     * only the second has it. */
    Value subject;
    bool subject_is_in_second;
    Loc order; /* its place in the first module, or where it would be inserted */
} Difference;

typedef struct {
    VECTOR(Difference) list; /* ordered by place */
    Diagnostics words;       /* owns the messages */
} Differences;

typedef struct {
    bool ignores_debug_info;
    /* A pattern for glob_selects: only these functions, with the types and nodes that they use. */
    const char *functions;
} CompareOptions;

Differences modules_compare_with(const Module *a, const Module *b, CompareOptions options);
Differences modules_compare(const Module *a, const Module *b, bool ignores_debug_info);
void differences_free(Differences *differences);

/* Appends the bytes of the name, or its number. */
void name_spell(Buffer *out, const Module *m, Name name);
/* Tries the name, its demangled form, and that without its parameters, until `test` is true. */
bool any_spelling(Text name, bool (*test)(void *context, const char *spelling), void *context);
bool glob_matches(const char *glob, const char *spelling);
/* `glob` is a shell pattern, which may start with `@`. NULL selects all. */
bool glob_selects(const char *glob, Text name);
bool glob_selects_function(const char *glob, const Module *m, const Global *global);
/* Whether it selects any function of the module. */
bool glob_selects_any(const char *glob, const Module *m);

#endif

/* The older forms of intrinsics, and how a call of each becomes today's. */
#ifndef PARSER_UPGRADE_REWRITES_H
#define PARSER_UPGRADE_REWRITES_H

#include "parser/upgrade/upgrader.h"

enum { MOST_REWRITTEN_ARGUMENTS = 32 };

/* A call while it is rewritten. The declaration follows from the arguments that it ends up with. */
typedef struct Rewritten {
    Upgrader *u;
    const Global *like; /* the old declaration */
    Value inst;         /* none for a declaration, whose arguments are zeros */
    const char *name;   /* after `llvm.` and without suffixes; NULL once the call is gone */
    TypeId result;
    /* If the result changes its type: makes one of the type `old` from it, just before `inst`. */
    Value (*restore)(struct Rewritten *call, Value result, TypeId old);
    uint32_t count;
    Value arguments[MOST_REWRITTEN_ARGUMENTS];
    AttrSetId attrs[MOST_REWRITTEN_ARGUMENTS];
    Loc locs[MOST_REWRITTEN_ARGUMENTS];
} Rewritten;

typedef struct {
    /* After `llvm.`, as name_matches takes them, and all with one first letter. */
    const char *old_names;
    const char *new_name; /* NULL for the intrinsic that has the old name today */
    uint32_t arguments;   /* how many the old form has, or 0 for any number */
    void (*rewrite)(Rewritten *call, uint32_t place);
    uint32_t place;
    enum { AS_DECLARED, AS_CALLED } typed; /* which type a call is taken to have */
    Releases releases;                     /* those for which llvet rewrites it */
    /* As signatures_admit takes them; NULL for any type, and empty for an earlier release's. */
    const char *old_signatures;
} Rewrite;

/* The row for a function of this name and type, or NULL: among the target-independent intrinsics,
 * and among the targets'. */
const Rewrite *rewrite_find_generic(const Module *m, Text name, TypeId function_type);
const Rewrite *rewrite_find_target(const Module *m, Text name, TypeId function_type);

/* For the rows. */
const Rewrite *rewrite_search(const Rewrite *rows, size_t count, const Module *m, Text name,
                              TypeId function_type);
void drop_argument(Rewritten *call, uint32_t place);
/* As where LLVM builds a new call: flags, attributes and attachments go. */
void forget_attributes(Rewritten *call);
void forget_name(Rewritten *call);

#endif

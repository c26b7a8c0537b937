/* The older forms of intrinsics, and how a call of each becomes today's. */
#ifndef PARSER_UPGRADE_REWRITES_H
#define PARSER_UPGRADE_REWRITES_H

#include "ir/transform/edit.h"

enum { MOST_REWRITTEN_ARGUMENTS = 32 };

/* A call while it is rewritten. The declaration follows from the arguments that it ends up with. */
typedef struct {
    Edit *edit;
    Value inst;       /* none for a declaration, whose arguments are zeros */
    const char *name; /* after `llvm.` and without suffixes; NULL once the call is gone */
    TypeId result;
    uint32_t count;
    Value arguments[MOST_REWRITTEN_ARGUMENTS];
    AttrSetId attrs[MOST_REWRITTEN_ARGUMENTS];
    Loc locs[MOST_REWRITTEN_ARGUMENTS];
} Rewritten;

typedef struct {
    const char *old_name,
        *new_name;      /* an old name covers its suffixes; no new name keeps the old */
    uint32_t arguments; /* how many the old form has, or 0 for any number */
    void (*rewrite)(Rewritten *call, uint32_t place);
    uint32_t place;
    enum { AS_DECLARED, AS_CALLED } typed; /* which type a call is taken to have */
    Releases releases;                     /* those that rewrite it */
} Rewrite;

/* The row for a function of this name and type, or NULL. */
const Rewrite *rewrite_find(const Module *m, Text name, TypeId function_type);

#endif

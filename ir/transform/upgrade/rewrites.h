/* The older forms of intrinsics, and how a call of each becomes the release's. */
#ifndef IR_TRANSFORM_UPGRADE_REWRITES_H
#define IR_TRANSFORM_UPGRADE_REWRITES_H

#include "ir/transform/upgrade/upgrader.h"

enum { MOST_REWRITTEN_ARGUMENTS = 32 };

/* A call while it is rewritten. The declaration follows from the arguments that it ends up with. */
typedef struct Rewritten {
    Upgrader *u;
    const Global *like; /* the old declaration */
    Value inst;         /* none for a declaration, whose arguments are zeros */
    Builder b;          /* before `inst` */
    const char *name;   /* after `llvm.` and without suffixes; NULL once the call is gone */
    TypeId result;
    /* If the result changes its type: makes one of the type `old` from it, just before `inst`. */
    Value (*restore)(struct Rewritten *call, Value result, TypeId old);
    uint32_t count;
    CallArgument arguments[MOST_REWRITTEN_ARGUMENTS];
} Rewritten;

typedef struct {
    /* After `llvm.`, as name_matches takes them, and all with one first letter. */
    const char *old_names;
    const char *new_name; /* NULL for the intrinsic that has the old name today */
    uint32_t arguments;   /* how many the old form has, or 0 for any number */
    void (*rewrite)(Rewritten *call, uint32_t index);
    uint32_t index;
    enum { AS_DECLARED, AS_CALLED } typed; /* which type a call is taken to have */
    Releases releases;                     /* those that rewrite it */
    /* As signatures_admit takes them; NULL for any type, and empty for an earlier release's. */
    const char *old_signatures;
} UpgradeRow;

/* The row for a function of this name and type, or NULL: among the target-independent intrinsics,
 * and among the targets'. */
const UpgradeRow *rewrite_find_generic(const Module *m, Text name, TypeId function_type);
const UpgradeRow *rewrite_find_target(const Module *m, Text name, TypeId function_type);
/* The same among those that the tables of ir/intrinsics/ describe. */
const UpgradeRow *rewrite_find_replaced(const Module *m, Text name, TypeId function_type);
/* Among those that prepare a module for conversion to a later release. */
const UpgradeRow *rewrite_find_for_conversion(const Module *m, Text name, TypeId function_type);

/* For the rows. */
const UpgradeRow *rewrite_search(const UpgradeRow *rows, size_t count, const Module *m, Text name,
                                 TypeId function_type);
void drop_argument(Rewritten *call, uint32_t index);
void insert_argument(Rewritten *call, uint32_t index, Value argument);
/* Calls an intrinsic just before the rewritten call, with one argument or none. */
Value add_call(Rewritten *call, Text name, Value argument, TypeId result);
void forget_attribute_list(Rewritten *call);
/* As where LLVM builds a new call: flags, attributes and attachments go. */
void forget_attributes(Rewritten *call);
void forget_name(Rewritten *call);

/* A function named llvm.*, or an undeclared call of one. */
typedef struct {
    Text name;
    TypeId type;
    IntrinsicId intrinsic;     /* or none */
    const UpgradeRow *rewrite; /* for an old form that is rewritten, or NULL */
    bool is_removed;           /* for one that is kept as written */
} IntrinsicForm;

IntrinsicForm intrinsic_form(const Module *m, Text name, TypeId type);
/* For a function that the module's release refuses: the releases that treat it otherwise. */
ReleaseSet releases_that_differ(const Module *m, const IntrinsicForm *written);

/* Declares what `old` becomes; none if it is only removed. */
Value rewrite_declaration(Upgrader *u, const UpgradeRow *row, const Global *old);
/* Returns false if the call does not suit the type of `old`, which is then for the verifier. */
bool rewrite_call(Upgrader *u, const UpgradeRow *row, Value inst, const Global *old);
/* The declaration and all of its calls. */
void rewrite_function(Upgrader *u, const UpgradeRow *row, Value function);

/* An intrinsic with several results once could return a named or packed struct. This is the type
 * with a plain one, or NO_TYPE if that does not make it suit. */
TypeId with_plain_result(Module *m, IntrinsicId intrinsic, TypeId function_type);
/* Calls `function`, which returns the plain struct, and builds the old struct from the result. */
void rewrite_struct_call(Upgrader *u, Value inst, Value function);

#endif

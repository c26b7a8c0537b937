/* Target intrinsics that LLVM has removed, and expands or rewrites as it reads them. llvet checks
 * their calls and keeps them as written. */
#ifndef IR_INTRINSICS_REMOVED_H
#define IR_INTRINSICS_REMOVED_H

#include "ir/module.h"

/* A row of removed.def. */
typedef struct {
    Releases releases;
    const char *start, *patterns, *signatures; /* the last is NULL where any type will do */
} RemovedIntrinsic;

/* The row by which `release` upgrades a function of this name, or NULL. */
const RemovedIntrinsic *removed_intrinsic_find(Text name, unsigned release);

/* Whether a function of the row may have this type. */
bool removed_intrinsic_admits(const Module *m, const RemovedIntrinsic *row, Text name,
                              TypeId function_type);

/* Whether the type fits one of `signatures`, which ` | ` separates. */
bool signatures_admit(const Module *m, const char *signatures, TypeId function_type);
/* The first release whose signatures an upgrade of `release` expects. Those that came after typed
 * pointers do not reach back to them. */
unsigned oldest_upgraded_release(unsigned release);
/* Whether such a release has an intrinsic of this name and type. */
bool fitted_earlier_release(const Module *m, Text name, unsigned release, TypeId function_type);
/* Whether `name` is one of `patterns`, which spaces separate. A last `*` stands for any rest. */
bool name_matches(Text name, const char *patterns);

#endif

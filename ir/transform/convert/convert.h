/* Conversion: changes a module so that another release of LLVM reads it, with the same meaning. */
#ifndef IR_TRANSFORM_CONVERT_CONVERT_H
#define IR_TRANSFORM_CONVERT_CONVERT_H

#include "ir/module.h"
#include "ir/transform/convert/steps.h"

/* One kind of change. */
typedef struct {
    Step step;
    const char *subject; /* which row of a family, or NULL; it outlives the module */
    uint32_t count;
    Loc first;
} Change;

typedef VECTOR(Change) Changes;

/* For a verified module without errors. Whatever has no equivalent gets an error in `findings`, and
 * then the result is false. `changes` may be NULL; else it gets each kind, ordered by place.
 *
 * Afterwards the module is fit only to be printed for `release`: it holds that release's forms,
 * which are not those that the verifier knows, and equal things may no longer be interned as one.
 */
bool convert_module(Module *m, unsigned release, Changes *changes, Diagnostics *findings);

#endif

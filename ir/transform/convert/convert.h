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

typedef struct {
    unsigned release;
    Changes *changes; /* gets each kind of change, in source order; may be NULL */
    /* Whether a release reads the text, and knows its intrinsics. It is asked only where the
     * meaning depends on the release that wrote the module, and for the list of changes. */
    bool (*reads)(const Source *source, unsigned release);
} Conversion;

/* Converts a verified module without errors, which afterwards holds the forms of the release.
 * Returns false if something has no equivalent, and reports each such thing. */
bool convert_module(Module *m, const Conversion *conversion, Diagnostics *diagnostics);

#endif

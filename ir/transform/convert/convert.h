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
    Changes *changes; /* gets each kind of change, ordered by place; may be NULL */
    /* May be NULL. It is called once the module holds only what the release has, but still in the
     * forms to which the parser upgrades, and with that release as its dialect. Returns whether the
     * verifier passes it. */
    bool (*verify)(const Module *m, const void *context);
    const void *context;
} Conversion;

typedef enum {
    CONVERSION_REFUSED,   /* `findings` has an error for each thing that has no equivalent */
    CONVERSION_UNCHECKED, /* only reading its print can tell whether the release takes it */
    CONVERSION_VERIFIED,
} ConversionResult;

/* For a verified module without errors. Afterwards it is fit only to be printed for the release: it
 * holds that release's forms, and equal things may no longer be interned as one. */
ConversionResult convert_module(Module *m, const Conversion *conversion, Diagnostics *findings);

#endif

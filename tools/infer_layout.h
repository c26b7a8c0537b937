/* Loads a text that has a triple and no data layout with the layout of that triple. */
#ifndef TOOLS_INFER_LAYOUT_H
#define TOOLS_INFER_LAYOUT_H

#include "tools/load.h"

typedef enum {
    LAYOUT_AS_WRITTEN, /* as llvm-as: nothing is inferred */
    LAYOUT_AS_OPT,     /* in the releases whose `opt` infers it */
    LAYOUT_AS_LLC,     /* in every release */
} LayoutInference;

/* As load_module, and with the same errors: where the inferred layout would change them, the module
 * does without it. If it is used, the module is as if the text had that `target datalayout`. */
Module *load_inferring_layout(const Source *source, const LoadOptions *options,
                              LayoutInference inference, Diagnostics *diagnostics);

#endif

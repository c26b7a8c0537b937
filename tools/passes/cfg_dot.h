/* The control flow of functions as one Graphviz graph. */
#ifndef TOOLS_PASSES_CFG_DOT_H
#define TOOLS_PASSES_CFG_DOT_H

#include "ir/module.h"

typedef struct {
    const char *functions; /* a pattern for glob_selects */
    bool names_only;
} DotOptions;

/* The module may have errors. `findings` are located and sorted. Returns how many functions it has
 * drawn. */
uint32_t cfg_write_dot(Buffer *out, const Module *m, const Diagnostics *diagnostics,
                       DotOptions options);

#endif

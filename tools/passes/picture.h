/* The control flow of functions as one Graphviz graph. */
#ifndef TOOLS_PASSES_PICTURE_H
#define TOOLS_PASSES_PICTURE_H

#include "ir/module.h"

typedef struct {
    const char *functions; /* a pattern for glob_selects */
    bool names_only;
} PictureOptions;

/* The module may have errors. `findings` are located and sorted. Returns how many functions it has
 * drawn. */
uint32_t picture_draw(Buffer *out, const Module *m, const Diagnostics *findings,
                      PictureOptions options);

#endif

/* The differences between two modules in each output format, for `diff` and `passes`. */
#ifndef TOOLS_PASSES_DIFFERENCES_H
#define TOOLS_PASSES_DIFFERENCES_H

#include "ir/compare/compare.h"
#include "tools/report/formats.h"

typedef struct {
    const Module *modules[2];
    Presenter sides[2];
} DifferenceView;

DifferenceView view_start(const Module *a, const Module *b, Format format, bool color, Buffer *out);
/* An entry of JSON or SARIF starts with a comma. */
void view_add(DifferenceView *view, const Difference *difference);
void view_free(DifferenceView *view);

/* Replaces the differences of each global by one that counts them. */
void differences_summarize(Differences *differences, const Module *a, const Module *b);

#endif

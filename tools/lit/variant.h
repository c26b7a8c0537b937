/* A text that a RUN line makes of a test, and the way back from its places to the test's own. */
#ifndef TOOLS_LIT_VARIANT_H
#define TOOLS_LIT_VARIANT_H

#include "ir/diagnostics/diagnostic.h"

typedef struct {
    Source source;
    LineIndex lines;
    /* For each line, the line of the test that it comes from. It is empty if the text is one part
     * of the test, unchanged, which then begins at `start`, on the line `first_line`. */
    IndexVector origins;
    Loc start;
    uint32_t first_line;
} Variant;

static inline bool variant_is_slice(const Variant *variant) {
    return !variant->origins.count;
}

/* The whole test, or the lines of a variant from `first` up to `end`. Lines count from 1. */
Variant variant_of_test(const Source *test);
Variant variant_of_lines(const Variant *from, uint32_t first, uint32_t end);
void variant_free(Variant *variant);

/* Not counting the empty line after a last newline. */
uint32_t variant_line_count(const Variant *variant);
/* Without its newline. */
Text variant_line(const Variant *variant, uint32_t line);
uint32_t variant_origin(const Variant *variant, uint32_t line);

/* A variant in the making. A zeroed one is empty. */
typedef struct {
    Buffer text;
    IndexVector origins;
} VariantBuilder;

/* Adds `text`, which may hold newlines, and ends its line. */
void variant_add_line(VariantBuilder *builder, Text text, uint32_t origin);
Variant variant_finish(VariantBuilder *builder, const char *name);

/* Moves located diagnostics from `variant` to their places in the test. A place in text that was
 * put in covers what that text stands for. A fix is kept only if it touches no such text. */
void variant_map_diagnostics(const Variant *variant, const Variant *test, Diagnostics *diagnostics);

#endif

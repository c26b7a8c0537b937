/* As much of sed as tests use: `s`, `d` and `p`, with line numbers, patterns and ranges of them. */
#ifndef TOOLS_LIT_SED_H
#define TOOLS_LIT_SED_H

#include "tools/lit/variant.h"

typedef struct {
    Text script; /* commands, with newlines or semicolons between them */
    bool is_extended, is_quiet;
    size_t most_bytes; /* that it may write */
} SedCall;

/* Returns false if the script has anything else, or writes too much. */
bool sed_apply(SedCall call, const Variant *input, VariantBuilder *output);

#endif

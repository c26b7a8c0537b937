/* The part of sed that is modelled: `s/A/B/`, `s/A/B/g` and `/A/d`. */
#ifndef TOOLS_LIT_SED_H
#define TOOLS_LIT_SED_H

#include "tools/lit/variant.h"

typedef struct {
    Text script; /* commands, with newlines or semicolons between them */
    bool is_extended;
    size_t most_bytes; /* that it may write */
} SedCall;

/* Returns false if the script has anything else, or writes too much. */
bool sed_apply(SedCall call, const Variant *input, VariantBuilder *output);

#endif

/* What each rule means, from the columns of rules.def that only the tools need. */
#ifndef TOOLS_EXPLANATIONS_H
#define TOOLS_EXPLANATIONS_H

#include "ir/support/diagnostic.h"

typedef struct {
    const char *summary;
    const char *wrong, *right; /* whole modules; NULL if no small one can show the rule */
} Explanation;

extern const Explanation explanations[RULE_COUNT];

#endif

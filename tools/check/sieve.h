/* Dropping some findings from a list. */
#ifndef TOOLS_CHECK_SIEVE_H
#define TOOLS_CHECK_SIEVE_H

#include "ir/findings/diagnostic.h"

/* Asks about each finding once, in order. */
static inline void findings_drop(Diagnostics *findings,
                                 bool (*is_dropped)(void *context, const Diagnostic *finding),
                                 void *context) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < findings->list.count; i++) {
        Diagnostic *finding = &findings->list.items[i];
        if (is_dropped(context, finding))
            diagnostic_free(finding);
        else
            findings->list.items[kept++] = *finding;
    }
    findings->list.count = kept;
}

#endif

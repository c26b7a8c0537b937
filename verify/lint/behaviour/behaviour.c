/* Runs the rules of valid_but_wrong.def on a module that verifies. */
#include "verify/lint/behaviour/behaviour.h"

void check_behaviour(const Module *m, const Survey *survey, const RuleSet *opted, unsigned threads,
                     Diagnostics *findings) {
    /* valid_but_wrong.def has no rows yet. */
    (void)m, (void)survey, (void)opted, (void)threads, (void)findings;
}

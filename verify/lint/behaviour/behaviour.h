/* The rules of -Wall that find IR which loads and is still wrong. See docs/valid-but-wrong.md. */
#ifndef VERIFY_LINT_BEHAVIOUR_BEHAVIOUR_H
#define VERIFY_LINT_BEHAVIOUR_BEHAVIOUR_H

#include "verify/survey.h"

/* Call it after every other check. It returns at once if none of its rules is in `opted`, or if
 * `findings` holds an error: the analyses rely on a module that verifies. */
void check_behaviour(const Module *m, const Survey *survey, const RuleSet *opted, unsigned threads,
                     Diagnostics *findings);

#endif

/* The verifier's one entry. It only reads the module. */
#ifndef VERIFY_VERIFY_H
#define VERIFY_VERIFY_H

#include "ir/module.h"

/* Applies every rule and lint, of the opt-in ones those in `opted`, to whatever is whole.
 * Diagnostics are added unsorted; once sorted, they do not depend on `threads`. */
void verify_module(const Module *m, const RuleSet *opted, unsigned threads,
                   Diagnostics *diagnostics);

#endif

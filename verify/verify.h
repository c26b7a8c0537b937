/* The verifier's one entry. It only reads the module. */
#ifndef VERIFY_VERIFY_H
#define VERIFY_VERIFY_H

#include "ir/module.h"

/* Applies every rule and lint to whatever in the module is whole. Findings are added unsorted;
 * once sorted, they do not depend on `threads`. */
void verify_module(const Module *m, unsigned threads, Diagnostics *diagnostics);

#endif

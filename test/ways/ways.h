/* Compares the ways in which the parser can read a text. The tests and a fuzz target share it. */
#ifndef TEST_WAYS_WAYS_H
#define TEST_WAYS_WAYS_H

#include "ir/support/source.h"

/* Names a way that gives other findings or another module than the usual one; or NULL. */
const char *ways_disagreement(const Source *source, unsigned release, bool with_threads);

#endif

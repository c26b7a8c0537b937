/* What the RUN lines of a lit test would give to LLVM's tools as IR. No command is run, and no
 * other file is read. docs/lit.md states the rules. */
#ifndef TOOLS_LIT_READINGS_H
#define TOOLS_LIT_READINGS_H

#include "tools/lit/variant.h"

/* One text, with the strictest of the ways in which it is read. */
typedef struct {
    const Variant *variant;
    bool may_fail;
    bool strips_debug_info; /* if that is broken */
} Reading;

/* With no reading and no reason to skip it, the file is no test, but an ordinary module. */
typedef struct {
    VECTOR(Reading) readings; /* stretches of the file are in its order */
    const char *why_skipped;  /* or NULL */
    bool is_edited;           /* a command changes its text before it is read */
    const Variant *whole;
    VECTOR(Variant *) variants;
} LitTest;

LitTest lit_read(const Source *source);
void lit_free(LitTest *test);

#endif

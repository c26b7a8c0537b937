/* What the RUN lines of a lit test would give to LLVM's tools as IR. No command is run, and no
 * other file is read. docs/lit.md states the rules. */
#ifndef TOOLS_LIT_READINGS_H
#define TOOLS_LIT_READINGS_H

#include "tools/lit/script.h"
#include "tools/lit/variant.h"

/* One text, with the strictest of the ways in which it is read. */
typedef struct {
    const Variant *variant;
    bool may_fail;
    bool strips_debug_info; /* if that is broken */
    /* opt and llc give a text without a data layout that of its target. */
    bool infers_layout;
    bool replaces_layout; /* llc does so for any text */
    Text triple;          /* from the command, in place of the text's own; or empty */
} Reading;

/* With no reading and no reason to skip it, the file is no test, but an ordinary module. */
typedef struct {
    VECTOR(Reading) readings; /* parts of the file are in its order */
    const char *why_skipped;  /* or NULL */
    bool is_edited;           /* a command changes its text before it is read */
    Script script;
    const Variant *whole;
    VECTOR(Variant *) variants;
} LitTest;

/* `release` is the one that the test is checked for, or RELEASE_ANY. */
LitTest lit_read(const Source *source, unsigned release);
void lit_free(LitTest *test);

/* Whether the formatter may change this part of a test, in which it has got as far as `done`. A
 * tool must read the part unchanged, and a test that edits its own text may depend on the spacing.
 */
static inline bool lit_may_format(const LitTest *test, const Variant *part, Loc done) {
    return !test->is_edited && variant_is_slice(part) && part->start >= done;
}

#endif

/* What a finding is known by when lines move: its rule, its function and the text of its line.
 *
 * Baselines and SARIF's fingerprints store this. So the function is the one whose `define` line
 * stands above, with no line that starts with `}` between: that holds in a file too broken to
 * parse, and in every release of llvet. */
#ifndef TOOLS_REPORT_IDENTITY_H
#define TOOLS_REPORT_IDENTITY_H

#include "ir/findings/diagnostic.h"

/* A walk down one source. A zeroed one stands before the first line. */
typedef struct {
    Loc line_start, line_end; /* the end is one past the line's newline */
    bool leaves_function;
    Buffer function, line; /* as they are written; `line` is filled on demand */
} Identifier;

/* Appends the three parts with tabs between them, in printable ASCII. It is quickest on findings in
 * their order. */
void identity_add(Buffer *out, Identifier *walk, const Source *source, const Diagnostic *finding);
/* Appends the form in which two identities are compared: without spaces, which `fmt` moves. */
void identity_add_key(Buffer *out, Text identity);
void identifier_free(Identifier *walk);

/* Appends `text` with each byte that is not printable ASCII as \xNN. */
void add_as_ascii(Buffer *out, Text text);
/* The first global name on the first line of `text`, without its @ and quotes; or nothing. */
Text first_global_name(Text text);

#endif

/* What a diagnostic is known by when lines move: its rule, its function, the text of its line, and
 * its subject, which is the part of that line that it points at, with the names and types that the
 * message quotes. The wording is no part of it.
 *
 * Baselines and SARIF's fingerprints store this. So the function is the one whose `define` line
 * appears above, with no line that starts with `}` between: that holds in a file too broken to
 * parse, and in every release of llvet. */
#ifndef TOOLS_REPORT_IDENTITY_H
#define TOOLS_REPORT_IDENTITY_H

#include "ir/diagnostics/diagnostic.h"

#include <ctype.h>

/* The lines from `start` on lie in this function, or in none if the name is empty. */
typedef struct {
    Loc start;
    Text name;
} FunctionRegion;

/* A walk through one source. A zeroed one is before the first line. */
typedef struct {
    Loc line_start, line_end; /* the end is one past the line's newline */
    Loc counted_to;           /* on the line */
    uint32_t nonblanks;       /* the bytes before that which are not blank */
    VECTOR(FunctionRegion) regions;
    Loc scanned_to;        /* the regions are known up to this line */
    uint32_t region;       /* how many of them start at or before the current line */
    Buffer function, line; /* as they are written; `line` is filled on demand */
} Identifier;

/* Appends the first three parts with tabs between them, in printable ASCII. */
void identity_add(Buffer *out, Identifier *walk, const Source *source,
                  const Diagnostic *diagnostic);
/* Appends a tab and the subject. It follows identity_add for the same diagnostic. */
void identity_add_subject(Buffer *out, Identifier *walk, const Source *source,
                          const Diagnostic *diagnostic);
/* Appends the form in which two identities are compared: without spaces, which `fmt` moves. */
void identity_add_key(Buffer *out, Text identity);
void identifier_free(Identifier *walk);

/* Appends `text` with each byte that is not printable ASCII as \xNN. */
void add_as_ascii(Buffer *out, Text text);
/* The first global name on the first line of `text`, without its @ and quotes; or nothing. */
Text first_global_name(Text text);

static inline bool is_name_character(char c) {
    return isalnum((unsigned char)c) || (c && strchr("-$._", c));
}

#endif

/* Tells, without parsing, which fixes may have brought an error. A fix is known by its site: the
 * offset of its first edit. All offsets are those of the original text. */
#ifndef TOOLS_CHECK_BLAME_H
#define TOOLS_CHECK_BLAME_H

#include "ir/diagnostics/source_range.h"
#include "ir/support/hash.h"

/* Where the fixes are looked for, from the narrowest to the widest. */
typedef enum {
    BLAME_PLACE,   /* the bytes of the error */
    BLAME_LINE,    /* its line */
    BLAME_RELATED, /* the lines of its notes, and those that define the names on its line */
    BLAME_ENTITY,  /* its function, global or node */
    BLAME_FILE,
} BlameScope;

typedef struct {
    uint64_t key; /* the same if the error comes again */
    SourceRange at;
    IndexVector notes;
    BlameScope narrowest;
} NewError;

typedef struct {
    uint64_t error;
    BlameScope scope;
    Loc start, end;
} BlamedRange;

/* It starts zeroed but for the source. */
typedef struct {
    const Source *source;
    IndexVector lines;    /* where each starts */
    IndexVector entities; /* where each starts */
    Map definitions;      /* by name: the offset, plus one */
    Map scopes;           /* by error: the one that is blamed now, plus one */
    VECTOR(BlamedRange) ranges;
} Blame;

/* Blames the narrowest scope up to `widest` that holds one of the sorted `sites`, and returns
 * whether there is one. If the error was blamed before, that was wrong: those ranges are released,
 * and only wider scopes are tried. */
bool blame_error(Blame *blame, const NewError *error, const IndexVector *sites, BlameScope widest);
void blame_file(Blame *blame);

/* Sets a flag for each byte in a blamed range, and for the end of the text. Where a range holds
 * several of the sorted `sites`, just those are flagged, and are also added to `doubtful`. */
void blame_mark(const Blame *blame, const IndexVector *sites, bool *is_barred,
                IndexVector *doubtful);
void blame_free(Blame *blame);

#endif

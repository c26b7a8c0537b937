/* Makes the edits of many fixes in one pass, and remembers where the text has moved. */
#ifndef TOOLS_CHECK_DRAFT_H
#define TOOLS_CHECK_DRAFT_H

#include "ir/diagnostics/diagnostic.h"

/* A text on its way to being fixed. */
typedef struct {
    Source source;
    Diagnostics diagnostics; /* what `check` shows for it */
    LineIndex moved;         /* for each line of the original, where its start is now */
    uint32_t fixed;          /* how many fixes led here */
} FixedText;

typedef VECTOR(const Fix *) Fixes;

/* The offsets of the edits of one pass, in rising order: where each starts and ends in the old text
 * and in the new. */
typedef struct {
    IndexVector old_starts, old_ends, starts, ends;
} EditLog;

/* The fixes must not overlap. The result has no diagnostics yet. Returns false, with nothing to
 * free, if the text would stay as it is or pass the limit. */
bool draft_edit(const FixedText *from, const Fixes *fixes, FixedText *result, EditLog *log);
void draft_free(FixedText *draft);

/* Where a byte was before the pass. One that an edit wrote counts as being at the start of that
 * edit. */
Loc edit_log_origin(const EditLog *log, Loc loc);
void edit_log_free(EditLog *log);

/* How many of these offsets, which are in rising order, are less than `loc`. */
uint32_t offsets_below(const IndexVector *offsets, Loc loc);

#endif

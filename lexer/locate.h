/* Turns the places of findings into ranges of bytes, by lexing from their anchors. Nothing else
 * looks at the source to find where a caret or an edit goes. */
#ifndef LEXER_LOCATE_H
#define LEXER_LOCATE_H

#include "ir/findings/diagnostic.h"

/* Makes `place` exact, and returns whether what it aimed at is there. A range that was not given
 * as such lies within one line, and is empty only at the end of that line. */
bool place_locate(const Source *source, Place *place);

/* Locates each finding with its notes and edits, drops any fix with an edit that has no place, and
 * sorts the list. It may be called again after more findings are added. */
void findings_locate(const Source *source, Diagnostics *findings);

#endif

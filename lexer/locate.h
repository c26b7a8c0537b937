/* Resolves the symbolic ranges of diagnostics, such as "the operand at this offset", to byte ranges
 * by lexing from their anchors. The verifier relies on this, and never lexes. The parser's fix-its
 * also compute exact ranges of their own, with lexer/cursor.h. */
#ifndef LEXER_LOCATE_H
#define LEXER_LOCATE_H

#include "ir/diagnostics/diagnostic.h"

/* Makes the range exact, and returns whether its target was found. A range that was symbolic lies
 * within one line, and is empty only at the end of that line. */
bool range_locate(const Source *source, SourceRange *place);

/* Resolves the ranges of each diagnostic and of its notes and edits, drops any fix whose target is
 * not found, and sorts the list. It may be called again after more diagnostics are added. */
void diagnostics_locate(const Source *source, Diagnostics *diagnostics);

#endif

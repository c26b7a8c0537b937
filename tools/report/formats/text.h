/* The formats that are lines of text: full, short and github. */
#ifndef TOOLS_REPORT_FORMATS_TEXT_H
#define TOOLS_REPORT_FORMATS_TEXT_H

#include "tools/report/presenter.h"
#include "tools/report/totals.h"

void present_text(const Presenter *presenter, const Diagnostic *finding);
void present_github(const Presenter *presenter, const Diagnostic *finding);
/* GitHub shows ten annotations of a kind, so the totals say how many there were. */
void github_add_totals(Buffer *out, const Totals *total);

#endif

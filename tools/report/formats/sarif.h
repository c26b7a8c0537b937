/* A SARIF 2.1.0 log of one run. */
#ifndef TOOLS_REPORT_FORMATS_SARIF_H
#define TOOLS_REPORT_FORMATS_SARIF_H

#include "tools/report/formats/json.h"

void sarif_add_opening(Buffer *out);
json_t *sarif_result(Presenter *presenter, const Diagnostic *finding);
void sarif_add_closing(Buffer *out, const Totals *total);

#endif

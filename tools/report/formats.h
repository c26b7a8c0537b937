/* Findings in each output format. docs/formats.md describes them. */
#ifndef TOOLS_REPORT_FORMATS_H
#define TOOLS_REPORT_FORMATS_H

#include "tools/report/formats/json.h"

/* In a document, each entry starts with a comma, which the first of all must lose. */
void present(Presenter *presenter, const Diagnostic *finding);

/* JSON and SARIF: the entries of all files stand between one opening and one closing. */
static inline bool format_is_document(Format format) {
    return format == FORMAT_JSON || format == FORMAT_SARIF;
}

/* Each writes to standard output what the format has before or after the findings of a run. */
void document_open(Format format);
void document_finish(Format format, const Totals *total);

#endif

/* Diagnostics in each output format. docs/formats.md describes them. */
#ifndef TOOLS_REPORT_FORMATS_H
#define TOOLS_REPORT_FORMATS_H

#include "tools/report/formats/json.h"

/* In a document, each entry starts with a comma, which the first of all must lose. */
void present(Presenter *presenter, const Diagnostic *diagnostic);

/* JSON and SARIF: the entries of all files go between one opening and one closing. */
static inline bool format_is_document(Format format) {
    return format == FORMAT_JSON || format == FORMAT_SARIF;
}

/* Each writes to standard output what the format has before or after the diagnostics of a run. */
void document_open(Format format);
void document_finish(Format format, const Totals *total);

/* A SARIF 2.1.0 log of one run. */
void sarif_add_opening(Buffer *out);
json_t *sarif_result(Presenter *presenter, const Diagnostic *diagnostic);
void sarif_add_closing(Buffer *out, const Totals *total);

/* The formats that are lines of text: full, short and github. */
void present_text(const Presenter *presenter, const Diagnostic *diagnostic);
void present_github(const Presenter *presenter, const Diagnostic *diagnostic);
/* GitHub shows ten annotations of a kind, so the totals say how many there were. */
void github_add_totals(Buffer *out, const Totals *total);

/* Appends a unified diff. `moved` has, for each line of `before`, the place in `after` of what was
 * at its start. With NULL, every line has kept its number. For a terminal, the lines are made
 * harmless. */
void patch_add(Buffer *out, const Source *before, const Source *after, const LineIndex *moved,
               bool for_terminal);

#endif

/* Standard output for a command that writes as it goes, in a format that may be one document. */
#ifndef TOOLS_PASSES_REPORT_H
#define TOOLS_PASSES_REPORT_H

#include "tools/report/formats.h"

typedef struct {
    Format format;
    bool color, has_entries;
    Buffer out;
} Report;

Report report_start(const Settings *settings);
/* Writes what is in `out`. */
void report_flush(Report *report);
/* Shows located findings. */
void report_findings(Report *report, const Source *source, const Diagnostics *findings);

#endif

/* The output that `diff` and `passes` share: a stream in any format, and the differences between
 * two modules. */
#ifndef TOOLS_PASSES_DIFFERENCES_H
#define TOOLS_PASSES_DIFFERENCES_H

#include "ir/compare/compare.h"
#include "tools/report/formats.h"

typedef struct {
    Format format;
    bool color, has_entries;
    Buffer out;
} ReportStream;

ReportStream report_stream_start(const Settings *settings);
/* Writes what is in `out`. */
void report_stream_flush(ReportStream *stream);
/* Shows located diagnostics. */
void report_stream_add(ReportStream *stream, const Source *source, const Diagnostics *diagnostics);

typedef struct {
    const Module *modules[2];
    Presenter sides[2];
    /* These are only about long lines. */
    Map long_lines; /* by offset and side: a place in `trimmed`, from 1 */
    VECTOR(Text) trimmed;
    Map prefixes;    /* by the offsets of two lines */
    Map given_whole; /* by address */
} DifferenceView;

DifferenceView view_start(const Module *a, const Module *b, Format format, bool color, Buffer *out);
/* An entry of JSON or SARIF starts with a comma. */
void view_add(DifferenceView *view, const Difference *difference);
void view_free(DifferenceView *view);

/* Replaces the differences of each global by one that counts them. */
void differences_summarize(Differences *differences, const Module *a, const Module *b);

#endif

/* Findings in each output format. */
#ifndef TOOLS_REPORT_FORMATS_H
#define TOOLS_REPORT_FORMATS_H

#include "tools/cli/options.h"

#include <jansson.h>

typedef struct {
    const Source *source;
    LineIndex lines;
    Format format;
    bool color;
    Buffer *out;
} Presenter;

Presenter presenter_start(const Source *source, Format format, bool color, Buffer *out);
void presenter_free(Presenter *presenter);
void present(Presenter *presenter, const Diagnostic *finding);
/* The line that holds `loc`, without its end. */
Text presenter_line(const Presenter *presenter, Loc loc);
/* How many bytes of its first line a located place covers. */
uint32_t presenter_extent(const Presenter *presenter, Place at);

static inline const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

/* JSON and SARIF: the entries of all files stand between one opening and one closing. */
static inline bool format_is_document(Format format) {
    return format == FORMAT_JSON || format == FORMAT_SARIF;
}

void document_open(Format format);
/* Starts with a comma. */
void document_add(Presenter *presenter, const Diagnostic *finding);
void document_close(Format format, uint32_t files, uint32_t errors, uint32_t warnings);

/* A JSON string of any bytes. */
json_t *json_from_text(Text text);
/* Appends `value` and releases it. */
void json_append(Buffer *out, json_t *value, size_t flags);

#endif

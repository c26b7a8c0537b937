/* What every output format needs to know about the source whose diagnostics it shows. */
#ifndef TOOLS_REPORT_PRESENTER_H
#define TOOLS_REPORT_PRESENTER_H

#include "ir/support/hash.h"
#include "tools/cli/settings.h"
#include "tools/report/identity.h"

/* The starts of lines, found only as far as something has been shown. */
typedef struct {
    LineIndex starts;
    bool is_complete;
} KnownLines;

typedef struct {
    const Source *source;
    KnownLines *lines;
    Format format;
    bool color;
    Buffer *out;
    /* For SARIF's columns and fingerprints. */
    Map columns;
    Identifier identifier;
    Map occurrences;
} Presenter;

Presenter presenter_start(const Source *source, Format format, bool color, Buffer *out);
void presenter_free(Presenter *presenter);
/* As they are shown, which counts the source's `lines_before`. */
Position presenter_position(const Presenter *presenter, Loc loc);
uint32_t presenter_line_number(const Presenter *presenter, Loc loc);
/* The line that holds `loc`, without its end. */
Text presenter_line(const Presenter *presenter, Loc loc);
/* How many bytes of its first line a located place covers. */
uint32_t presenter_extent(const Presenter *presenter, SourceRange at);

static inline const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

static inline const char *rule_level_name(Rule rule) {
    return rule_is_opt_in(rule) ? "warning, with -Wall" : severity_name(rule_severity(rule));
}

/* From the columns of rules.def that only the tools need. */
const char *rule_summary(Rule rule);
/* Appends a module that breaks the rule, or the same put right. Returns false if there is none. */
bool rule_example(Rule rule, bool is_right, Buffer *out);

#endif

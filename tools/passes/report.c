/* Writes a report piece by piece. */
#include "tools/passes/report.h"

#include "tools/cli/output.h"
#include "tools/report/terminal.h"

#include <unistd.h>

Report report_start(const Settings *settings) {
    return (Report){.format = settings->format,
                    .color = wants_color(settings->color, STDOUT_FILENO)};
}

void report_flush(Report *report) {
    if (!report->out.size)
        return;
    /* Each entry of a document starts with a comma, which the first must not have. */
    bool drops_comma = format_is_document(report->format) && !report->has_entries;
    write_stdout(text_drop(buffer_text(&report->out), drops_comma));
    report->has_entries = true;
    report->out.size = 0;
}

void report_findings(Report *report, const Source *source, const Diagnostics *findings) {
    if (!findings->list.count)
        return;
    Presenter presenter = presenter_start(source, report->format, report->color, &report->out);
    for (uint32_t i = 0; i < findings->list.count; i++)
        present(&presenter, &findings->list.items[i]);
    presenter_free(&presenter);
}

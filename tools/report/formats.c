/* Hands each part of a report to the format that was chosen. */
#include "tools/report/formats.h"

#include "tools/cli/output.h"

static void add_entry(Presenter *presenter, json_t *entry) {
    buffer_add(presenter->out, ",\n");
    json_append(presenter->out, entry, 0);
}

void present(Presenter *presenter, const Diagnostic *diagnostic) {
    if (presenter->format == FORMAT_JSON)
        add_entry(presenter, diagnostic_to_json(presenter, diagnostic));
    else if (presenter->format == FORMAT_SARIF)
        add_entry(presenter, sarif_result(presenter, diagnostic));
    else if (presenter->format == FORMAT_GITHUB)
        present_github(presenter, diagnostic);
    else
        present_text(presenter, diagnostic);
}

void document_open(Format format) {
    Buffer text = {0};
    if (format == FORMAT_JSON)
        json_add_opening(&text);
    else if (format == FORMAT_SARIF)
        sarif_add_opening(&text);
    write_stdout(buffer_text(&text));
    buffer_free(&text);
}

void document_finish(Format format, const Totals *total) {
    Buffer text = {0};
    if (format == FORMAT_JSON)
        json_add_closing(&text, total);
    else if (format == FORMAT_SARIF)
        sarif_add_closing(&text, total);
    else if (total->has_statistics)
        totals_tabulate(&text, total);
    if (format == FORMAT_GITHUB)
        github_add_totals(&text, total);
    write_stdout(buffer_text(&text));
    buffer_free(&text);
}

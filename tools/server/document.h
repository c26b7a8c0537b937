/* An open document and what is computed from it. A change edits only the text. The outline, the
 * module and the diagnostics are computed again when they are next needed. */
#ifndef TOOLS_SERVER_DOCUMENT_H
#define TOOLS_SERVER_DOCUMENT_H

#include "ir/module.h"
#include "tools/cli/config.h"
#include "tools/server/text/outline.h"

typedef struct {
    char *uri;
    char *path; /* NULL unless the URI names a file */
    int64_t version;
    const GivenList *given; /* the server's command line */
    bool is_out_of_sync;    /* a change was lost, so the text may differ from the client's */
    TextBuffer buffer;
    Source source; /* valid from document_source until the next change */

    Outline outline;
    uint32_t outlined_size;
    bool is_outlined;

    bool is_checked, is_published;
    Configs *configs;
    Settings settings;
    char *problem; /* an error in the .llvetrc or the baseline */
    bool is_problem_unreported;
    Module *m; /* NULL if the check needed no module */
    Diagnostics diagnostics;
} Document;

Document *document_create(const char *uri, bool counts_bytes, const GivenList *given);
void document_free(Document *document);
/* Returns NULL, or the reason why the change cannot be made. */
const char *document_replace(Document *document, TextPosition start, TextPosition end, Text text);
/* Makes the document be checked and published again. */
void document_invalidate(Document *document);

const Source *document_source(Document *document);
const Outline *document_outline(Document *document);
/* Returns what `check` reports. This also brings `settings` up to date. */
const Diagnostics *document_diagnostics(Document *document);
Module *document_module(Document *document);
/* Parses and verifies any text with the document's settings, and filters out no diagnostic. */
Module *document_load(Document *document, const Source *source, Diagnostics *diagnostics);

#endif

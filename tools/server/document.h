/* An open document: its text, and what has been worked out from it. A change only edits the text.
 * The outline, the module and the findings catch up when they are next asked for. */
#ifndef TOOLS_SERVER_DOCUMENT_H
#define TOOLS_SERVER_DOCUMENT_H

#include "ir/module.h"
#include "tools/cli/config.h"
#include "tools/server/text/outline.h"

typedef struct {
    char *uri;
    char *path; /* NULL unless the URI is that of a file */
    int64_t version;
    const GivenList *given; /* the server's command line */
    Sheet sheet;
    Source source; /* holds from document_source to the next change */

    Outline outline;
    uint32_t outlined_size;
    bool is_outlined;

    bool is_checked, is_published;
    Configs *configs;
    Settings settings;
    char *problem;     /* with the .llvetrc or baseline, whose settings are then left out */
    bool owes_problem; /* the user is yet to be told */
    Module *m;         /* NULL if the check needed none */
    Diagnostics findings;
} Document;

/* It starts empty. */
Document *document_create(const char *uri, bool counts_bytes, const GivenList *given);
void document_free(Document *document);
/* As sheet_replace. */
bool document_replace(Document *document, Point start, Point end, Text text);
/* Has it checked again, for its settings may have changed. */
void document_doubt(Document *document);

const Source *document_source(Document *document);
const Outline *document_outline(Document *document);
/* What `check` finds. This also brings `settings` up to date. */
const Diagnostics *document_findings(Document *document);
Module *document_module(Document *document);
/* Parses and verifies any text with the document's settings, and hides no finding. */
Module *document_load(Document *document, const Source *source, Diagnostics *findings);

#endif

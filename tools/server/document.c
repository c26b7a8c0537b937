/* Keeps a document's outline, module and diagnostics up to date with its text. */
#include "tools/server/document.h"

#include "ir/numbers/hex.h"
#include "ir/system/system.h"
#include "tools/check/checker.h"

#include <ctype.h>

static char *path_of_uri(const char *uri) {
    Text rest = text_of(uri);
    if (!text_consume(&rest, "file:"))
        return NULL;
    if (text_starts_with(rest, "///") || text_starts_with(rest, "//localhost/")) {
        text_consume(&rest, "//");
        text_consume(&rest, "localhost");
    } else if (!text_starts_with(rest, "/") ||
               (text_starts_with(rest, "//") && !system_root_size(rest.bytes))) {
        return NULL;
    }
    Buffer path = {0};
    for (const char *at = rest.bytes; *at; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)(hex_digit_value(at[1]) << HEX_DIGIT_BITS | hex_digit_value(at[2]));
            at += 2;
        }
        buffer_add_char(&path, byte);
    }
    if (system_root_size(buffer_string(&path) + 1)) /* a drive, as in /c:/a.ll */
        memmove(path.bytes, path.bytes + 1, --path.size);
    return buffer_string(&path);
}

Document *document_create(const char *uri, bool counts_bytes, const GivenList *given) {
    Document *document = memory_allocate(1, sizeof *document);
    *document = (Document){.uri = string_copy(text_of(uri)),
                           .path = path_of_uri(uri),
                           .given = given,
                           .buffer = text_buffer_create(counts_bytes)};
    return document;
}

static void forget_check(Document *document) {
    module_free(document->m);
    if (document->configs)
        configs_free(document->configs);
    diagnostics_free(&document->diagnostics);
    document->m = NULL;
    document->configs = NULL;
    document->diagnostics = (Diagnostics){0};
}

void document_free(Document *document) {
    forget_check(document);
    vector_free(&document->outline);
    text_buffer_free(&document->buffer);
    free(document->problem);
    free(document->path);
    free(document->uri);
    free(document);
}

void document_invalidate(Document *document) {
    document->is_checked = document->is_published = false;
}

const char *document_replace(Document *document, TextPosition start, TextPosition end, Text text) {
    document_invalidate(document);
    document->is_outlined = false;
    return text_buffer_replace(&document->buffer, start, end, text);
}

const Source *document_source(Document *document) {
    document->source =
        text_buffer_source(&document->buffer, document->path ? document->path : document->uri);
    return &document->source;
}

const Outline *document_outline(Document *document) {
    const Source *source = document_source(document);
    if (!document->is_outlined) {
        outline_update(&document->outline, source, document->outlined_size,
                       document->buffer.unchanged);
        document->buffer.unchanged = (UnchangedEnds){source->size, source->size};
        document->outlined_size = source->size;
        document->is_outlined = true;
    }
    return &document->outline;
}

static void note_problem(Document *document, const char *problem) {
    bool is_known = problem && document->problem && strcmp(problem, document->problem) == 0;
    if (is_known)
        return;
    free(document->problem);
    document->problem = problem ? string_copy(text_of(problem)) : NULL;
    document->is_problem_unreported = problem;
}

/* The settings are read for each check, so that a change to a .llvetrc takes effect at once.
 * Returns false if they exclude the document. */
static bool read_settings(Document *document) {
    Placement placement = {0};
    if (document->path) {
        document->configs = configs_start(COMMAND_CHECK, document->given);
        placement = configs_place(document->configs, document->path);
    }
    note_problem(document, placement.problem);
    document->settings =
        placement.settings ? *placement.settings : settings_make(NULL, document->given);
    return !placement.is_excluded;
}

static Module *load(const Settings *settings, const Source *source, Diagnostics *diagnostics) {
    LoadOptions options = load_options_for(settings, STAGE_VERIFY, settings->jobs);
    return load_source(settings, source, &options, LAYOUT_AS_LLC, diagnostics);
}

const Diagnostics *document_diagnostics(Document *document) {
    const Source *source = document_source(document);
    const Settings *settings = &document->settings;
    if (document->is_checked)
        return &document->diagnostics;
    forget_check(document);
    document->is_checked = true;
    if (!read_settings(document))
        return &document->diagnostics;
    if (settings->has[OPTION_LIT]) {
        check_source(&(Checker){settings, settings->jobs, NULL}, source, &document->diagnostics);
    } else {
        document->m = load(settings, source, &document->diagnostics);
        filter_diagnostics(settings, source, &document->diagnostics);
    }
    return &document->diagnostics;
}

Module *document_load(Document *document, const Source *source, Diagnostics *diagnostics) {
    document_diagnostics(document);
    return load(&document->settings, source, diagnostics);
}

Module *document_module(Document *document) {
    document_diagnostics(document);
    if (!document->m) {
        Diagnostics unshown = {0};
        document->m = document_load(document, &document->source, &unshown);
        diagnostics_free(&unshown);
    }
    return document->m;
}

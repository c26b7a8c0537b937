/* Goes from a name to its definition, and to its other occurrences. */
#include "tools/server/features/features.h"

#include "tools/server/symbol.h"

enum { HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE = 3 };

json_t *handle_definition(Request *request) {
    Document *document = request->document;
    Occurrence occurrence;
    ScopedSymbol symbol = symbol_at(document, request->range.start, &occurrence);
    if (!symbol.ns)
        return NULL;
    if (symbol_definition(document, symbol, &occurrence))
        return json_location(document, occurrence.range);
    Value implicit =
        symbol.function && symbol.name.is_number ? local_value(document, symbol) : NO_VALUE;
    if (!implicit.id)
        return NULL;
    TokenCursor first =
        cursor_start_tolerant(request->source, value_loc(document_module(document), implicit));
    return json_location(document, lexeme_range(first.current));
}

static Occurrences occurrences_at_cursor(Request *request) {
    Occurrence occurrence;
    ScopedSymbol symbol = symbol_at(request->document, request->range.start, &occurrence);
    return symbol.ns ? symbol_occurrences(request->document, symbol) : (Occurrences){0};
}

json_t *handle_references(Request *request) {
    bool with_definition = json_is_true(json_at(request->params, "context.includeDeclaration"));
    Occurrences occurrences = occurrences_at_cursor(request);
    json_t *locations = json_array();
    for (uint32_t i = 0; i < occurrences.count; i++) {
        const Occurrence *occurrence = &occurrences.items[i];
        if (occurrence->form != OCCURS_IN_COMMENT && (with_definition || !occurrence->defines))
            json_array_append_new(locations, json_location(request->document, occurrence->range));
    }
    vector_free(&occurrences);
    return locations;
}

json_t *handle_document_highlight(Request *request) {
    Occurrences occurrences = occurrences_at_cursor(request);
    json_t *highlights = json_array();
    for (uint32_t i = 0; i < occurrences.count; i++) {
        const Occurrence *occurrence = &occurrences.items[i];
        if (occurrence->form != OCCURS_IN_COMMENT)
            json_array_append_new(
                highlights,
                json_pack("{sosi}", "range", json_range(request->document, occurrence->range),
                          "kind", occurrence->defines ? HIGHLIGHT_WRITE : HIGHLIGHT_READ));
    }
    vector_free(&occurrences);
    return highlights;
}

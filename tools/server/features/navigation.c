/* From a name to its definition, and to its other mentions. */
#include "tools/server/features/features.h"

#include "tools/server/symbol.h"

enum { HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE = 3 };

json_t *answer_definition(Request *request) {
    Document *document = request->document;
    Mention mention;
    Symbol symbol = symbol_at(document, request->range.start, &mention);
    if (!symbol.realm)
        return NULL;
    if (symbol_definition(document, symbol, &mention))
        return json_location(document, mention.range);
    Value unwritten =
        symbol.function && symbol.name.is_number ? local_value(document, symbol) : NO_VALUE;
    if (!unwritten.id)
        return NULL;
    Lexemes first = lexemes_start(request->source, value_loc(document_module(document), unwritten));
    return json_location(document, lexeme_range(first.current));
}

static Mentions mentions_at_cursor(Request *request) {
    Mention mention;
    Symbol symbol = symbol_at(request->document, request->range.start, &mention);
    return symbol.realm ? symbol_mentions(request->document, symbol) : (Mentions){0};
}

json_t *answer_references(Request *request) {
    bool with_definition = json_is_true(json_at(request->params, "context.includeDeclaration"));
    Mentions mentions = mentions_at_cursor(request);
    json_t *locations = json_array();
    for (uint32_t i = 0; i < mentions.count; i++) {
        const Mention *mention = &mentions.items[i];
        if (mention->writing != WRITTEN_IN_COMMENT && (with_definition || !mention->defines))
            json_array_append_new(locations, json_location(request->document, mention->range));
    }
    vector_free(&mentions);
    return locations;
}

json_t *answer_highlight(Request *request) {
    Mentions mentions = mentions_at_cursor(request);
    json_t *highlights = json_array();
    for (uint32_t i = 0; i < mentions.count; i++) {
        const Mention *mention = &mentions.items[i];
        if (mention->writing != WRITTEN_IN_COMMENT)
            json_array_append_new(highlights,
                                  json_pack("{sosi}", "range",
                                            json_range(request->document, mention->range), "kind",
                                            mention->defines ? HIGHLIGHT_WRITE : HIGHLIGHT_READ));
    }
    vector_free(&mentions);
    return highlights;
}

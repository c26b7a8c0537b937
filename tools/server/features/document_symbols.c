/* Document symbols and folding ranges. */
#include "tools/server/features/features.h"

#include "tools/server/text/occurrences.h"

/* The protocol's SymbolKind. */
enum {
    KIND_NAMESPACE = 3,
    KIND_CLASS = 5,
    KIND_PROPERTY = 7,
    KIND_FIELD = 8,
    KIND_FUNCTION = 12,
    KIND_VARIABLE = 13,
    KIND_ARRAY = 18,
    KIND_KEY = 20,
    KIND_STRUCT = 23,
};

/* The range of a name, and the range of everything that it names. */
typedef struct {
    Range name, whole;
} SymbolRange;

typedef VECTOR(SymbolRange) SymbolRanges;

static SymbolRanges labelled_blocks(const Source *source, const Entity *entity) {
    SymbolRanges blocks = {0};
    if (entity->opening != TOKEN_DEFINE)
        return blocks;
    for (EntityWalk walk = walk_start(source, entity); walk_next(&walk);) {
        bool ends_body =
            walk.lexeme.end == entity->end && walk.lexeme.token.kind == TOKEN_CLOSE_BRACE;
        if (walk.occurrence.ns && walk.occurrence.form == OCCURS_AS_LABEL)
            vector_push(&blocks, (SymbolRange){walk.occurrence.range, lexeme_range(walk.lexeme)});
        else if (blocks.count && !ends_body)
            vector_last(&blocks).whole.end = walk.lexeme.end;
    }
    return blocks;
}

/* Returns 0 for an entity that is not listed. Numbered nodes would outnumber everything else. */
static int kind_of(const Entity *entity) {
    static const int kinds[NAMESPACE_COUNT] = {[NAMESPACE_TYPE] = KIND_STRUCT,
                                               [NAMESPACE_GLOBAL] = KIND_VARIABLE,
                                               [NAMESPACE_COMDAT] = KIND_NAMESPACE,
                                               [NAMESPACE_GROUP] = KIND_PROPERTY,
                                               [NAMESPACE_NAMED_METADATA] = KIND_ARRAY};
    return entity->ns && entity_is_function(entity) ? KIND_FUNCTION : kinds[entity->ns];
}

static json_t *json_symbol(Request *request, SymbolRange ranges, int kind) {
    Document *document = request->document;
    if (!(request->client->symbol_kinds >> kind & 1))
        kind = kind == KIND_STRUCT ? KIND_CLASS : KIND_FIELD;
    json_t *name = json_from_text(range_text(request->source, ranges.name));
    if (!request->client->nests_symbols)
        return json_pack("{sosiso}", "name", name, "kind", kind, "location",
                         json_location(document, ranges.whole));
    return json_pack("{sosisoso}", "name", name, "kind", kind, "range",
                     json_range(document, ranges.whole), "selectionRange",
                     json_range(document, ranges.name));
}

static void add_blocks(Request *request, const Entity *entity, json_t *symbol) {
    SymbolRanges blocks = labelled_blocks(request->source, entity);
    json_t *children = json_array();
    for (uint32_t i = 0; i < blocks.count; i++)
        json_array_append_new(children, json_symbol(request, blocks.items[i], KIND_KEY));
    json_object_set_new(symbol, "children", children);
    vector_free(&blocks);
}

json_t *handle_document_symbols(Request *request) {
    const Outline *outline = document_outline(request->document);
    json_t *symbols = json_array();
    for (uint32_t i = 0; i < outline->count; i++) {
        const Entity *entity = &outline->items[i];
        if (!kind_of(entity))
            continue;
        SymbolRange ranges = {lexeme_range(entity_name(request->source, entity)),
                              entity_range(entity)};
        json_t *symbol = json_symbol(request, ranges, kind_of(entity));
        if (request->client->nests_symbols && entity->opening == TOKEN_DEFINE)
            add_blocks(request, entity, symbol);
        json_array_append_new(symbols, symbol);
    }
    return symbols;
}

static void add_folding_range(const Request *request, Range range, json_t *folds) {
    const TextBuffer *buffer = &request->document->buffer;
    json_int_t first = text_buffer_line_of(buffer, range.start),
               last = text_buffer_line_of(buffer, range.end);
    if (first < last)
        json_array_append_new(folds, json_pack("{sIsI}", "startLine", first, "endLine", last));
}

/* Each function and block folds by itself. Other entities fold in runs of the same kind. */
json_t *handle_folding_range(Request *request) {
    const Outline *outline = document_outline(request->document);
    json_t *folds = json_array();
    for (uint32_t i = 1; i < outline->count; i++) {
        const Entity *entity = &outline->items[i];
        while (entity->opening != TOKEN_DEFINE && i + 1 < outline->count &&
               outline->items[i + 1].opening == entity->opening)
            i++;
        add_folding_range(request, (Range){entity->start, outline->items[i].end}, folds);
        SymbolRanges blocks = labelled_blocks(request->source, entity);
        for (uint32_t k = 0; k < blocks.count; k++)
            add_folding_range(request, blocks.items[k].whole, folds);
        vector_free(&blocks);
    }
    return folds;
}

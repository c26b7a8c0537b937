/* The shape of a document, as symbols and as folds. */
#include "tools/server/features/features.h"

#include "tools/server/text/walk.h"

/* The protocol's SymbolKind. */
enum {
    KIND_NAMESPACE = 3,
    KIND_PROPERTY = 7,
    KIND_FUNCTION = 12,
    KIND_VARIABLE = 13,
    KIND_ARRAY = 18,
    KIND_KEY = 20,
    KIND_STRUCT = 23,
};

/* Something with a name, and all the text that belongs to it. */
typedef struct {
    Range name, whole;
} Section;

typedef VECTOR(Section) Sections;

static Sections labelled_blocks(const Source *source, const Entity *entity) {
    Sections blocks = {0};
    if (entity->opening != TOKEN_DEFINE)
        return blocks;
    for (Walk walk = walk_start(source, entity); walk_next(&walk);) {
        bool ends_body =
            walk.lexeme.end == entity->end && walk.lexeme.token.kind == TOKEN_CLOSE_BRACE;
        if (walk.mention.realm && walk.mention.writing == WRITTEN_AS_LABEL)
            vector_push(&blocks, (Section){walk.mention.range, lexeme_range(walk.lexeme)});
        else if (blocks.count && !ends_body)
            vector_last(&blocks).whole.end = walk.lexeme.end;
    }
    return blocks;
}

/* 0 for what is not listed. Numbered nodes would bury the rest. */
static int kind_of(const Entity *entity) {
    static const int kinds[REALM_COUNT] = {[REALM_TYPE] = KIND_STRUCT,
                                           [REALM_GLOBAL] = KIND_VARIABLE,
                                           [REALM_COMDAT] = KIND_NAMESPACE,
                                           [REALM_GROUP] = KIND_PROPERTY,
                                           [REALM_NAMED_METADATA] = KIND_ARRAY};
    return entity->realm && entity_is_function(entity) ? KIND_FUNCTION : kinds[entity->realm];
}

static json_t *json_symbol(Request *request, Section section, int kind) {
    Document *document = request->document;
    json_t *name = json_from_text(range_text(request->source, section.name));
    if (!request->client->nests_symbols)
        return json_pack("{sosiso}", "name", name, "kind", kind, "location",
                         json_location(document, section.whole));
    return json_pack("{sosisoso}", "name", name, "kind", kind, "range",
                     json_range(document, section.whole), "selectionRange",
                     json_range(document, section.name));
}

static void add_blocks(Request *request, const Entity *entity, json_t *symbol) {
    Sections blocks = labelled_blocks(request->source, entity);
    json_t *children = json_array();
    for (uint32_t i = 0; i < blocks.count; i++)
        json_array_append_new(children, json_symbol(request, blocks.items[i], KIND_KEY));
    json_object_set_new(symbol, "children", children);
    vector_free(&blocks);
}

json_t *answer_document_symbols(Request *request) {
    const Outline *outline = document_outline(request->document);
    json_t *symbols = json_array();
    for (uint32_t i = 0; i < outline->count; i++) {
        const Entity *entity = &outline->items[i];
        if (!kind_of(entity))
            continue;
        Section section = {lexeme_range(entity_name(request->source, entity)),
                           entity_range(entity)};
        json_t *symbol = json_symbol(request, section, kind_of(entity));
        if (request->client->nests_symbols && entity->opening == TOKEN_DEFINE)
            add_blocks(request, entity, symbol);
        json_array_append_new(symbols, symbol);
    }
    return symbols;
}

static void add_fold(const Request *request, Range range, json_t *folds) {
    const Sheet *sheet = &request->document->sheet;
    json_int_t first = sheet_line_of(sheet, range.start), last = sheet_line_of(sheet, range.end);
    if (first < last)
        json_array_append_new(folds, json_pack("{sIsI}", "startLine", first, "endLine", last));
}

/* Functions fold with their blocks, and other entities in runs of one sort. */
json_t *answer_folding(Request *request) {
    const Outline *outline = document_outline(request->document);
    json_t *folds = json_array();
    for (uint32_t i = 1; i < outline->count; i++) {
        const Entity *entity = &outline->items[i];
        while (entity->opening != TOKEN_DEFINE && i + 1 < outline->count &&
               outline->items[i + 1].opening == entity->opening)
            i++;
        add_fold(request, (Range){entity->start, outline->items[i].end}, folds);
        Sections blocks = labelled_blocks(request->source, entity);
        for (uint32_t k = 0; k < blocks.count; k++)
            add_fold(request, blocks.items[k].whole, folds);
        vector_free(&blocks);
    }
    return folds;
}

/* Semantic tokens. A large file has millions, so the numbers are written straight into the result.
 */
#include "tools/server/features/features.h"

#include "tools/server/text/walk.h"

#include <sys/param.h>

typedef enum {
    COLOUR_VARIABLE,
    COLOUR_PARAMETER,
    COLOUR_FUNCTION,
    COLOUR_TYPE,
    COLOUR_BLOCK,
    COLOUR_COMDAT,
    COLOUR_GROUP,
    COLOUR_METADATA,
    COLOUR_FIELD,
    COLOUR_KEYWORD,
    COLOUR_ATTRIBUTE,
    COLOUR_WORD,
    COLOUR_NUMBER,
    COLOUR_STRING,
    COLOUR_COMMENT,
    COLOUR_NONE
} Colour;

static const char *const colour_names[COLOUR_NONE] = {
    [COLOUR_VARIABLE] = "variable",  [COLOUR_PARAMETER] = "parameter",
    [COLOUR_FUNCTION] = "function",  [COLOUR_TYPE] = "type",
    [COLOUR_BLOCK] = "label",        [COLOUR_COMDAT] = "namespace",
    [COLOUR_GROUP] = "decorator",    [COLOUR_METADATA] = "macro",
    [COLOUR_FIELD] = "property",     [COLOUR_KEYWORD] = "keyword",
    [COLOUR_ATTRIBUTE] = "modifier", [COLOUR_WORD] = "enumMember",
    [COLOUR_NUMBER] = "number",      [COLOUR_STRING] = "string",
    [COLOUR_COMMENT] = "comment",
};

json_t *semantic_token_legend(void) {
    json_t *names = json_array();
    for (size_t i = 0; i < COUNT_OF(colour_names); i++)
        json_array_append_new(names, json_string(colour_names[i]));
    return json_pack("{sos[s]}", "tokenTypes", names, "tokenModifiers", "definition");
}

typedef struct {
    Request *request;
    Map functions;  /* by the hash of the name */
    Map parameters; /* likewise, of the current function */
    Point last;
    Loc done; /* where the last token ended */
    bool has_painted;
} Painter;

/* Only as far as the end of its first line, since few clients take more. */
static void paint(Painter *painter, Range range, Colour colour, bool defines) {
    Request *request = painter->request;
    if (colour == COLOUR_NONE || range.end <= request->range.start ||
        range.start >= request->range.end)
        return;
    Sheet *sheet = &request->document->sheet;
    Point start = sheet_point(sheet, range.start);
    Point end = sheet_point(sheet, MIN(range.end, sheet_line(sheet, start.line).end));
    if (end.column <= start.column)
        return;
    uint32_t lines_down = start.line - painter->last.line;
    uint32_t numbers[] = {lines_down, start.column - (lines_down ? 0 : painter->last.column),
                          end.column - start.column, colour, defines};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (i || painter->has_painted)
            buffer_add_char(&request->result, ',');
        buffer_add_unsigned(&request->result, numbers[i]);
    }
    painter->last = start;
    painter->has_painted = true;
}

static void paint_comments(Painter *painter, Loc end) {
    const char *bytes = painter->request->source->bytes;
    for (Loc at = painter->done; at < end; at++) {
        if (bytes[at] != ';')
            continue;
        Loc start = at;
        while (at < end && bytes[at] != '\n' && bytes[at] != '\r')
            at++;
        paint(painter, (Range){start, at}, COLOUR_COMMENT, false);
    }
}

static Colour colour_of_name(Painter *painter, const Mention *mention) {
    uint32_t hash = spelling_hash(mention->name);
    switch (mention->realm) {
    case REALM_LOCAL:
        if (mention->is_parameter)
            *map_at(&painter->parameters, hash) = true;
        if (mention->is_block)
            return COLOUR_BLOCK;
        return map_get(&painter->parameters, hash) ? COLOUR_PARAMETER : COLOUR_VARIABLE;
    case REALM_GLOBAL:
        return map_get(&painter->functions, hash) ? COLOUR_FUNCTION : COLOUR_VARIABLE;
    case REALM_TYPE:
        return COLOUR_TYPE;
    case REALM_COMDAT:
        return mention->writing == WRITTEN_AS_COMDAT ? COLOUR_KEYWORD : COLOUR_COMDAT;
    case REALM_GROUP:
        return COLOUR_GROUP;
    default:
        return COLOUR_METADATA;
    }
}

static Colour colour_of_token(Token token) {
    switch (token.kind) {
    case TOKEN_INVALID:
        return COLOUR_NONE;
    case TOKEN_WORD:
        return token.row == NO_ROW ? COLOUR_NONE : COLOUR_WORD;
    case TOKEN_LABEL:
        return COLOUR_FIELD;
    case TOKEN_INTEGER:
    case TOKEN_FLOAT:
        return COLOUR_NUMBER;
    case TOKEN_STRING:
    case TOKEN_MD_STRING:
        return COLOUR_STRING;
    case TOKEN_MD_NAME:
        return COLOUR_METADATA;
    case TOKEN_TYPE:
    case TOKEN_SIZED_TYPE:
    case TOKEN_PTR:
    case TOKEN_VOID:
    case TOKEN_METADATA:
        return COLOUR_TYPE;
    default:
        if (token.kind >= TOKEN_FLAG && token.kind <= TOKEN_NUMBER_ATTRIBUTE)
            return COLOUR_ATTRIBUTE;
        return token.kind < TOKEN_COMMA ? COLOUR_KEYWORD : COLOUR_NONE;
    }
}

static void paint_entity(Painter *painter, const Entity *entity) {
    for (Walk walk = walk_start(painter->request->source, entity); walk_next(&walk);) {
        const Mention *mention = &walk.mention;
        if (mention->realm && mention->writing == WRITTEN_IN_COMMENT)
            continue;
        paint_comments(painter, walk.lexeme.token.loc);
        if (mention->realm)
            paint(painter, mention->range, colour_of_name(painter, mention), mention->defines);
        else
            paint(painter, lexeme_range(walk.lexeme), colour_of_token(walk.lexeme.token), false);
        painter->done = walk.lexeme.end;
    }
    map_free(&painter->parameters);
}

json_t *answer_semantic_tokens(Request *request) {
    const Outline *outline = document_outline(request->document);
    const Entity *first = outline_at(outline, request->range.start),
                 *last = outline_at(outline, request->range.end),
                 *end = outline->items + outline->count;
    Painter painter = {request, .done = first->start};
    for (const Entity *entity = outline->items; entity < end; entity++)
        if (entity->realm && entity_is_function(entity))
            *map_at(&painter.functions, entity->hash) = true;
    buffer_add(&request->result, "{\"data\":[");
    for (const Entity *entity = first; entity <= last; entity++)
        paint_entity(&painter, entity);
    paint_comments(&painter, last + 1 < end ? last[1].start : request->source->size);
    buffer_add(&request->result, "]}");
    map_free(&painter.functions);
    return NULL;
}

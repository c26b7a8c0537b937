/* Semantic tokens. A large file has millions, so they are written directly as JSON text. */
#include "tools/server/features/features.h"

#include "tools/server/text/occurrences.h"

typedef enum {
    SEMANTIC_VARIABLE,
    SEMANTIC_PARAMETER,
    SEMANTIC_FUNCTION,
    SEMANTIC_TYPE,
    SEMANTIC_LABEL,
    SEMANTIC_NAMESPACE,
    SEMANTIC_DECORATOR,
    SEMANTIC_MACRO,
    SEMANTIC_PROPERTY,
    SEMANTIC_KEYWORD,
    SEMANTIC_MODIFIER,
    SEMANTIC_ENUM_MEMBER,
    SEMANTIC_NUMBER,
    SEMANTIC_STRING,
    SEMANTIC_COMMENT,
    SEMANTIC_NONE
} SemanticTokenType;

static const char *const type_names[SEMANTIC_NONE] = {
    [SEMANTIC_VARIABLE] = "variable",   [SEMANTIC_PARAMETER] = "parameter",
    [SEMANTIC_FUNCTION] = "function",   [SEMANTIC_TYPE] = "type",
    [SEMANTIC_LABEL] = "label",         [SEMANTIC_NAMESPACE] = "namespace",
    [SEMANTIC_DECORATOR] = "decorator", [SEMANTIC_MACRO] = "macro",
    [SEMANTIC_PROPERTY] = "property",   [SEMANTIC_KEYWORD] = "keyword",
    [SEMANTIC_MODIFIER] = "modifier",   [SEMANTIC_ENUM_MEMBER] = "enumMember",
    [SEMANTIC_NUMBER] = "number",       [SEMANTIC_STRING] = "string",
    [SEMANTIC_COMMENT] = "comment",
};

json_t *semantic_token_legend(void) {
    json_t *names = json_array();
    for (size_t i = 0; i < COUNT_OF(type_names); i++)
        json_array_append_new(names, json_string(type_names[i]));
    return json_pack("{sos[s]}", "tokenTypes", names, "tokenModifiers", "definition");
}

typedef struct {
    Request *request;
    Map functions;  /* keyed by the hash of the name */
    Map parameters; /* the same for the current function's parameters */
    TextPosition last;
    Loc done; /* where the last token ended */
    bool has_tokens;
} TokenEncoder;

/* A token is cut at the end of its first line, since few clients support multi-line tokens. */
static void encode(TokenEncoder *encoder, Range range, SemanticTokenType type, bool defines) {
    Request *request = encoder->request;
    if (type == SEMANTIC_NONE || range.end <= request->range.start ||
        range.start >= request->range.end)
        return;
    TextBuffer *buffer = &request->document->buffer;
    TextPosition start = text_buffer_position(buffer, range.start);
    TextPosition end =
        text_buffer_position(buffer, MIN(range.end, text_buffer_line(buffer, start.line).end));
    if (end.column <= start.column)
        return;
    uint32_t lines_down = start.line - encoder->last.line;
    uint32_t numbers[] = {lines_down, start.column - (lines_down ? 0 : encoder->last.column),
                          end.column - start.column, type, defines};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (i || encoder->has_tokens)
            buffer_add_char(&request->result, ',');
        buffer_add_unsigned(&request->result, numbers[i]);
    }
    encoder->last = start;
    encoder->has_tokens = true;
}

static void encode_comments(TokenEncoder *encoder, Loc end) {
    const char *bytes = encoder->request->source->bytes;
    for (Loc at = encoder->done; at < end; at++) {
        if (bytes[at] != ';')
            continue;
        Loc start = at;
        while (at < end && bytes[at] != '\n' && bytes[at] != '\r')
            at++;
        encode(encoder, (Range){start, at}, SEMANTIC_COMMENT, false);
    }
}

static SemanticTokenType type_of_name(TokenEncoder *encoder, const Occurrence *occurrence) {
    uint32_t hash = spelling_hash(occurrence->name);
    switch (occurrence->ns) {
    case NAMESPACE_LOCAL:
        if (occurrence->is_parameter)
            *map_at(&encoder->parameters, hash) = true;
        if (occurrence->is_block)
            return SEMANTIC_LABEL;
        return map_get(&encoder->parameters, hash) ? SEMANTIC_PARAMETER : SEMANTIC_VARIABLE;
    case NAMESPACE_GLOBAL:
        return map_get(&encoder->functions, hash) ? SEMANTIC_FUNCTION : SEMANTIC_VARIABLE;
    case NAMESPACE_TYPE:
        return SEMANTIC_TYPE;
    case NAMESPACE_COMDAT:
        return occurrence->form == OCCURS_AS_COMDAT ? SEMANTIC_KEYWORD : SEMANTIC_NAMESPACE;
    case NAMESPACE_GROUP:
        return SEMANTIC_DECORATOR;
    default:
        return SEMANTIC_MACRO;
    }
}

static SemanticTokenType type_of_token(Token token) {
    switch (token.kind) {
    case TOKEN_INVALID:
        return SEMANTIC_NONE;
    case TOKEN_WORD:
        return token.row == NO_ROW ? SEMANTIC_NONE : SEMANTIC_ENUM_MEMBER;
    case TOKEN_LABEL:
        return SEMANTIC_PROPERTY;
    case TOKEN_INTEGER:
    case TOKEN_FLOAT:
        return SEMANTIC_NUMBER;
    case TOKEN_STRING:
    case TOKEN_MD_STRING:
        return SEMANTIC_STRING;
    case TOKEN_MD_NAME:
        return SEMANTIC_MACRO;
    case TOKEN_TYPE:
    case TOKEN_SIZED_TYPE:
    case TOKEN_PTR:
    case TOKEN_VOID:
    case TOKEN_METADATA:
        return SEMANTIC_TYPE;
    default:
        if (token.kind >= TOKEN_FLAG && token.kind <= TOKEN_NUMBER_ATTRIBUTE)
            return SEMANTIC_MODIFIER;
        return token.kind < TOKEN_COMMA ? SEMANTIC_KEYWORD : SEMANTIC_NONE;
    }
}

static void encode_entity(TokenEncoder *encoder, const Entity *entity) {
    for (EntityWalk walk = walk_start(encoder->request->source, entity); walk_next(&walk);) {
        const Occurrence *occurrence = &walk.occurrence;
        if (occurrence->ns && occurrence->form == OCCURS_IN_COMMENT)
            continue;
        encode_comments(encoder, walk.lexeme.token.loc);
        if (occurrence->ns)
            encode(encoder, occurrence->range, type_of_name(encoder, occurrence),
                   occurrence->defines);
        else
            encode(encoder, lexeme_range(walk.lexeme), type_of_token(walk.lexeme.token), false);
        encoder->done = walk.lexeme.end;
    }
    map_free(&encoder->parameters);
}

json_t *handle_semantic_tokens(Request *request) {
    const Outline *outline = document_outline(request->document);
    const Entity *first = outline_at(outline, request->range.start),
                 *last = outline_at(outline, request->range.end),
                 *end = outline->items + outline->count;
    TokenEncoder encoder = {request, .done = first->start};
    for (const Entity *entity = outline->items; entity < end; entity++)
        if (entity->ns && entity_is_function(entity))
            *map_at(&encoder.functions, entity->hash) = true;
    buffer_add(&request->result, "{\"data\":[");
    for (const Entity *entity = first; entity <= last; entity++)
        encode_entity(&encoder, entity);
    encode_comments(&encoder, last + 1 < end ? last[1].start : request->source->size);
    buffer_add(&request->result, "]}");
    map_free(&encoder.functions);
    return NULL;
}

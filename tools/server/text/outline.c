/* Finds where entities start, in the whole text or in the part that has changed. */
#include "tools/server/text/outline.h"

/* An entity may be one token long, and the next three tokens affect how it is recognised. */
enum { ENTITIES_OF_LOOKAHEAD = 3 };

const char namespace_sigils[NAMESPACE_COUNT] = {
    [NAMESPACE_LOCAL] = '%',          [NAMESPACE_TYPE] = '%',   [NAMESPACE_GLOBAL] = '@',
    [NAMESPACE_COMDAT] = '$',         [NAMESPACE_GROUP] = '#',  [NAMESPACE_NODE] = '!',
    [NAMESPACE_NAMED_METADATA] = '!', [NAMESPACE_SUMMARY] = '^'};

/* Returns the namespace of the entity's name if this token is that name, or NAMESPACE_NONE. */
static Namespace naming_namespace(const Entity *entity, TokenKind kind) {
    static const uint8_t by_opening[TOKEN_KIND_COUNT] = {
        [TOKEN_LOCAL] = NAMESPACE_TYPE,         [TOKEN_GLOBAL] = NAMESPACE_GLOBAL,
        [TOKEN_MD_NUMBER] = NAMESPACE_NODE,     [TOKEN_MD_NAME] = NAMESPACE_NAMED_METADATA,
        [TOKEN_COMDAT_NAME] = NAMESPACE_COMDAT, [TOKEN_SUMMARY_NUMBER] = NAMESPACE_SUMMARY};
    if (entity_is_function(entity))
        return kind == TOKEN_GLOBAL ? NAMESPACE_GLOBAL : NAMESPACE_NONE;
    if (entity->opening == TOKEN_ATTRIBUTES)
        return kind == TOKEN_GROUP ? NAMESPACE_GROUP : NAMESPACE_NONE;
    return by_opening[entity->opening];
}

static void extend_entity(Entity *entity, const Source *source, Lexeme lexeme) {
    Token token = lexeme.token;
    entity->end = lexeme.end;
    entity->has_open_string |= token.kind == TOKEN_INVALID && token.row == LEX_OPEN_STRING;
    if (entity->ns)
        return;
    entity->ns = (uint8_t)naming_namespace(entity, token.kind);
    if (entity->ns) {
        entity->name = token.loc;
        entity->hash = spelling_hash(spelling_of(source, token));
    }
}

const Entity *outline_at(const Outline *outline, Loc loc) {
    uint32_t next = LOWER_BOUND(i, outline->count, outline->items[i].start <= loc);
    return &outline->items[next ? next - 1 : 0];
}

/* Returns the first entity that a change at `loc` may have altered. */
static uint32_t first_affected(const Outline *outline, Loc loc) {
    if (!outline->count)
        return 0;
    uint32_t changed = (uint32_t)(outline_at(outline, loc) - outline->items), first = 0;
    while (first < changed && !outline->items[first].has_open_string)
        first++;
    return first > ENTITIES_OF_LOOKAHEAD ? first - ENTITIES_OF_LOOKAHEAD : 0;
}

/* Replaces the entities from `first` up to `kept` with `fresh`, and adds `shift` to the offsets of
 * the rest. `shift` wraps around if the text has shrunk. */
static void splice(Outline *outline, uint32_t first, uint32_t kept, const Outline *fresh,
                   uint32_t shift) {
    uint32_t rest = outline->count - kept;
    vector_reserve(outline, fresh->count + 1);
    Entity *moved = outline->items + first + fresh->count;
    if (first + fresh->count != kept)
        memmove(moved, outline->items + kept, rest * sizeof *moved);
    vector_copy_items(outline->items + first, fresh->items, fresh->count * sizeof *moved);
    outline->count = first + fresh->count + rest;
    for (uint32_t i = 0; i < rest; i++) {
        moved[i].start += shift;
        moved[i].end += shift;
        moved[i].name += shift;
    }
}

void outline_update(Outline *outline, const Source *source, uint32_t old_size,
                    UnchangedEnds unchanged) {
    uint32_t first = first_affected(outline, unchanged.head), kept = outline->count;
    uint32_t shift = source->size - old_size;
    Loc start = first ? outline->items[first].start : 0;
    Outline fresh = {0};
    if (!first)
        vector_push(&fresh, (Entity){0});
    for (TokenCursor at = cursor_start_tolerant(source, start); at.current.token.kind != TOKEN_END;
         cursor_advance(&at)) {
        Token token = at.current.token;
        bool is_start = !fresh.count || cursor_starts_entity(&at);
        if (is_start && outline->count && source->size - token.loc <= unchanged.tail) {
            const Entity *old = outline_at(outline, token.loc - shift);
            if (old->opening && old->start == token.loc - shift) {
                kept = (uint32_t)(old - outline->items);
                break;
            }
        }
        if (is_start)
            vector_push(&fresh, (Entity){.start = token.loc, .opening = token.kind});
        extend_entity(&vector_last(&fresh), source, at.current);
    }
    splice(outline, first, kept, &fresh, shift);
    vector_free(&fresh);
}

Lexeme entity_name(const Source *source, const Entity *entity) {
    return cursor_start_tolerant(source, entity->name).current;
}

const Entity *outline_find(const Outline *outline, const Source *source, Namespace ns,
                           Spelling name) {
    uint32_t hash = spelling_hash(name);
    for (uint32_t i = 0; i < outline->count; i++) {
        const Entity *entity = &outline->items[i];
        if (entity->hash == hash && entity->ns == ns &&
            spelling_equal(spelling_of(source, entity_name(source, entity).token), name))
            return entity;
    }
    return NULL;
}

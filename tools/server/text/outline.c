/* Finds where entities start, in the whole text or in the part that has changed. */
#include "tools/server/text/outline.h"

/* An entity may be one token long, and the three that follow its start have a say in it. */
enum { ENTITIES_OF_LOOKAHEAD = 3 };

const char realm_sigils[REALM_COUNT] = {
    [REALM_LOCAL] = '%', [REALM_TYPE] = '%', [REALM_GLOBAL] = '@',         [REALM_COMDAT] = '$',
    [REALM_GROUP] = '#', [REALM_NODE] = '!', [REALM_NAMED_METADATA] = '!', [REALM_SUMMARY] = '^'};

static bool starts_entity(const Lexemes *at) {
    TokenKind next = at->ahead[0].token.kind;
    switch (at->current.token.kind) {
    case TOKEN_LOCAL:
        return next == TOKEN_EQUALS && at->ahead[1].token.kind == TOKEN_TYPE_WORD;
    case TOKEN_GLOBAL:
    case TOKEN_COMDAT_NAME:
    case TOKEN_MD_NUMBER:
    case TOKEN_MD_NAME:
    case TOKEN_SUMMARY_NUMBER:
        return next == TOKEN_EQUALS;
    case TOKEN_TARGET:
        return next != TOKEN_OPEN_PAREN;
    case TOKEN_DEFINE:
    case TOKEN_DECLARE:
    case TOKEN_ATTRIBUTES:
    case TOKEN_SOURCE_FILENAME:
    case TOKEN_MODULE:
    case TOKEN_USELISTORDER_BB:
        return true;
    default:
        return false;
    }
}

/* The realm of name that a token gives an entity that has none so far. */
static Realm naming_realm(const Entity *entity, TokenKind kind) {
    static const uint8_t by_opening[TOKEN_KIND_COUNT] = {
        [TOKEN_LOCAL] = REALM_TYPE,         [TOKEN_GLOBAL] = REALM_GLOBAL,
        [TOKEN_MD_NUMBER] = REALM_NODE,     [TOKEN_MD_NAME] = REALM_NAMED_METADATA,
        [TOKEN_COMDAT_NAME] = REALM_COMDAT, [TOKEN_SUMMARY_NUMBER] = REALM_SUMMARY};
    if (entity_is_function(entity))
        return kind == TOKEN_GLOBAL ? REALM_GLOBAL : REALM_NONE;
    if (entity->opening == TOKEN_ATTRIBUTES)
        return kind == TOKEN_GROUP ? REALM_GROUP : REALM_NONE;
    return by_opening[entity->opening];
}

static void extend_entity(Entity *entity, const Source *source, Lexeme lexeme) {
    Token token = lexeme.token;
    entity->end = lexeme.end;
    entity->has_open_string |= token.kind == TOKEN_INVALID && token.row == FAULT_OPEN_STRING;
    if (entity->realm)
        return;
    entity->realm = (uint8_t)naming_realm(entity, token.kind);
    if (entity->realm) {
        entity->name = token.loc;
        entity->hash = spelling_hash(spelling_of(source, token));
    }
}

const Entity *outline_at(const Outline *outline, Loc loc) {
    uint32_t low = 0, high = outline->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (outline->items[middle].start <= loc)
            low = middle;
        else
            high = middle;
    }
    return &outline->items[low];
}

/* The first entity that a change at `loc` may have altered. */
static uint32_t first_in_doubt(const Outline *outline, Loc loc) {
    if (!outline->count)
        return 0;
    uint32_t changed = (uint32_t)(outline_at(outline, loc) - outline->items), first = 0;
    while (first < changed && !outline->items[first].has_open_string)
        first++;
    return first > ENTITIES_OF_LOOKAHEAD ? first - ENTITIES_OF_LOOKAHEAD : 0;
}

/* Puts `fresh` in the place of the entities from `first` up to `kept`, and moves the rest along.
 * `shift` wraps round if the text has shrunk. */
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
                    Untouched untouched) {
    uint32_t first = first_in_doubt(outline, untouched.head), kept = outline->count;
    uint32_t shift = source->size - old_size;
    Loc start = first ? outline->items[first].start : 0;
    Outline fresh = {0};
    if (!first)
        vector_push(&fresh, (Entity){0});
    for (Lexemes at = lexemes_start(source, start); at.current.token.kind != TOKEN_END;
         lexemes_advance(&at)) {
        Token token = at.current.token;
        bool is_start = !fresh.count || starts_entity(&at);
        if (is_start && outline->count && source->size - token.loc <= untouched.tail) {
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
    return lexemes_start(source, entity->name).current;
}

const Entity *outline_find(const Outline *outline, const Source *source, Realm realm,
                           Spelling name) {
    uint32_t hash = spelling_hash(name);
    for (uint32_t i = 0; i < outline->count; i++) {
        const Entity *entity = &outline->items[i];
        if (entity->hash == hash && entity->realm == realm &&
            spelling_equal(spelling_of(source, entity_name(source, entity).token), name))
            return entity;
    }
    return NULL;
}

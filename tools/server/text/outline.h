/* A text cut into its top-level entities, each with the name that it defines.
 *
 * An entity is known by its first three tokens alone, and runs to the next. So errors do not
 * disturb the outline, and after a change only the entities around it are lexed again. */
#ifndef TOOLS_SERVER_TEXT_OUTLINE_H
#define TOOLS_SERVER_TEXT_OUTLINE_H

#include "tools/server/text/lexemes.h"

/* Names of different realms never clash. */
typedef enum {
    REALM_NONE,
    REALM_LOCAL, /* values and blocks */
    REALM_TYPE,
    REALM_GLOBAL,
    REALM_COMDAT,
    REALM_GROUP,
    REALM_NODE,
    REALM_NAMED_METADATA,
    REALM_SUMMARY,
    REALM_COUNT
} Realm;

/* By Realm. */
extern const char realm_sigils[REALM_COUNT];

typedef struct {
    Loc start, end; /* of its tokens */
    Loc name;
    uint32_t hash;        /* of the name's spelling */
    uint8_t realm;        /* REALM_NONE if it has no name */
    uint8_t opening;      /* the TokenKind that it starts with */
    bool has_open_string; /* so how it is lexed depends on the text after it */
} Entity;

/* In order. The first holds whatever precedes the others. A zeroed outline is not built yet. */
typedef VECTOR(Entity) Outline;

/* Builds the outline, or mends one that was made for a text of `old_size` bytes. */
void outline_update(Outline *outline, const Source *source, uint32_t old_size, Untouched untouched);

/* The last entity that starts at or before `loc`. */
const Entity *outline_at(const Outline *outline, Loc loc);
/* The first that defines this name, or NULL. */
const Entity *outline_find(const Outline *outline, const Source *source, Realm realm,
                           Spelling name);

/* For an entity that has a name. */
Lexeme entity_name(const Source *source, const Entity *entity);

static inline bool entity_is_function(const Entity *entity) {
    return entity->opening == TOKEN_DEFINE || entity->opening == TOKEN_DECLARE;
}

static inline Range entity_range(const Entity *entity) {
    return (Range){entity->start, entity->end};
}

#endif

/* The top-level entities of a text, each with the name that it defines. An entity is recognised by
 * its first three tokens and extends to the next entity. Errors therefore do not disturb the
 * outline, and after a change only the nearby entities are lexed again. */
#ifndef TOOLS_SERVER_TEXT_OUTLINE_H
#define TOOLS_SERVER_TEXT_OUTLINE_H

#include "tools/server/text/spelling.h"

/* Names in different namespaces never clash. */
typedef enum {
    NAMESPACE_NONE,
    NAMESPACE_LOCAL, /* values and blocks */
    NAMESPACE_TYPE,
    NAMESPACE_GLOBAL,
    NAMESPACE_COMDAT,
    NAMESPACE_GROUP,
    NAMESPACE_NODE,
    NAMESPACE_NAMED_METADATA,
    NAMESPACE_SUMMARY,
    NAMESPACE_COUNT
} Namespace;

extern const char namespace_sigils[NAMESPACE_COUNT];

typedef struct {
    Loc start, end; /* of its tokens */
    Loc name;
    uint32_t hash;        /* of the name's spelling */
    uint8_t ns;           /* NAMESPACE_NONE if it has no name */
    uint8_t opening;      /* the TokenKind that it starts with */
    bool has_open_string; /* if so, its tokens depend on the text after it */
} Entity;

/* The entities are in order, and the first covers any text before the others. */
typedef VECTOR(Entity) Outline;

/* Builds a zeroed outline, or updates one that was built for a text of `old_size` bytes. */
void outline_update(Outline *outline, const Source *source, uint32_t old_size,
                    UnchangedEnds unchanged);

/* Returns the last entity that starts at or before `loc`. */
const Entity *outline_at(const Outline *outline, Loc loc);
/* Returns the first entity that defines this name, or NULL. */
const Entity *outline_find(const Outline *outline, const Source *source, Namespace ns,
                           Spelling name);

/* The entity must have a name. */
Lexeme entity_name(const Source *source, const Entity *entity);

static inline bool entity_is_function(const Entity *entity) {
    return entity->opening == TOKEN_DEFINE || entity->opening == TOKEN_DECLARE;
}

static inline Range entity_range(const Entity *entity) {
    return (Range){entity->start, entity->end};
}

#endif

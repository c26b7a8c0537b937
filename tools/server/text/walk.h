/* Goes through the tokens of one entity, and says which name each one mentions.
 *
 * It follows just enough of the grammar to tell `%a` the type from `%a` the value, and a block's
 * label from a field's. Each instruction starts afresh, so a mistake spoils nothing after it. */
#ifndef TOOLS_SERVER_TEXT_WALK_H
#define TOOLS_SERVER_TEXT_WALK_H

#include "tools/server/text/outline.h"

typedef enum {
    WRITTEN_WITH_SIGIL,
    WRITTEN_AS_LABEL,   /* the range leaves out the colon */
    WRITTEN_AS_COMDAT,  /* a bare `comdat`, which stands for the name of its global */
    WRITTEN_IN_COMMENT, /* in the `; preds =` after a label */
} Writing;

typedef struct {
    Realm realm; /* REALM_NONE if the token is no name */
    Writing writing;
    Range range;
    Spelling name;
    bool defines, is_block, is_parameter;
    Loc owner; /* the function's name, for a block that is named from outside; else 0 */
} Mention;

enum { WALK_DEPTH = 64 };

typedef struct {
    Lexeme lexeme;
    Mention mention;
    bool in_header; /* of a function: its body has not begun */

    /* The rest is the walk's own. */
    const Source *source;
    const Entity *entity;
    Lexemes at;
    Range predecessors; /* what is left of such a comment */
    Loc last_global;
    TokenKind statement; /* its opcode */
    bool has_started;
    bool wants_value;        /* a type has just ended, or the grammar needs none here */
    bool statement_has_type; /* outside all brackets */
    uint32_t depth;
    struct {
        uint8_t role;
        bool wants_value_after;
    } brackets[WALK_DEPTH];
} Walk;

Walk walk_start(const Source *source, const Entity *entity);
/* Moves to the next token, or returns false at the entity's end. */
bool walk_next(Walk *walk);
/* Moves to the token that holds `loc`, or else ends there. Returns false if there is none. */
bool walk_to(Walk *walk, Loc loc);

#endif

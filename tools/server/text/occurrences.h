/* Walks over the tokens of one entity, and finds the occurrences of names. It follows just enough
 * of the grammar to tell the type `%a` from the value `%a`, and a block's label from a field's. Its
 * state is reset at each instruction, so that a mistake does not affect later ones. */
#ifndef TOOLS_SERVER_TEXT_OCCURRENCES_H
#define TOOLS_SERVER_TEXT_OCCURRENCES_H

#include "tools/server/text/outline.h"

typedef enum {
    OCCURS_WITH_SIGIL,
    OCCURS_AS_LABEL,   /* the range leaves out the colon */
    OCCURS_AS_COMDAT,  /* a bare `comdat`, which implies the name of its global */
    OCCURS_IN_COMMENT, /* in the `; preds =` after a label */
} OccurrenceForm;

typedef struct {
    Namespace ns; /* NAMESPACE_NONE if the token is not a name */
    OccurrenceForm form;
    Range range;
    Spelling name;
    bool defines, is_block, is_parameter;
    Loc owner; /* the function's name if a block is named from outside it, or else 0 */
} Occurrence;

enum { WALK_DEPTH = 64 };

typedef struct {
    Lexeme lexeme;
    Occurrence occurrence;
    bool in_header; /* the body of the function has not begun */

    /* The remaining fields are private. */
    const Source *source;
    const Entity *entity;
    TokenCursor at;
    Range predecessors; /* the unread part of a `; preds =` comment */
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
} EntityWalk;

EntityWalk walk_start(const Source *source, const Entity *entity);
/* Moves to the next token, or returns false at the entity's end. */
bool walk_next(EntityWalk *walk);
/* Moves to the token that contains `loc` or ends there. Returns false if there is none. */
bool walk_to(EntityWalk *walk, Loc loc);

#endif

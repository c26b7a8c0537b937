/* A `%name` is a value if a type has just ended, and otherwise a type. This file keeps track of
 * that, and of the few places where a value comes without one. */
#include "tools/server/text/occurrences.h"

#include "ir/type.h"

#define PREDECESSORS "; preds = "

typedef enum {
    BRACKET_PLAIN,
    BRACKET_PARAMETERS,
    BRACKET_FIELDS,   /* a label in it is not a block */
    BRACKET_INCOMING, /* of a phi */
    BRACKET_BLOCK_ADDRESS,
} BracketRole;

EntityWalk walk_start(const Source *source, const Entity *entity) {
    return (EntityWalk){.source = source,
                        .entity = entity,
                        .at = cursor_start_tolerant(source, entity->start),
                        .in_header = entity_is_function(entity)};
}

static BracketRole innermost(const EntityWalk *walk) {
    return walk->depth && walk->depth <= WALK_DEPTH ? walk->brackets[walk->depth - 1].role
                                                    : BRACKET_PLAIN;
}

static void start_statement(EntityWalk *walk, TokenKind opcode) {
    walk->statement = opcode;
    walk->depth = 0;
    walk->in_header = walk->wants_value = walk->statement_has_type = false;
}

static void set_occurrence(EntityWalk *walk, Namespace ns) {
    walk->occurrence = (Occurrence){.ns = ns,
                                    .range = lexeme_range(walk->lexeme),
                                    .name = spelling_of(walk->source, walk->lexeme.token),
                                    .defines = walk->entity->ns == ns &&
                                               walk->entity->name == walk->lexeme.token.loc};
}

static void take_local(EntityWalk *walk) {
    Token before = walk->at.previous.token;
    bool in_function = entity_is_function(walk->entity);
    if (innermost(walk) == BRACKET_BLOCK_ADDRESS ||
        walk->entity->opening == TOKEN_USELISTORDER_BB) {
        set_occurrence(walk, NAMESPACE_LOCAL);
        walk->occurrence.is_block = true;
        walk->occurrence.owner = walk->last_global;
    } else if (in_function && walk->at.ahead[0].token.kind == TOKEN_EQUALS) {
        start_statement(walk, TOKEN_END);
        set_occurrence(walk, NAMESPACE_LOCAL);
        walk->occurrence.defines = true;
    } else if (in_function && walk->wants_value) {
        set_occurrence(walk, NAMESPACE_LOCAL);
        walk->occurrence.defines = walk->occurrence.is_parameter =
            innermost(walk) == BRACKET_PARAMETERS;
        walk->occurrence.is_block =
            (before.kind == TOKEN_TYPE && before.row == TYPE_LABEL) ||
            (before.kind == TOKEN_COMMA && innermost(walk) == BRACKET_INCOMING);
        walk->wants_value = false;
    } else {
        set_occurrence(walk, NAMESPACE_TYPE);
        walk->wants_value = true;
    }
}

static void take_label(EntityWalk *walk) {
    if (walk->entity->opening != TOKEN_DEFINE || innermost(walk) == BRACKET_FIELDS)
        return;
    start_statement(walk, TOKEN_END);
    set_occurrence(walk, NAMESPACE_LOCAL);
    walk->occurrence.form = OCCURS_AS_LABEL;
    walk->occurrence.range.end -= (Loc)strlen(":");
    walk->occurrence.defines = walk->occurrence.is_block = true;
    Text gap = range_text(walk->source, (Range){walk->lexeme.end, walk->at.ahead[0].token.loc});
    Text comment = text_trim(text_split(&gap, '\n'));
    if (text_consume(&comment, PREDECESSORS)) {
        Loc start = (Loc)(comment.bytes - walk->source->bytes);
        walk->predecessors = (Range){start, start + (Loc)comment.size};
    }
}

static bool take_predecessor(EntityWalk *walk) {
    Range rest = walk->predecessors;
    if (rest.start >= rest.end)
        return false;
    Lexer lexer = lexer_start(walk->source, rest.start);
    Token token = lexer_next(&lexer);
    if (token.kind == TOKEN_COMMA)
        token = lexer_next(&lexer);
    bool is_name = token.kind == TOKEN_LOCAL && lexer_position(&lexer) <= rest.end;
    walk->predecessors.start = is_name ? lexer_position(&lexer) : rest.end;
    if (!is_name)
        return false;
    walk->lexeme = (Lexeme){token, lexer_position(&lexer)};
    set_occurrence(walk, NAMESPACE_LOCAL);
    walk->occurrence.form = OCCURS_IN_COMMENT;
    walk->occurrence.is_block = true;
    return true;
}

static void take_comdat(EntityWalk *walk) {
    if (walk->entity->ns != NAMESPACE_GLOBAL || walk->at.ahead[0].token.kind == TOKEN_OPEN_PAREN)
        return;
    walk->occurrence = (Occurrence){
        NAMESPACE_COMDAT, OCCURS_AS_COMDAT, lexeme_range(walk->lexeme),
        .name = spelling_of(walk->source, entity_name(walk->source, walk->entity).token)};
}

/* Returns whether the current opcode starts a constant expression, as in `add (...)`. */
static bool starts_expression(const EntityWalk *walk) {
    Lexer lexer = walk->at.lexer;
    TokenKind kind = walk->at.ahead[0].token.kind;
    lexer.cursor = walk->source->bytes + walk->at.ahead[0].end;
    while (kind == TOKEN_FLAG || kind == TOKEN_WORD)
        kind = lexer_next(&lexer).kind;
    return kind == TOKEN_OPEN_PAREN || kind == TOKEN_INRANGE;
}

/* Some opcodes are also operations of atomicrmw, or classes of nofpclass. */
static void take_opcode(EntityWalk *walk) {
    bool is_operation = walk->statement == TOKEN_ATOMICRMW && !walk->statement_has_type;
    bool may_start = cursor_starts_line(&walk->at) || (!walk->depth && !is_operation);
    walk->wants_value = false;
    if (may_start && (walk->lexeme.token.kind == TOKEN_RECORD || !starts_expression(walk)))
        start_statement(walk, walk->lexeme.token.kind);
}

/* The other braces in a header belong to types and constants, which start otherwise. */
static bool opens_body(const EntityWalk *walk) {
    TokenKind next = walk->at.ahead[0].token.kind;
    if (!walk->in_header || walk->depth || walk->lexeme.token.kind != TOKEN_OPEN_BRACE)
        return false;
    return next == TOKEN_LABEL || next == TOKEN_RECORD || token_starts_instruction(next) ||
           walk->at.ahead[1].token.kind == TOKEN_EQUALS;
}

static BracketRole role_of_bracket(const EntityWalk *walk) {
    Token before = walk->at.previous.token;
    if (walk->lexeme.token.kind == TOKEN_OPEN_BRACKET)
        return walk->statement == TOKEN_PHI && walk->statement_has_type && !walk->depth
                   ? BRACKET_INCOMING
                   : BRACKET_PLAIN;
    switch (before.kind) {
    case TOKEN_GLOBAL:
        return before.loc == walk->entity->name ? BRACKET_PARAMETERS : BRACKET_PLAIN;
    case TOKEN_BLOCKADDRESS:
        return BRACKET_BLOCK_ADDRESS;
    case TOKEN_MD_NAME:
    case TOKEN_MEMORY:
    case TOKEN_CAPTURES:
    case TOKEN_DENORMAL_FPENV:
        return BRACKET_FIELDS;
    default:
        return BRACKET_PLAIN;
    }
}

/* Parentheses hold an attribute's arguments or a type's parameters, so they keep the state. */
static void open_bracket(EntityWalk *walk) {
    if (opens_body(walk)) {
        start_statement(walk, TOKEN_END);
        return;
    }
    BracketRole role = role_of_bracket(walk);
    bool ends_type =
        walk->lexeme.token.kind != TOKEN_OPEN_PAREN || walk->at.previous.token.kind == TOKEN_TARGET;
    if (walk->depth < WALK_DEPTH) {
        walk->brackets[walk->depth].role = (uint8_t)role;
        walk->brackets[walk->depth].wants_value_after = ends_type || walk->wants_value;
    }
    walk->depth++;
    walk->wants_value = role == BRACKET_INCOMING;
}

static void close_bracket(EntityWalk *walk) {
    walk->depth -= walk->depth > 0;
    walk->wants_value = walk->depth >= WALK_DEPTH || walk->brackets[walk->depth].wants_value_after;
}

static bool comma_precedes_value(const EntityWalk *walk) {
    if (walk->depth)
        return innermost(walk) == BRACKET_INCOMING;
    return walk->statement == TOKEN_BINARY_OP || walk->statement == TOKEN_COMPARE_OP;
}

static void take_token(EntityWalk *walk) {
    TokenKind kind = walk->lexeme.token.kind;
    switch (kind) {
    case TOKEN_LOCAL:
        take_local(walk);
        break;
    case TOKEN_LABEL:
        take_label(walk);
        break;
    case TOKEN_COMDAT:
        take_comdat(walk);
        break;
    case TOKEN_GLOBAL:
        walk->last_global = walk->lexeme.token.loc;
        set_occurrence(walk, NAMESPACE_GLOBAL);
        break;
    case TOKEN_COMDAT_NAME:
        set_occurrence(walk, NAMESPACE_COMDAT);
        break;
    case TOKEN_GROUP:
        set_occurrence(walk, NAMESPACE_GROUP);
        break;
    case TOKEN_MD_NUMBER:
        set_occurrence(walk, NAMESPACE_NODE);
        break;
    case TOKEN_SUMMARY_NUMBER:
        set_occurrence(walk, NAMESPACE_SUMMARY);
        break;
    case TOKEN_MD_NAME:
        if (walk->at.ahead[0].token.kind == TOKEN_EQUALS)
            set_occurrence(walk, NAMESPACE_NAMED_METADATA);
        break;
    case TOKEN_OPEN_PAREN:
    case TOKEN_OPEN_BRACKET:
    case TOKEN_OPEN_BRACE:
    case TOKEN_OPEN_ANGLE:
        open_bracket(walk);
        break;
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_BRACKET:
    case TOKEN_CLOSE_BRACE:
    case TOKEN_CLOSE_ANGLE:
        close_bracket(walk);
        break;
    case TOKEN_COMMA:
        walk->wants_value = comma_precedes_value(walk);
        break;
    case TOKEN_TYPE:
    case TOKEN_SIZED_TYPE:
    case TOKEN_PTR:
    case TOKEN_VOID:
    case TOKEN_WITHIN:
    case TOKEN_FROM:
        walk->wants_value = true;
        break;
    case TOKEN_METADATA:
        walk->wants_value = innermost(walk) == BRACKET_PARAMETERS;
        break;
    case TOKEN_TO:
    case TOKEN_PREFIX:
    case TOKEN_PROLOGUE:
    case TOKEN_PERSONALITY:
    case TOKEN_CATCH:
    case TOKEN_FILTER:
        walk->wants_value = false;
        break;
    case TOKEN_USELISTORDER:
        start_statement(walk, kind);
        break;
    default:
        if (token_starts_instruction(kind) || kind == TOKEN_RECORD)
            take_opcode(walk);
    }
    walk->statement_has_type |= walk->wants_value && !walk->depth;
}

bool walk_next(EntityWalk *walk) {
    if (take_predecessor(walk))
        return true;
    if (walk->has_started)
        cursor_advance(&walk->at);
    walk->has_started = true;
    walk->lexeme = walk->at.current;
    walk->occurrence.ns = NAMESPACE_NONE;
    if (walk->lexeme.token.loc >= walk->entity->end)
        return false;
    take_token(walk);
    return true;
}

bool walk_to(EntityWalk *walk, Loc loc) {
    while (walk_next(walk) && walk->lexeme.token.loc <= loc) {
        bool is_followed = walk->at.ahead[0].token.loc == loc && loc < walk->entity->end;
        if (loc < walk->lexeme.end ||
            (loc == walk->lexeme.end && (walk->occurrence.ns || !is_followed)))
            return true;
    }
    return false;
}

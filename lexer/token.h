/* A token: 16 bytes that own nothing, and double as the parser's semantic value. */
#ifndef LEXER_TOKEN_H
#define LEXER_TOKEN_H

#include "ir/support/source.h"

typedef enum {
    TOKEN_END,
    TOKEN_RESERVED = 2, /* Bison numbers two tokens of its own before ours */
#define CLASS(id, ...) TOKEN_##id,
#define MARK CLASS
#define KEYWORD CLASS
#include "lexer/tokens.def"
    TOKEN_KIND_COUNT
} TokenKind;

enum {
    FORM_NUMBERED = 1 << 0, /* a name or label that is a number */
    FORM_QUOTED = 1 << 1,
    FORM_ESCAPED = 1 << 2,  /* holds a backslash, or is a name with a NUL; `hash` is not set */
    FORM_NEGATIVE = 1 << 3, /* an integer; `number` is its magnitude */
    FORM_LONG = 1 << 4, /* a hexadecimal integer or one of many digits; `length` is set instead */
    FORM_NO_POINT = 1 << 5, /* a float such as 1e5, which LLVM does not read */
    FORM_FOREIGN = 1 << 6,  /* a word that the lexer's release does not read */
};

enum { NO_ROW = UINT16_MAX };

typedef struct {
    uint8_t kind, form;
    uint16_t row; /* see tokens.def */
    Loc loc;
    union {
        uint64_t number;
        struct {
            uint32_t length; /* of the text, without sigil, quotes or colon */
            uint32_t hash;   /* of that text, for a %name, an @name or a string */
        };
        uint32_t parts[2]; /* for the parser's own use */
    };
} Token;

enum { MOST_TERM_KINDS = 16 }; /* the parser numbers its terms after the tokens */

_Static_assert(sizeof(Token) == 16, "tokens stay small");
_Static_assert(TOKEN_KIND_COUNT + MOST_TERM_KINDS <= UINT8_MAX, "a kind fits its field");

/* The text of a word, float, string, label or name that is not a number, with escapes as written.
 */
static inline Text token_text(const Source *source, Token token) {
    bool has_sigil = token.kind >= TOKEN_MD_STRING && token.kind <= TOKEN_ARG_LIST_OPEN;
    const char *start = source->bytes + token.loc + has_sigil + !!(token.form & FORM_QUOTED);
    return (Text){start, token.length};
}

static inline bool token_starts_instruction(unsigned kind) {
    return kind >= TOKEN_UNARY_OP && kind <= TOKEN_NOTAIL;
}

/* Returns the kind that a name has once it is joined with a following `=`. Other kinds stay. */
static inline TokenKind token_as_definition(TokenKind kind) {
    bool is_name = kind >= TOKEN_LOCAL && kind <= TOKEN_SUMMARY_NUMBER;
    return is_name ? kind + (TOKEN_LOCAL_DEFINITION - TOKEN_LOCAL) : kind;
}

/* The entities at which the text may be split for parallel parsing. Wherever the grammar rejects
 * one of these tokens, it also rejects the end of the file. cursor_starts_entity adds the others.
 */
static inline bool token_starts_chunk(TokenKind kind) {
    return kind == TOKEN_DEFINE || kind == TOKEN_DECLARE || kind == TOKEN_GLOBAL_DEFINITION ||
           kind == TOKEN_COMDAT_DEFINITION || kind == TOKEN_MD_NUMBER_DEFINITION ||
           kind == TOKEN_SUMMARY_DEFINITION;
}

/* Returns 1 for an opening bracket, -1 for a closing one, and otherwise 0. */
static inline int token_depth_change(TokenKind kind) {
    return kind >= TOKEN_CLOSE_PAREN ? -1 : kind >= TOKEN_OPEN_PAREN;
}

/* The spelling of a MARK or KEYWORD, else NULL. */
const char *token_spelling(TokenKind kind);
/* What a message calls a CLASS, else NULL. */
const char *token_class_name(TokenKind kind);

#endif

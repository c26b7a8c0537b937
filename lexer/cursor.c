/* Moves the token cursor, and recognises where an entity starts. */
#include "lexer/cursor.h"

/* A string may span lines. But if its closing quote is followed by no separator, that quote more
 * likely opens the next string. */
static void end_runaway_string(Lexer *lexer, Token *token) {
    const char *start = lexer->source->bytes + token->loc;
    const char *line_end = memchr(start, '\n', (size_t)(lexer->cursor - start));
    if (!line_end || strchr(" \t\r\n,)]}=(;", *lexer->cursor))
        return;
    lexer->cursor = line_end;
    *token = (Token){.kind = TOKEN_INVALID, .row = LEX_OPEN_STRING, .loc = token->loc};
}

static void join_node_number(Lexer *lexer, Token *bang) {
    const char *after_bang = lexer->cursor;
    Token next = lexer_next(lexer);
    if (next.kind == TOKEN_INTEGER && !next.form && next.number <= UINT32_MAX)
        *bang = (Token){TOKEN_MD_NUMBER, FORM_NUMBERED, NO_ROW, bang->loc, .number = next.number};
    else
        lexer->cursor = after_bang;
}

void cursor_advance(TokenCursor *cursor) {
    Lexer *lexer = &cursor->lexer;
    cursor->previous = cursor->current;
    cursor->current = cursor->ahead[0];
    cursor->ahead[0] = cursor->ahead[1];
    cursor->depth += token_depth_change(cursor->current.token.kind);
    Token *token = &cursor->ahead[1].token;
    lexer_scan(lexer, token);
    if (cursor->is_tolerant && token->form & FORM_QUOTED)
        end_runaway_string(lexer, token);
    else if (cursor->is_tolerant && token->kind == TOKEN_BANG && *lexer->cursor != '{')
        join_node_number(lexer, token);
    cursor->ahead[1].end = lexer_position(lexer);
}

static TokenCursor start(const Source *source, Loc at, bool is_tolerant) {
    Lexeme none = {.token.loc = at, .end = at};
    TokenCursor cursor = {lexer_start(source, at), .ahead = {none, none},
                          .is_tolerant = is_tolerant};
    for (size_t i = 0; i <= COUNT_OF(cursor.ahead); i++)
        cursor_advance(&cursor);
    return cursor;
}

TokenCursor cursor_start(const Source *source, Loc at) {
    return start(source, at, false);
}

TokenCursor cursor_start_tolerant(const Source *source, Loc at) {
    return start(source, at, true);
}

bool cursor_starts_line(const TokenCursor *cursor) {
    Loc from = cursor->previous.end;
    return memchr(cursor->lexer.source->bytes + from, '\n', cursor->current.token.loc - from);
}

bool cursor_starts_entity(const TokenCursor *cursor) {
    TokenKind kind = cursor->current.token.kind, next = cursor->ahead[0].token.kind;
    if (next == TOKEN_EQUALS)
        kind = token_as_definition(kind);
    switch (kind) {
    case TOKEN_LOCAL_DEFINITION:
        return cursor->ahead[1].token.kind == TOKEN_TYPE_WORD;
    case TOKEN_TARGET:
        return next != TOKEN_OPEN_PAREN;
    case TOKEN_MD_NAME_DEFINITION:
    case TOKEN_ATTRIBUTES:
    case TOKEN_SOURCE_FILENAME:
    case TOKEN_MODULE:
    case TOKEN_USELISTORDER_BB:
    case TOKEN_DEPLIBS:
        return true;
    default:
        return token_starts_chunk(kind);
    }
}

Lexeme lexeme_at(const Source *source, Loc at) {
    Lexer lexer = lexer_start(source, at);
    Token token = lexer_next(&lexer);
    return (Lexeme){token, lexer_position(&lexer)};
}

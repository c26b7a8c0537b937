/* Wraps the lexer for the server, and compares names. */
#include "tools/server/text/lexemes.h"

#include "ir/numbers/hex.h"
#include "ir/support/hash.h"

#include <ctype.h>

/* A string may span lines. But if its closing quote is followed by no separator, that quote more
 * likely opens the next string. */
static void end_runaway_string(Lexer *lexer, Token *token) {
    const char *start = lexer->source->bytes + token->loc;
    const char *line_end = memchr(start, '\n', (size_t)(lexer->cursor - start));
    if (!line_end || strchr(" \t\r\n,)]}=(;", *lexer->cursor))
        return;
    lexer->cursor = line_end;
    *token = (Token){.kind = TOKEN_INVALID, .row = FAULT_OPEN_STRING, .loc = token->loc};
}

static void join_node_number(Lexer *lexer, Token *bang) {
    const char *after_bang = lexer->cursor;
    Token next = lexer_next(lexer);
    if (next.kind == TOKEN_INTEGER && !next.form && next.number <= UINT32_MAX)
        *bang = (Token){TOKEN_MD_NUMBER, FORM_NUMBERED, NO_ROW, bang->loc, .number = next.number};
    else
        lexer->cursor = after_bang;
}

void lexemes_advance(Lexemes *lexemes) {
    Lexer *lexer = &lexemes->lexer;
    lexemes->previous = lexemes->current;
    lexemes->current = lexemes->ahead[0];
    lexemes->ahead[0] = lexemes->ahead[1];
    Token *token = &lexemes->ahead[1].token;
    lexer_scan(lexer, token);
    if (token->form & FORM_QUOTED)
        end_runaway_string(lexer, token);
    else if (token->kind == TOKEN_BANG && *lexer->cursor != '{')
        join_node_number(lexer, token);
    lexemes->ahead[1].end = lexer_position(lexer);
}

Lexemes lexemes_start(const Source *source, Loc at) {
    Lexemes lexemes = {lexer_start(source, at), .ahead = {{.end = at}, {.end = at}}};
    for (size_t i = 0; i <= COUNT_OF(lexemes.ahead); i++)
        lexemes_advance(&lexemes);
    return lexemes;
}

bool lexemes_start_line(const Lexemes *lexemes) {
    Text gap = range_text(lexemes->lexer.source,
                          (Range){lexemes->previous.end, lexemes->current.token.loc});
    return memchr(gap.bytes, '\n', gap.size);
}

Spelling spelling_of(const Source *source, Token token) {
    if (token.form & FORM_NUMBERED)
        return spelling_of_number((uint32_t)token.number);
    return (Spelling){.text = token_text(source, token)};
}

static bool has_escape(Spelling spelling) {
    return spelling.text.size && memchr(spelling.text.bytes, '\\', spelling.text.size);
}

/* Takes the first byte that `text` stands for. */
static char take_byte(Text *text) {
    enum { ESCAPE_SIZE = sizeof "\\00" - 1 };
    const char *at = text->bytes;
    if (text_consume(text, "\\\\"))
        return '\\';
    if (*at == '\\' && text->size >= ESCAPE_SIZE && isxdigit((unsigned char)at[1]) &&
        isxdigit((unsigned char)at[2])) {
        *text = text_drop(*text, ESCAPE_SIZE);
        return (char)(hex_digit_value(at[1]) << HEX_DIGIT_BITS | hex_digit_value(at[2]));
    }
    *text = text_drop(*text, 1);
    return *at;
}

bool spelling_equal(Spelling a, Spelling b) {
    if (a.is_number || b.is_number)
        return a.is_number == b.is_number && a.number == b.number;
    while (a.text.size && b.text.size)
        if (take_byte(&a.text) != take_byte(&b.text))
            return false;
    return a.text.size == b.text.size;
}

void spelling_add(Buffer *out, Spelling spelling) {
    if (spelling.is_number)
        buffer_add_unsigned(out, spelling.number);
    while (spelling.text.size)
        buffer_add_char(out, take_byte(&spelling.text));
}

uint32_t spelling_hash(Spelling spelling) {
    if (spelling.is_number)
        return spelling.number;
    if (!has_escape(spelling))
        return hash_bytes(spelling.text.bytes, spelling.text.size, 0);
    Buffer plain = {0};
    spelling_add(&plain, spelling);
    uint32_t hash = hash_bytes(plain.bytes, plain.size, 0);
    buffer_free(&plain);
    return hash;
}

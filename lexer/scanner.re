/* The token rules. The text ends in a NUL, so there is no refill and no check for the end; a NUL
 * before the end is white space, as it is to LLVM.
 *
 * The rules for the commonest tokens match only as much as tells them apart, and their actions take
 * the rest of the run at once (runs.h). */
#include "lexer/lexer.h"

#include "ir/support/hash.h"
#include "ir/type.h"
#include "lexer/simd.h"

/* The token being read. The lexer's cursor stays in a register until it is done. */
typedef struct {
    Lexer *lexer;
    Token *token;
    const char *start, *cursor;
} Scan;

static inline const char *text_end(const Scan *s) {
    return s->lexer->source->bytes + s->lexer->source->size;
}

static inline Text scanned(const Scan *s, size_t prefix, size_t suffix) {
    return (Text){s->start + prefix, (size_t)(s->cursor - s->start) - prefix - suffix};
}

static inline void emit(Scan *s, TokenKind kind, unsigned form, unsigned row, uint64_t payload) {
    Loc loc = (Loc)(s->start - s->lexer->source->bytes);
    *s->token = (Token){(uint8_t)kind, (uint8_t)form, (uint16_t)row, loc, {payload}};
    s->lexer->cursor = s->cursor;
}

static inline void emit_mark(Scan *s, TokenKind kind) {
    emit(s, kind, 0, 0, 0);
}

static inline void emit_error(Scan *s, LexError error) {
    emit(s, TOKEN_INVALID, 0, error, 0);
}

static inline void emit_text(Scan *s, TokenKind kind, unsigned form, unsigned row, Text text) {
    emit(s, kind, form, row, 0);
    s->token->length = (uint32_t)text.size;
}

static inline void emit_hashed(Scan *s, TokenKind kind, unsigned form, Text text) {
    emit_text(s, kind, form, NO_ROW, text);
    s->token->hash = hash_bytes(text.bytes, text.size, 0);
}

static inline unsigned foreign_form(const Scan *s, const Keyword *keyword) {
    return releases_include(keyword->releases, s->lexer->release) ? 0 : FORM_FOREIGN;
}

static inline void emit_word(Scan *s) {
    const Keyword *keyword = keyword_find(s->lexer->keywords, SPACE_PLAIN, scanned(s, 0, 0));
    emit_text(s, keyword->kind, foreign_form(s, keyword), keyword->row, scanned(s, 0, 0));
}

static inline void emit_label(Scan *s, unsigned form, Text name) {
    emit_text(s, TOKEN_LABEL, form, keyword_find(s->lexer->keywords, SPACE_FIELD, name)->row, name);
}

/* A word after `!` or `#`, from `word` to the cursor. */
static inline void emit_prefixed(Scan *s, TokenKind kind, KeywordSpace space, const char *word) {
    Text name = {word, (size_t)(s->cursor - word)};
    const Keyword *keyword = keyword_find(s->lexer->keywords, space, name);
    emit_text(s, kind, foreign_form(s, keyword), keyword->row, scanned(s, 1, 0));
}

/* Every number of this many digits fits in 64 bits. */
enum { SAFE_DIGITS = 19 };

/* Saturates. */
static inline uint64_t decimal(Text digits) {
    if (digits.size <= SHORT_NUMBER_DIGITS)
        return short_number(digits);
    uint64_t number = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (i >= SAFE_DIGITS && number > (UINT64_MAX - 9) / 10)
            return UINT64_MAX;
        number = 10 * number + (uint64_t)(digits.bytes[i] - '0');
    }
    return number;
}

static inline void emit_integer(Scan *s, unsigned form, Text digits) {
    if (digits.size > SAFE_DIGITS)
        emit_text(s, TOKEN_INTEGER, form | FORM_LONG, NO_ROW, scanned(s, 0, 0));
    else
        emit(s, TOKEN_INTEGER, form, NO_ROW, decimal(digits));
}

static inline void emit_numbered(Scan *s, TokenKind kind, Text digits) {
    uint64_t number = decimal(digits);
    if (number > UINT32_MAX)
        emit_error(s, LEX_HUGE_NUMBER);
    else
        emit(s, kind, FORM_NUMBERED, NO_ROW, number);
}

/* The cursor is after a sigil and a digit. */
static inline void emit_sigil_number(Scan *s, TokenKind kind) {
    s->cursor = run_end(s->cursor, digit_lanes);
    emit_numbered(s, kind, scanned(s, 1, 0));
}

/* The cursor is after a sigil and the first byte of a name. */
static inline void emit_name(Scan *s, TokenKind kind) {
    s->cursor = run_end(s->cursor, name_lanes);
    emit_hashed(s, kind, 0, scanned(s, 1, 0));
}

/* Emits a label if the name that starts the token is followed by a colon. */
static inline bool emits_label(Scan *s) {
    const char *end = run_end(s->start, name_lanes);
    if (*end != ':')
        return false;
    s->cursor = end + 1;
    emit_label(s, 0, scanned(s, 0, 1));
    return true;
}

static inline void emit_word_or_label(Scan *s) {
    if (emits_label(s))
        return;
    s->cursor = run_end(s->start, word_lanes);
    emit_word(s);
}

static inline void emit_sized_type(Scan *s, TypeKind kind) {
    emit(s, TOKEN_SIZED_TYPE, 0, kind, decimal(scanned(s, 1, 0)));
}

/* The cursor is after an opening quote. */
static inline void emit_quoted(Scan *s, TokenKind kind) {
    const char *first = s->cursor, *close = run_end(first, plain_string_lanes);
    bool is_plain = *close == '"';
    if (!is_plain)
        close = memchr(close, '"', (size_t)(text_end(s) - close));
    if (!close) {
        emit_error(s, LEX_OPEN_STRING);
        return;
    }
    Text text = {first, (size_t)(close - first)};
    /* A name with a NUL in it is refused where escapes are undone. */
    bool is_name = kind != TOKEN_STRING && kind != TOKEN_MD_STRING;
    bool needs_care = !is_plain && (is_name || memchr(first, '\\', text.size));
    unsigned form = FORM_QUOTED | (needs_care ? FORM_ESCAPED : 0);
    s->cursor = close + 1;
    if (kind == TOKEN_STRING && *s->cursor == ':') {
        s->cursor++;
        emit_label(s, form, text);
    } else if (form & FORM_ESCAPED) {
        emit_text(s, kind, form, NO_ROW, text);
    } else {
        emit_hashed(s, kind, form, text);
    }
}

static inline void note_first(const Scan *s, Loc *first) {
    if (!*first)
        *first = (Loc)(s->start - s->lexer->source->bytes) + 1;
}

static inline void skip(const Scan *s, LexError error) {
    note_first(s, &s->lexer->skipped[error]);
}

static inline void skip_line(Scan *s) {
    while (*(s->cursor = run_end(s->cursor, line_lanes)) == '\0' && s->cursor < text_end(s))
        s->cursor++;
}

/* Moves past the next `end`. Returns false, at the end of the text, if there is none. */
static inline bool skip_past(Scan *s, const char *end) {
    const char *found = system_memmem(s->cursor, (size_t)(text_end(s) - s->cursor), end, strlen(end));
    s->cursor = found ? found + strlen(end) : text_end(s);
    return found;
}

static inline void skip_conflict_side(Scan *s) {
    skip(s, LEX_MERGE_CONFLICT);
    skip_past(s, "\n>>>>>>>");
    skip_line(s);
}

Lexer lexer_start(const Source *source, Loc at) {
    return (Lexer){source, keywords_get(), source->bytes + at, RELEASE_DEFAULT, {0}, 0};
}

#define DONE(action) { action; return; }

/* With every emit_* inlined, the Scan never leaves the registers. */
__attribute__((flatten)) void lexer_scan(Lexer *lexer, Token *token) {
    Scan scan = {lexer, token, NULL, lexer->cursor}, *s = &scan;
    const char *marker = NULL, *word = NULL;
    /*!stags:re2c format = "const char *@@ = NULL;"; */
    for (;;) {
        while (*s->cursor == ' ')
            s->cursor++;
        s->start = s->cursor;
        /*!re2c
        re2c:api = custom;
        re2c:api:style = free-form;
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYPEEK = "(unsigned char)*s->cursor";
        re2c:define:YYSKIP = "s->cursor++;";
        re2c:define:YYBACKUP = "marker = s->cursor;";
        re2c:define:YYRESTORE = "s->cursor = marker;";
        re2c:define:YYSTAGP = "@@{tag} = s->cursor;";
        re2c:define:YYSHIFTSTAG = "@@{tag} += @@{shift};";
        re2c:define:YYSHIFT = "s->cursor += @@{shift};";
        re2c:define:YYRESTORETAG = "s->cursor = @@{tag};";
        re2c:yyfill:enable = 0;
        re2c:tags = 1;
        re2c:case-ranges = 1;

        digit     = [0-9];
        hex       = [0-9a-fA-F];
        word_char = [a-zA-Z0-9_];
        name_char = [-a-zA-Z$._0-9];
        name_head = [-a-zA-Z$._];
        // Starts that make a word something else, unless more follows.
        special   = [ib] digit | "cc" digit | [usf] "0x";
        md_name   = [-a-zA-Z$._\\] (name_char | "\\")*;
        exponent  = [eE] [-+]? digit+;
        float     = [-+]? digit+ "." digit* exponent?
                  | "0x" [KLMHR]? hex+
                  | [-+]? "0x" hex+ "." hex* [pP] [-+]? digit+
                  | "f0x" hex+
                  | [-+] ("inf" | "qnan" | "s"? "nan(0x" hex+ ")");

        [ \t\r\n]+ { continue; }
        ";"        { skip_line(s); continue; }
        "/*"       { note_first(s, &lexer->block_comment);
                     if (skip_past(s, "*/")) continue;
                     DONE(emit_error(s, LEX_OPEN_COMMENT)) }
        "\x00"     { if (s->start < text_end(s)) continue;
                     s->cursor--;
                     DONE(emit_mark(s, TOKEN_END)) }

        ","   { DONE(emit_mark(s, TOKEN_COMMA)) }
        "="   { DONE(emit_mark(s, TOKEN_EQUALS)) }
        "*"   { DONE(emit_mark(s, TOKEN_STAR)) }
        "|"   { DONE(emit_mark(s, TOKEN_BAR)) }
        ":"   { DONE(emit_mark(s, TOKEN_COLON)) }
        "!"   { DONE(emit_mark(s, TOKEN_BANG)) }
        "..." { DONE(emit_mark(s, TOKEN_ELLIPSIS)) }
        "("   { DONE(emit_mark(s, TOKEN_OPEN_PAREN)) }
        ")"   { DONE(emit_mark(s, TOKEN_CLOSE_PAREN)) }
        "["   { DONE(emit_mark(s, TOKEN_OPEN_BRACKET)) }
        "]"   { DONE(emit_mark(s, TOKEN_CLOSE_BRACKET)) }
        "{"   { DONE(emit_mark(s, TOKEN_OPEN_BRACE)) }
        "}"   { DONE(emit_mark(s, TOKEN_CLOSE_BRACE)) }
        "<"   { DONE(emit_mark(s, TOKEN_OPEN_ANGLE)) }
        ">"   { DONE(emit_mark(s, TOKEN_CLOSE_ANGLE)) }

        "%" name_head { DONE(emit_name(s, TOKEN_LOCAL)) }
        "@" name_head { DONE(emit_name(s, TOKEN_GLOBAL)) }
        "$" name_head { DONE(if (!emits_label(s)) emit_name(s, TOKEN_COMDAT_NAME)) }
        "%" digit  { DONE(emit_sigil_number(s, TOKEN_LOCAL)) }
        "@" digit  { DONE(emit_sigil_number(s, TOKEN_GLOBAL)) }
        "!" digit  { DONE(emit_sigil_number(s, TOKEN_MD_NUMBER)) }
        "#" digit  { DONE(emit_sigil_number(s, TOKEN_GROUP)) }
        "^" digit  { DONE(emit_sigil_number(s, TOKEN_SUMMARY_NUMBER)) }
        "\""       { DONE(emit_quoted(s, TOKEN_STRING)) }
        "%\""      { DONE(emit_quoted(s, TOKEN_LOCAL)) }
        "@\""      { DONE(emit_quoted(s, TOKEN_GLOBAL)) }
        "$\""      { DONE(emit_quoted(s, TOKEN_COMDAT_NAME)) }
        "!\""      { DONE(emit_quoted(s, TOKEN_MD_STRING)) }
        "!" md_name { DONE(emit_prefixed(s, TOKEN_MD_NAME, SPACE_NODE, s->start + 1)) }
        "#" [ \t]* @word "dbg_" word_char+ { DONE(emit_prefixed(s, TOKEN_RECORD, SPACE_RECORD, word)) }
        [%@$#^]    { DONE(emit_error(s, LEX_BARE_SIGIL)) }

        digit+ ":"     { DONE(emit_numbered(s, TOKEN_LABEL, scanned(s, 0, 1))) }
        ([-.0-9] | "$" digit | special) name_char* ":" | "$:"
                       { DONE(emit_label(s, 0, scanned(s, 0, 1))) }

        digit+         { DONE(emit_integer(s, 0, scanned(s, 0, 0))) }
        "-" digit+     { DONE(emit_integer(s, FORM_NEGATIVE, scanned(s, 1, 0))) }
        [us] "0x" hex+ { DONE(emit_text(s, TOKEN_INTEGER, FORM_LONG, NO_ROW, scanned(s, 0, 0))) }
        float          { DONE(emit_text(s, TOKEN_FLOAT, 0, NO_ROW, scanned(s, 0, 0))) }
        [-+]? (digit+ exponent | "." digit+ exponent?)
                       { DONE(emit_text(s, TOKEN_FLOAT, FORM_NO_POINT, NO_ROW, scanned(s, 0, 0))) }

        "i1"       { DONE(emit(s, TOKEN_TYPE, 0, ID_I1, 0)) }
        "i8"       { DONE(emit(s, TOKEN_TYPE, 0, ID_I8, 0)) }
        "i16"      { DONE(emit(s, TOKEN_TYPE, 0, ID_I16, 0)) }
        "i32"      { DONE(emit(s, TOKEN_TYPE, 0, ID_I32, 0)) }
        "i64"      { DONE(emit(s, TOKEN_TYPE, 0, ID_I64, 0)) }
        "i" digit+ { DONE(emit_sized_type(s, TYPE_INTEGER)) }
        "b" digit+ { DONE(emit_sized_type(s, TYPE_BYTE)) }
        // LLVM ends these two where the digits end or start, even with no space there.
        "i" digit+ / [a-zA-Z_] word_char* { DONE(emit_sized_type(s, TYPE_INTEGER)) }
        "cc" / digit word_char*           { DONE(emit_word(s)) }
        special word_char*                { DONE(emit_word(s)) }
        [a-zA-Z_]                         { DONE(emit_word_or_label(s)) }

        "\xEF\xBB\xBF"                      { skip(s, LEX_BYTE_ORDER_MARK); continue; }
        "\x1B[" [0-9;]* [mK]                { skip(s, LEX_COLOUR_CODE); continue; }
        "\xC2"? "\xA0" | "\xE2\x80" [\x80-\x8B\xAF]
                                            { skip(s, LEX_NO_BREAK_SPACE); continue; }
        "<<<<<<<" | ">>>>>>> "              { skip(s, LEX_MERGE_CONFLICT); skip_line(s); continue; }
        "=======" | "|||||||"               { skip_conflict_side(s); continue; }
        "\xFF\xFE" | "\xFE\xFF"             { DONE(emit_error(s, LEX_UTF_16)) }
        "BC\xC0\xDE" | "\xDE\xC0\x17\x0B"   { DONE(emit_error(s, LEX_BITCODE)) }
        [%@$!]? ("\xE2\x80" [\x98-\x9F] | [\x91-\x94])
                                            { DONE(emit_error(s, LEX_CURLY_QUOTE)) }
        "# "? "*** IR " ("Dump" | "Pass")   { DONE(emit_error(s, LEX_DUMP_BANNER)) }
        "//"                                { DONE(emit_error(s, LEX_SLASH_COMMENT)) }
        "'"                                 { DONE(emit_error(s, LEX_SINGLE_QUOTE)) }
        [%@$!]? [\x80-\xFF]                 { DONE(emit_error(s, LEX_NON_ASCII)) }
        *                                   { DONE(emit_error(s, LEX_STRAY_BYTE)) }
        */
    }
}

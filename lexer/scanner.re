/* The token rules. The text ends in a NUL, so there is no refill and no check for the end; a NUL
 * before the end is white space, as it is to LLVM.
 *
 * The rules for the commonest tokens match only as much as tells them apart, and their actions take
 * the rest of the run at once (simd.h). */
#include "ir/attribute.h"
#include "ir/support/hash.h"
#include "ir/type.h"
#include "lexer/filter_rules.h"
#include "lexer/simd.h"

/* The state of a batch. Every emit_* is inlined, so it stays in registers. */
typedef struct {
    Lexer *lexer;
    TokenFilter *filter;
    const Keywords *keywords;
    Token *last;
    const char *text, *start, *cursor;
} Scan;

static inline const char *text_end(const Scan *s) {
    return s->text + s->lexer->source->size;
}

static inline Text scanned(const Scan *s, size_t prefix, size_t suffix) {
    return (Text){s->start + prefix, (size_t)(s->cursor - s->start) - prefix - suffix};
}

static inline Token token_here(const Scan *s, TokenKind kind, unsigned form, unsigned row,
                               uint64_t payload) {
    return (Token){(uint8_t)kind, (uint8_t)form, (uint16_t)row, (Loc)(s->start - s->text), {payload}};
}

static inline void emit(Scan *s, TokenKind kind, unsigned form, unsigned row, uint64_t payload) {
    s->last = filter_token(s->filter, s->last, token_here(s, kind, form, row, payload));
}

static inline void emit_mark(Scan *s, TokenKind kind) {
    emit(s, kind, 0, 0, 0);
}

static inline void emit_error(Scan *s, LexError error) {
    emit(s, TOKEN_INVALID, 0, error, 0);
}

static inline void emit_text(Scan *s, TokenKind kind, unsigned form, unsigned row, Text text) {
    emit(s, kind, form, row, text.size);
}

static inline void emit_hashed(Scan *s, TokenKind kind, unsigned form, Text text) {
    TokenFilter *filter = s->filter;
    uint32_t hash = hash_bytes(text.bytes, text.size, 0);
    filter->hashes[filter->hash_count] = hash;
    filter->hash_count += filter->hash_count < MOST_NOTED_HASHES - 1;
    emit(s, kind, form, NO_ROW, (uint64_t)hash << 32 | text.size);
}

static inline void mark_if_foreign(const Scan *s, const Keyword *keyword) {
    if (__builtin_expect(keyword->is_dated && !releases_include(keyword->releases, s->lexer->release), false)) {
        s->last->form = FORM_FOREIGN;
        s->filter->has_foreign = true;
    }
}

/* For a word that every release reads. */
static inline void emit_keyword(Scan *s, TokenKind kind, unsigned row, size_t size) {
    s->last = filter_word(s->filter, s->last, token_here(s, kind, 0, row, size));
}

static inline void emit_found_word(Scan *s, const Keyword *keyword, size_t size) {
    emit_keyword(s, keyword->kind, keyword->row, size);
    mark_if_foreign(s, keyword);
}

static inline void emit_word(Scan *s, Text word) {
    emit_found_word(s, keyword_find(s->keywords, SPACE_PLAIN, word), word.size);
}

static inline void emit_label(Scan *s, unsigned form, Text name) {
    emit_text(s, TOKEN_LABEL, form, keyword_find(s->keywords, SPACE_FIELD, name)->row, name);
}

/* A word after `!` or `#`, which ends at the cursor. */
static inline void emit_prefixed(Scan *s, TokenKind kind, KeywordSpace space, Text word) {
    const Keyword *keyword = keyword_find(s->keywords, space, word);
    emit_text(s, kind, 0, keyword->row, scanned(s, 1, 0));
    mark_if_foreign(s, keyword);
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

/* For these two, the cursor is after a sigil and a digit. Nodes have long numbers. */
static inline void emit_node_number(Scan *s) {
    s->cursor = run_end(s->start + 1, digit_lanes);
    emit_numbered(s, TOKEN_MD_NUMBER, scanned(s, 1, 0));
}

static inline void emit_sigil_number(Scan *s, TokenKind kind) {
    uint64_t number = (uint64_t)(s->cursor[-1] - '0');
    for (unsigned digit; (digit = (unsigned char)*s->cursor - (unsigned)'0') < 10; s->cursor++)
        number = 10 * number + digit;
    if (s->cursor - s->start <= SHORT_NUMBER_DIGITS)
        emit(s, kind, FORM_NUMBERED, NO_ROW, number);
    else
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

/* No word or name goes on with such a byte, and it makes none a label. */
static inline bool is_separator(char byte) {
    static const bool separates[UCHAR_MAX + 1] = {
        [' '] = true, [','] = true, ['\n'] = true, ['('] = true, [')'] = true, ['*'] = true};
    return separates[(unsigned char)byte];
}

/* Most words are a few letters, which are quicker to measure. */
static inline Text leading_letters(const char *at) {
    return (Text){at, first_unset(letter_lanes(simd_load(at)))};
}

/* Most keywords and fields fit in a register, with the byte after them. All letters have a bit that
 * separators and the colon lack. So have some other bytes, but they make no keyword. */
static inline bool emits_short_word(Scan *s) {
    uint64_t bytes;
    memcpy(&bytes, s->start, sizeof bytes);
    uint64_t ends = ~bytes & 0x4040404040404040U;
    if (!ends)
        return false;
    size_t size = (unsigned)__builtin_ctzll(ends) / CHAR_BIT;
    uint64_t head = bytes & (ends ^ (ends - 1)) >> (CHAR_BIT - 1);
    const Keyword *keyword;
    s->cursor = s->start + size;
    if (*s->cursor == ':') {
        if (!(keyword = keyword_find_short(s->keywords, SPACE_FIELD, head)))
            return false;
        s->cursor++;
        emit(s, TOKEN_LABEL, 0, keyword->row, size);
    } else {
        if (!is_separator(*s->cursor) || !(keyword = keyword_find_short(s->keywords, SPACE_PLAIN, head)))
            return false;
        emit_found_word(s, keyword, size);
    }
    return true;
}

static inline void emit_word_or_label(Scan *s) {
    if (emits_short_word(s))
        return;
    Text letters = leading_letters(s->start);
    s->cursor = letters.bytes + letters.size;
    if (is_separator(*s->cursor)) {
        emit_word(s, letters);
    } else if (*s->cursor == ':') {
        s->cursor++;
        emit_label(s, 0, letters);
    } else if (!emits_label(s)) {
        s->cursor = run_end(s->cursor, word_lanes);
        emit_word(s, scanned(s, 0, 0));
    }
}

static inline void emit_md_name(Scan *s) {
    Text letters = leading_letters(s->start + 1);
    s->cursor = letters.bytes + letters.size;
    if (is_separator(*s->cursor)) {
        emit_prefixed(s, TOKEN_MD_NAME, SPACE_NODE, letters);
    } else {
        s->cursor = run_end(s->cursor, md_name_lanes);
        emit_prefixed(s, TOKEN_MD_NAME, SPACE_NODE, scanned(s, 1, 0));
    }
}

/* Blanks may follow the `#`. */
static inline void emit_record(Scan *s) {
    Text word = scanned(s, 1, 0);
    while (*word.bytes != 'd')
        word = text_drop(word, 1);
    emit_prefixed(s, TOKEN_RECORD, SPACE_RECORD, word);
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
        *first = (Loc)(s->start - s->text) + 1;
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

#define STOP { lexer->cursor = s->cursor; return s->last; }
#define NEXT(action) { action; if (s->last < end) continue; STOP }

__attribute__((flatten, noinline))
Token *lexer_scan_batch(Lexer *lexer, TokenFilter *filter, Token *last, const Token *end) {
    Scan scan = {lexer, filter, lexer->keywords, last, lexer->source->bytes, NULL, lexer->cursor};
    Scan *s = &scan;
    const char *marker = NULL;
    /*!stags:re2c format = "const char *@@ = NULL;"; */
    for (;;) {
        if (*s->cursor == ' ')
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
        // Only the first byte of a token goes through a table. A second indirect jump would cost
        // registers everywhere.
        re2c:flags:computed-gotos = 1;
        re2c:cgoto:threshold = 32;

        digit     = [0-9];
        hex       = [0-9a-fA-F];
        word_char = [a-zA-Z0-9_];
        name_char = [-a-zA-Z$._0-9];
        name_head = [-a-zA-Z$._];
        // Starts that make a word something else, unless more follows.
        special   = [ib] digit | "cc" digit | [usf] "0x";
        exponent  = [eE] [-+]? digit+;
        float     = [-+]? digit+ "." digit* exponent?
                  | "0x" [KLMHR]? hex+
                  | [-+]? "0x" hex+ "." hex* [pP] [-+]? digit+
                  | "f0x" hex+
                  | [-+] ("inf" | "qnan" | "s"? "nan(0x" hex+ ")");

        " "        { s->cursor = run_end(s->cursor, space_lanes); continue; }
        "\n" "  "? | [\t\r] { continue; }
        ";"        { skip_line(s); continue; }
        "/*"       { note_first(s, &lexer->block_comment);
                     if (skip_past(s, "*/")) continue;
                     NEXT(emit_error(s, LEX_OPEN_COMMENT)) }
        "\x00"     { if (s->start < text_end(s)) continue;
                     s->cursor--;
                     emit_mark(s, TOKEN_END);
                     STOP }

        ","   { NEXT(emit_mark(s, TOKEN_COMMA)) }
        "="   { NEXT(emit_mark(s, TOKEN_EQUALS); if (filter->in_summary) STOP) }
        "*"   { NEXT(emit_mark(s, TOKEN_STAR)) }
        "|"   { NEXT(emit_mark(s, TOKEN_BAR)) }
        ":"   { NEXT(emit_mark(s, TOKEN_COLON)) }
        "!"   { NEXT(emit_mark(s, TOKEN_BANG)) }
        "..." { NEXT(emit_mark(s, TOKEN_ELLIPSIS)) }
        "("   { NEXT(emit_mark(s, TOKEN_OPEN_PAREN)) }
        ")"   { NEXT(emit_mark(s, TOKEN_CLOSE_PAREN)) }
        "["   { NEXT(emit_mark(s, TOKEN_OPEN_BRACKET)) }
        "]"   { NEXT(emit_mark(s, TOKEN_CLOSE_BRACKET)) }
        "{"   { NEXT(emit_mark(s, TOKEN_OPEN_BRACE)) }
        "}"   { NEXT(emit_mark(s, TOKEN_CLOSE_BRACE)) }
        "<"   { NEXT(emit_mark(s, TOKEN_OPEN_ANGLE)) }
        ">"   { NEXT(emit_mark(s, TOKEN_CLOSE_ANGLE)) }

        "%" name_head { NEXT(emit_name(s, TOKEN_LOCAL)) }
        "@" name_head { NEXT(emit_name(s, TOKEN_GLOBAL)) }
        "$" name_head { NEXT(if (!emits_label(s)) emit_name(s, TOKEN_COMDAT_NAME)) }
        "%" digit  { NEXT(emit_sigil_number(s, TOKEN_LOCAL)) }
        "@" digit  { NEXT(emit_sigil_number(s, TOKEN_GLOBAL)) }
        "!" digit  { NEXT(emit_node_number(s)) }
        "#" digit  { NEXT(emit_sigil_number(s, TOKEN_GROUP)) }
        "^" digit  { NEXT(emit_sigil_number(s, TOKEN_SUMMARY_NUMBER)) }
        "\""       { NEXT(emit_quoted(s, TOKEN_STRING)) }
        "%\""      { NEXT(emit_quoted(s, TOKEN_LOCAL)) }
        "@\""      { NEXT(emit_quoted(s, TOKEN_GLOBAL)) }
        "$\""      { NEXT(emit_quoted(s, TOKEN_COMDAT_NAME)) }
        "!\""      { NEXT(emit_quoted(s, TOKEN_MD_STRING)) }
        "!" (name_head | "\\") { NEXT(emit_md_name(s)) }
        "#" [ \t]* "dbg_" word_char+ { NEXT(emit_record(s)) }
        [%@$#^]    { NEXT(emit_error(s, LEX_BARE_SIGIL)) }

        digit+ ":"     { NEXT(emit_numbered(s, TOKEN_LABEL, scanned(s, 0, 1))) }
        ([-.0-9] | "$" digit | special) name_char* ":" | "$:"
                       { NEXT(emit_label(s, 0, scanned(s, 0, 1))) }

        digit          { NEXT(emit(s, TOKEN_INTEGER, 0, NO_ROW, (uint64_t)(*s->start - '0'))) }
        digit+         { NEXT(emit_integer(s, 0, scanned(s, 0, 0))) }
        "-" digit+     { NEXT(emit_integer(s, FORM_NEGATIVE, scanned(s, 1, 0))) }
        [us] "0x" hex+ { NEXT(emit_text(s, TOKEN_INTEGER, FORM_LONG, NO_ROW, scanned(s, 0, 0))) }
        float          { NEXT(emit_text(s, TOKEN_FLOAT, 0, NO_ROW, scanned(s, 0, 0))) }
        [-+]? (digit+ exponent | "." digit+ exponent?)
                       { NEXT(emit_text(s, TOKEN_FLOAT, FORM_NO_POINT, NO_ROW, scanned(s, 0, 0))) }

        // The commonest words need no look-up. test/lexer/scanner.c compares them with the table.
        "ptr" / " "      { NEXT(emit_keyword(s, TOKEN_PTR, ID_PTR, strlen("ptr"))) }
        "align" / " "    { NEXT(emit_keyword(s, TOKEN_ALIGN, ATTR_ALIGN, strlen("align"))) }

        "i1"       { NEXT(emit(s, TOKEN_TYPE, 0, ID_I1, 0)) }
        "i8"       { NEXT(emit(s, TOKEN_TYPE, 0, ID_I8, 0)) }
        "i16"      { NEXT(emit(s, TOKEN_TYPE, 0, ID_I16, 0)) }
        "i32"      { NEXT(emit(s, TOKEN_TYPE, 0, ID_I32, 0)) }
        "i64"      { NEXT(emit(s, TOKEN_TYPE, 0, ID_I64, 0)) }
        "i" digit+ { NEXT(emit_sized_type(s, TYPE_INTEGER)) }
        "b" digit+ { NEXT(emit_sized_type(s, TYPE_BYTE)) }
        // LLVM ends these two where the digits end or start, even with no space there.
        "i" digit+ / [a-zA-Z_] word_char* { NEXT(emit_sized_type(s, TYPE_INTEGER)) }
        "cc" / digit word_char*           { NEXT(emit_word(s, scanned(s, 0, 0))) }
        special word_char*                { NEXT(emit_word(s, scanned(s, 0, 0))) }
        [a-zA-Z_]                         { NEXT(emit_word_or_label(s)) }

        "\xEF\xBB\xBF"                      { skip(s, LEX_BYTE_ORDER_MARK); continue; }
        "\x1B[" [0-9;]* [mK]                { skip(s, LEX_COLOUR_CODE); continue; }
        "\xC2"? "\xA0" | "\xE2\x80" [\x80-\x8B\xAF]
                                            { skip(s, LEX_NO_BREAK_SPACE); continue; }
        "<<<<<<<" | ">>>>>>> "              { skip(s, LEX_MERGE_CONFLICT); skip_line(s); continue; }
        "=======" | "|||||||"               { skip_conflict_side(s); continue; }
        "\xFF\xFE" | "\xFE\xFF"             { NEXT(emit_error(s, LEX_UTF_16)) }
        "BC\xC0\xDE" | "\xDE\xC0\x17\x0B"   { NEXT(emit_error(s, LEX_BITCODE)) }
        [%@$!]? ("\xE2\x80" [\x98-\x9F] | [\x91-\x94])
                                            { NEXT(emit_error(s, LEX_CURLY_QUOTE)) }
        "# "? "*** IR " ("Dump" | "Pass")   { NEXT(emit_error(s, LEX_DUMP_BANNER)) }
        "//"                                { NEXT(emit_error(s, LEX_SLASH_COMMENT)) }
        "'"                                 { NEXT(emit_error(s, LEX_SINGLE_QUOTE)) }
        [%@$!]? [\x80-\xFF]                 { NEXT(emit_error(s, LEX_NON_ASCII)) }
        *                                   { NEXT(emit_error(s, LEX_STRAY_BYTE)) }
        */
    }
}

/* After a token that joins with no other, and outside all brackets, the filter changes nothing. */
void lexer_scan(Lexer *lexer, Token *token) {
    Token tokens[2] = {{.kind = TOKEN_INVALID}};
    TokenFilter filter;
    filter.hash_count = filter.depth = filter.brackets[0] = 0;
    filter.in_summary = false;
    *token = *lexer_scan_batch(lexer, &filter, tokens, tokens);
}

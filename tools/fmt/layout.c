/* Walks the tokens with two of lookahead, and decides the blanks between each pair. */
#include "tools/fmt/layout.h"

#include "lexer/lexer.h"

enum {
    KEEP_INDENT = -1,
    BODY_INDENT = 2,
    INNER_INDENT = 4,
    CLAUSE_INDENT = 10,
    PREDECESSORS_COLUMN = 50
};

typedef struct {
    TokenKind kind;
    Text text;
} Piece;

typedef struct {
    bool is_padded; /* a space follows it, and precedes its partner */
    bool is_tight;  /* no space follows its commas */
    bool ends_type; /* a `(` after its partner stands apart */
} Bracket;

typedef struct {
    Lexer lexer;
    Buffer *out;
    Piece previous, current, ahead[2];
    VECTOR(Bracket) brackets;
    TokenKind statement; /* the opcode or keyword that began it */
    bool in_body;
    bool after_type,
        after_type_before; /* whether `previous`, and the token before it, end a type */
    size_t line_start;
} Layout;

static void advance(Layout *l) {
    Token token = lexer_next(&l->lexer);
    l->previous = l->current;
    l->current = l->ahead[0];
    l->ahead[0] = l->ahead[1];
    l->ahead[1] = (Piece){
        token.kind, {l->lexer.source->bytes + token.loc, lexer_position(&l->lexer) - token.loc}};
}

static bool is_opening(TokenKind kind) {
    return kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_BRACE ||
           kind == TOKEN_OPEN_ANGLE;
}

static bool is_closing(TokenKind kind) {
    return kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_CLOSE_BRACE ||
           kind == TOKEN_CLOSE_ANGLE;
}

static bool begins_body_line(Piece piece, Piece next) {
    return piece.kind == TOKEN_LABEL || piece.kind == TOKEN_RECORD ||
           token_starts_instruction(piece.kind) ||
           (piece.kind == TOKEN_LOCAL && next.kind == TOKEN_EQUALS) ||
           text_is(piece.text, "uselistorder");
}

static bool begins_entity(Piece piece, Piece next) {
    return (piece.kind >= TOKEN_LOCAL && piece.kind <= TOKEN_SUMMARY_NUMBER &&
            next.kind == TOKEN_EQUALS) ||
           (next.kind != TOKEN_OPEN_PAREN &&
            text_is_among(piece.text, "define declare attributes target source_filename module "
                                      "uselistorder uselistorder_bb"));
}

/* Only the cases of a switch have a place of their own. */
static int indent_in_brackets(const Layout *l) {
    if (l->statement != TOKEN_SWITCH || l->brackets.count > 1)
        return KEEP_INDENT;
    return l->current.kind == TOKEN_CLOSE_BRACKET ? BODY_INDENT : INNER_INDENT;
}

/* A line that its author broke, and LLVM would not, keeps its indentation. */
static int indent_of(const Layout *l) {
    if (l->brackets.count)
        return indent_in_brackets(l);
    if (!l->in_body)
        return begins_entity(l->current, l->ahead[0]) ? 0 : KEEP_INDENT;
    if (l->current.kind == TOKEN_LABEL || l->current.kind == TOKEN_CLOSE_BRACE)
        return 0;
    if (l->previous.kind != TOKEN_EQUALS && begins_body_line(l->current, l->ahead[0]))
        return l->current.kind == TOKEN_RECORD ? INNER_INDENT : BODY_INDENT;
    return text_is_among(l->current.text, "to catch filter cleanup") ? CLAUSE_INDENT : KEEP_INDENT;
}

static bool paren_stands_apart(const Layout *l) {
    TokenKind kind = l->previous.kind;
    return l->after_type || token_starts_instruction(kind) || kind == TOKEN_FLAG ||
           kind == TOKEN_COMMA || kind == TOKEN_LABEL || kind == TOKEN_COLON ||
           text_is_among(l->previous.text, "splat ptrauth eq ne ugt uge ult ule sgt sge slt sle "
                                           "oeq ogt oge olt ole one ord uno ueq une");
}

static bool wants_space(const Layout *l, bool had_space) {
    TokenKind before = l->previous.kind, kind = l->current.kind;
    Bracket bracket = l->brackets.count ? vector_last(&l->brackets) : (Bracket){.is_padded = true};
    if (is_opening(before) || is_closing(kind))
        return bracket.is_padded && !(is_opening(before) && is_closing(kind));
    if (kind == TOKEN_COMMA || kind == TOKEN_STAR || kind == TOKEN_COLON || before == TOKEN_BANG ||
        (kind == TOKEN_STRING && text_is(l->previous.text, "c")))
        return false;
    if (before == TOKEN_COMMA)
        return !bracket.is_tight;
    /* An attribute's `=` stands tight, and the same goes for both sides of any `=`. */
    if (kind == TOKEN_EQUALS)
        return !l->brackets.count && before != TOKEN_STRING;
    if (before == TOKEN_EQUALS)
        return !l->brackets.count && text_ends_with(buffer_text(l->out), " =");
    if (kind == TOKEN_OPEN_PAREN)
        return paren_stands_apart(l);
    if (kind == TOKEN_BAR || before == TOKEN_BAR)
        return text_starts_with(kind == TOKEN_BAR ? l->previous.text : l->current.text, "DI") ||
               had_space;
    return had_space || !text_is(l->previous.text, "cc");
}

static Bracket open_bracket(const Layout *l) {
    Piece before = l->previous;
    switch (l->current.kind) {
    case TOKEN_OPEN_BRACE:
        return (Bracket){.is_padded = before.kind != TOKEN_BANG && before.kind != TOKEN_LABEL,
                         .ends_type = true};
    case TOKEN_OPEN_BRACKET: {
        bool holds_entries = !l->brackets.count &&
                             (l->statement == TOKEN_PHI || l->statement == TOKEN_SWITCH) &&
                             !text_is(l->ahead[1].text, "x");
        return (Bracket){.is_padded = holds_entries || l->ahead[0].kind == TOKEN_STRING,
                         .ends_type = true};
    }
    case TOKEN_OPEN_PAREN:
        return (Bracket){.is_tight = text_is_among(before.text, "allocsize vscale_range"),
                         .ends_type = l->after_type ||
                                      text_is_among(before.text, "target inrange") ||
                                      (l->after_type_before && text_is(before.text, "addrspace"))};
    default:
        return (Bracket){.ends_type = true};
    }
}

static void note_token(Layout *l) {
    TokenKind kind = l->current.kind;
    bool ends_type = kind == TOKEN_TYPE || kind == TOKEN_SIZED_TYPE || kind == TOKEN_STAR ||
                     kind == TOKEN_PTR || kind == TOKEN_VOID ||
                     (kind == TOKEN_LOCAL && !l->after_type);
    if (!l->brackets.count &&
        (l->in_body ? token_starts_instruction(kind) && l->ahead[0].kind != TOKEN_OPEN_PAREN
                    : begins_entity(l->current, l->ahead[0])))
        l->statement = kind;
    Bracket opened = is_opening(kind) ? open_bracket(l) : (Bracket){0};
    if (kind == TOKEN_OPEN_BRACE && !l->brackets.count && l->statement == TOKEN_DEFINE &&
        begins_body_line(l->ahead[0], l->ahead[1]))
        l->in_body = true;
    else if (is_opening(kind))
        vector_push(&l->brackets, opened);
    else if (is_closing(kind) && l->brackets.count)
        ends_type = vector_pop(&l->brackets).ends_type;
    else if (is_closing(kind))
        l->in_body = false;
    l->after_type_before = l->after_type;
    l->after_type = ends_type;
}

static void add_spaces(Buffer *out, size_t count) {
    memset(buffer_reserve(out, count), ' ', count);
    out->size += count;
}

static Text take_blanks(Text *gap) {
    size_t size = 0;
    while (size < gap->size &&
           (gap->bytes[size] == ' ' || gap->bytes[size] == '\t' || !gap->bytes[size]))
        size++;
    Text blanks = {gap->bytes, size};
    *gap = text_drop(*gap, size);
    return blanks;
}

/* A comment, or one character of a line end. */
static Text take_comment(Text *gap) {
    size_t size = 1;
    Text inside = *gap;
    if (text_consume(&inside, "/*")) {
        const char *end = memmem(inside.bytes, inside.size, "*/", strlen("*/"));
        size = (size_t)(end - gap->bytes) + strlen("*/");
    }
    while (gap->bytes[0] == ';' && size < gap->size && gap->bytes[size] != '\n' &&
           gap->bytes[size] != '\r')
        size++;
    Text comment = {gap->bytes, size};
    *gap = text_drop(*gap, size);
    return comment;
}

static void space_comment(Layout *l, Text blanks, Text comment) {
    size_t column = l->out->size - l->line_start;
    if (column && l->previous.kind == TOKEN_LABEL &&
        (text_starts_with(comment, "; preds = ") || text_starts_with(comment, "; No predecessors")))
        add_spaces(l->out, column < PREDECESSORS_COLUMN ? PREDECESSORS_COLUMN - column : 1);
    else if (column || l->brackets.count)
        buffer_add_text(l->out, blanks.size || !column ? blanks : TEXT(" "));
    else if (blanks.size && l->in_body) /* one at the margin stays there */
        add_spaces(l->out, BODY_INDENT);
}

/* Writes what stands between the previous token and the current one. */
static void add_gap(Layout *l, Text gap) {
    bool has_comment = false;
    Text blanks = take_blanks(&gap);
    for (; gap.size; blanks = take_blanks(&gap)) {
        Text part = take_comment(&gap);
        has_comment = part.bytes[0] != '\n' && part.bytes[0] != '\r';
        if (has_comment)
            space_comment(l, blanks, part);
        buffer_add_text(l->out, part);
        l->line_start = has_comment ? l->line_start : l->out->size;
    }
    if (l->current.kind == TOKEN_END)
        return;
    int indent = l->out->size == l->line_start ? indent_of(l) : KEEP_INDENT;
    if (indent != KEEP_INDENT)
        add_spaces(l->out, (size_t)indent);
    else if (l->out->size == l->line_start || has_comment ||
             (blanks.size &&
              text_starts_with(l->previous.text, "avr_"))) /* which LLVM follows by two spaces */
        buffer_add_text(l->out, blanks);
    else if (wants_space(l, blanks.size))
        buffer_add_char(l->out, ' ');
}

void layout_tidy(const Source *source, Buffer *out) {
    Layout l = {lexer_start(source, 0), out, .ahead = {{0}, {TOKEN_END, {source->bytes, 0}}},
                .line_start = out->size};
    advance(&l);
    advance(&l);
    do {
        advance(&l);
        const char *end = l.previous.text.bytes + l.previous.text.size;
        add_gap(&l, (Text){end, (size_t)(l.current.text.bytes - end)});
        buffer_add_text(out, l.current.text);
        note_token(&l);
    } while (l.current.kind != TOKEN_END);
    if (out->size > l.line_start)
        buffer_add(out, text_contains(source_whole(source), "\r\n") ? "\r\n" : "\n");
    vector_free(&l.brackets);
}

/* Walks the tokens with two of lookahead, and decides the blanks between each pair. */
#include "tools/fmt/layout.h"

#include "lexer/cursor.h"

enum {
    KEEP_INDENT = -1,
    BODY_INDENT = 2,
    INNER_INDENT = 4,
    CLAUSE_INDENT = 10,
    PREDECESSORS_COLUMN = 50
};

typedef struct {
    bool is_padded; /* a space follows it, and precedes its partner */
    bool is_tight;  /* no space follows its commas */
    bool ends_type; /* a `(` after its closing bracket gets a space */
} Bracket;

typedef struct {
    TokenCursor at;
    Buffer *out;
    VECTOR(Bracket) brackets;
    TokenKind statement; /* the opcode or keyword that began it */
    bool in_body;
    bool after_type,
        after_type_before; /* whether `previous`, and the token before it, end a type */
    size_t line_start;
} Formatter;

static Text text_at(const Formatter *f, Lexeme lexeme) {
    return lexeme_text(f->at.lexer.source, lexeme);
}

static bool is_opening(TokenKind kind) {
    return token_depth_change(kind) > 0;
}

static bool is_closing(TokenKind kind) {
    return token_depth_change(kind) < 0;
}

static bool begins_body_line(Lexeme first, Lexeme second) {
    TokenKind kind = first.token.kind;
    return kind == TOKEN_LABEL || kind == TOKEN_RECORD || kind == TOKEN_USELISTORDER ||
           token_starts_instruction(kind) ||
           (kind == TOKEN_LOCAL && second.token.kind == TOKEN_EQUALS);
}

/* Outside a function body. */
static bool begins_entity(const Formatter *f) {
    TokenKind kind = f->at.current.token.kind;
    bool is_spaced_node = kind == TOKEN_BANG && f->at.ahead[0].token.kind == TOKEN_INTEGER &&
                          f->at.ahead[1].token.kind == TOKEN_EQUALS; /* `! 0 =` */
    return cursor_starts_entity(&f->at) || kind == TOKEN_USELISTORDER || is_spaced_node;
}

/* Only the cases of a switch have a place of their own. */
static int indent_in_brackets(const Formatter *f) {
    if (f->statement != TOKEN_SWITCH || f->brackets.count > 1)
        return KEEP_INDENT;
    return f->at.current.token.kind == TOKEN_CLOSE_BRACKET ? BODY_INDENT : INNER_INDENT;
}

/* A line that its author broke, and LLVM would not, keeps its indentation. */
static int indent_of(const Formatter *f) {
    if (f->brackets.count)
        return indent_in_brackets(f);
    if (!f->in_body)
        return begins_entity(f) ? 0 : KEEP_INDENT;
    if (f->at.current.token.kind == TOKEN_LABEL || f->at.current.token.kind == TOKEN_CLOSE_BRACE)
        return 0;
    if (f->at.previous.token.kind != TOKEN_EQUALS &&
        begins_body_line(f->at.current, f->at.ahead[0]))
        return f->at.current.token.kind == TOKEN_RECORD ? INNER_INDENT : BODY_INDENT;
    return text_is_among(text_at(f, f->at.current), "to catch filter cleanup") ? CLAUSE_INDENT
                                                                               : KEEP_INDENT;
}

static bool wants_space_before_paren(const Formatter *f) {
    TokenKind kind = f->at.previous.token.kind;
    return f->after_type || token_starts_instruction(kind) || kind == TOKEN_FLAG ||
           kind == TOKEN_COMMA || kind == TOKEN_LABEL || kind == TOKEN_COLON ||
           text_is_among(text_at(f, f->at.previous),
                         "splat ptrauth eq ne ugt uge ult ule sgt sge slt sle "
                         "oeq ogt oge olt ole one ord uno ueq une");
}

static bool wants_space(const Formatter *f, bool had_space) {
    TokenKind before = f->at.previous.token.kind, kind = f->at.current.token.kind;
    Bracket bracket = f->brackets.count ? vector_last(&f->brackets) : (Bracket){.is_padded = true};
    if (is_opening(before) || is_closing(kind))
        return bracket.is_padded && !(is_opening(before) && is_closing(kind));
    if (kind == TOKEN_COMMA || kind == TOKEN_STAR || kind == TOKEN_COLON || before == TOKEN_BANG ||
        (kind == TOKEN_STRING && text_is(text_at(f, f->at.previous), "c")))
        return false;
    if (before == TOKEN_COMMA)
        return !bracket.is_tight;
    /* An attribute's `=` has no spaces, and any `=` has the same spacing on both sides. */
    if (kind == TOKEN_EQUALS)
        return !f->brackets.count && before != TOKEN_STRING;
    if (before == TOKEN_EQUALS)
        return !f->brackets.count && text_ends_with(buffer_text(f->out), " =");
    if (kind == TOKEN_OPEN_PAREN)
        return wants_space_before_paren(f);
    if (kind == TOKEN_BAR || before == TOKEN_BAR)
        return text_starts_with(kind == TOKEN_BAR ? text_at(f, f->at.previous)
                                                  : text_at(f, f->at.current),
                                "DI") ||
               had_space;
    return had_space || !text_is(text_at(f, f->at.previous), "cc");
}

static Bracket open_bracket(const Formatter *f) {
    TokenKind before = f->at.previous.token.kind;
    Text word = text_at(f, f->at.previous);
    switch (f->at.current.token.kind) {
    case TOKEN_OPEN_BRACE:
        return (Bracket){.is_padded = before != TOKEN_BANG && before != TOKEN_LABEL,
                         .ends_type = true};
    case TOKEN_OPEN_BRACKET: {
        bool holds_entries = !f->brackets.count &&
                             (f->statement == TOKEN_PHI || f->statement == TOKEN_SWITCH) &&
                             !text_is(text_at(f, f->at.ahead[1]), "x");
        return (Bracket){.is_padded = holds_entries || f->at.ahead[0].token.kind == TOKEN_STRING,
                         .ends_type = true};
    }
    case TOKEN_OPEN_PAREN:
        return (Bracket){.is_tight = text_is_among(word, "allocsize vscale_range"),
                         .ends_type = f->after_type || text_is_among(word, "target inrange") ||
                                      (f->after_type_before && text_is(word, "addrspace"))};
    default:
        return (Bracket){.ends_type = true};
    }
}

static void note_token(Formatter *f) {
    TokenKind kind = f->at.current.token.kind;
    bool ends_type = kind == TOKEN_TYPE || kind == TOKEN_SIZED_TYPE || kind == TOKEN_STAR ||
                     kind == TOKEN_PTR || kind == TOKEN_VOID ||
                     (kind == TOKEN_LOCAL && !f->after_type);
    if (!f->brackets.count && (f->in_body ? token_starts_instruction(kind) &&
                                                f->at.ahead[0].token.kind != TOKEN_OPEN_PAREN
                                          : begins_entity(f)))
        f->statement = kind;
    Bracket opened = is_opening(kind) ? open_bracket(f) : (Bracket){0};
    if (kind == TOKEN_OPEN_BRACE && !f->brackets.count && f->statement == TOKEN_DEFINE &&
        begins_body_line(f->at.ahead[0], f->at.ahead[1]))
        f->in_body = true;
    else if (is_opening(kind))
        vector_push(&f->brackets, opened);
    else if (is_closing(kind) && f->brackets.count)
        ends_type = vector_pop(&f->brackets).ends_type;
    else if (is_closing(kind))
        f->in_body = false;
    f->after_type_before = f->after_type;
    f->after_type = ends_type;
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
        const char *end = system_memmem(inside.bytes, inside.size, "*/", strlen("*/"));
        size = (size_t)(end - gap->bytes) + strlen("*/");
    }
    while (gap->bytes[0] == ';' && size < gap->size && gap->bytes[size] != '\n' &&
           gap->bytes[size] != '\r')
        size++;
    Text comment = {gap->bytes, size};
    *gap = text_drop(*gap, size);
    return comment;
}

static void space_comment(Formatter *f, Text blanks, Text comment) {
    size_t column = f->out->size - f->line_start;
    bool follows_label = column && f->at.previous.token.kind == TOKEN_LABEL;
    /* Up to LLVM 8, a block without a name or predecessors has only the comment. */
    if ((follows_label && text_starts_with(comment, "; preds = ")) ||
        ((follows_label || (!column && blanks.size == PREDECESSORS_COLUMN)) &&
         text_starts_with(comment, "; No predecessors")))
        buffer_repeat(f->out, ' ', column < PREDECESSORS_COLUMN ? PREDECESSORS_COLUMN - column : 1);
    else if (column || f->brackets.count)
        buffer_add_text(f->out, blanks.size || !column ? blanks : TEXT(" "));
    else if (blanks.size && f->in_body) /* one at the margin stays there */
        buffer_repeat(f->out, ' ', BODY_INDENT);
}

/* Writes the blanks and comments between the previous token and the current one. */
static void add_gap(Formatter *f, Text gap) {
    bool has_comment = false;
    Text blanks = take_blanks(&gap);
    for (; gap.size; blanks = take_blanks(&gap)) {
        Text part = take_comment(&gap);
        has_comment = part.bytes[0] != '\n' && part.bytes[0] != '\r';
        if (has_comment)
            space_comment(f, blanks, part);
        buffer_add_text(f->out, part);
        f->line_start = has_comment ? f->line_start : f->out->size;
    }
    if (f->at.current.token.kind == TOKEN_END)
        return;
    int indent = f->out->size == f->line_start ? indent_of(f) : KEEP_INDENT;
    if (indent != KEEP_INDENT)
        buffer_repeat(f->out, ' ', (size_t)indent);
    else if (f->out->size == f->line_start || has_comment ||
             (blanks.size && text_starts_with(text_at(f, f->at.previous),
                                              "avr_"))) /* which LLVM follows by two spaces */
        buffer_add_text(f->out, blanks);
    else if (wants_space(f, blanks.size))
        buffer_add_char(f->out, ' ');
}

void layout_tidy(const Source *source, Buffer *out) {
    Formatter f = {cursor_start(source, 0), out, .line_start = out->size};
    for (;; cursor_advance(&f.at)) {
        Loc gap = f.at.previous.end;
        add_gap(&f, (Text){source->bytes + gap, f.at.current.token.loc - gap});
        if (f.at.current.token.kind == TOKEN_END)
            break;
        buffer_add_text(out, text_at(&f, f.at.current));
        note_token(&f);
    }
    if (out->size > f.line_start)
        buffer_add(out, text_contains(source_whole(source), "\r\n") ? "\r\n" : "\n");
    vector_free(&f.brackets);
}

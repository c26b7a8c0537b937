/* Reports the errors of lexer/errors.def, with their fixes. */

#include "parser/advice/fixits.h"
#include "parser/builders/values/literals.h"

#include <ctype.h>

typedef enum { AFTER_ERROR_SKIP, AFTER_ERROR_TOKEN, AFTER_ERROR_STOP } AfterLexError;

static const struct {
    Rule rule;
    AfterLexError after;
    const char *message, *help;
} lex_errors[] = {
#define LEX_ERROR(id, rule, after, message, help) {RULE_##rule, AFTER_ERROR_##after, message, help},
#include "lexer/errors.def"
#undef LEX_ERROR
};

static size_t size_through(Text text, const char *end) {
    const char *found = system_memmem(text.bytes, text.size, end, strlen(end));
    return found ? (size_t)(found - text.bytes) + strlen(end) : text.size;
}

typedef struct {
    LexError error; /* or FAULT_COUNT, for white space and comments */
    size_t size;
} Skipped;

/* The first piece of the text between two tokens. */
static Skipped first_skipped(Text gap) {
    static const char mark[] = "\xEF\xBB\xBF";
    if (text_starts_with(gap, ";"))
        return (Skipped){LEX_ERROR_COUNT, size_through(gap, "\n")};
    if (text_consume(&gap, "/*"))
        return (Skipped){LEX_ERROR_COUNT, strlen("/*") + size_through(gap, "*/")};
    if (text_starts_with(gap, mark))
        return (Skipped){LEX_BYTE_ORDER_MARK, strlen(mark)};
    if (text_consume(&gap, "\033["))
        return (Skipped){LEX_COLOUR_CODE, strlen("\033[m") + strspn(gap.bytes, "0123456789;")};
    /* Any other character that is not ASCII is one of the spaces. */
    size_t size = 1;
    if (text_starts_with(gap, "\xC2"))
        size = strlen("\u00A0");
    else if (text_starts_with(gap, "\xE2"))
        size = strlen("\u2000");
    return (Skipped){isascii(*gap.bytes) ? LEX_ERROR_COUNT : LEX_NO_BREAK_SPACE, size};
}

/* One diagnostic covers all skipped text of its kind, so its fix corrects every occurrence. */
static void fix_skipped(const Source *source, LexError error, Diagnostic *diagnostic) {
    bool is_space = error == LEX_NO_BREAK_SPACE;
    Fix *fix =
        diagnostic_fix(diagnostic, is_space ? "write ordinary spaces" : "remove these bytes");
    Lexer lexer = lexer_start(source, 0);
    for (Token token = {.kind = TOKEN_AT_TOP_LEVEL}; token.kind != TOKEN_END;) {
        Loc at = lexer_position(&lexer);
        token = lexer_next(&lexer);
        while (at < token.loc) {
            Skipped piece = first_skipped((Text){source->bytes + at, token.loc - at});
            if (piece.error == error)
                fix_edit(fix, SPLICE_REPLACE, range_between(at, at + (Loc)piece.size), "%s",
                         is_space ? " " : "");
            at += (Loc)piece.size;
        }
    }
}

#define OPENING_QUOTE "\u201C"
#define CLOSING_QUOTE "\u201D"

/* The same for every pair of curly double quotes from `first` on that closes on its line. */
static void fix_curly_quotes(const Source *source, Loc first, Diagnostic *diagnostic) {
    const Loc quote_size = strlen(OPENING_QUOTE);
    Fix *fix = NULL;
    Lexer lexer = lexer_start(source, first);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        Loc after = lexer_position(&lexer);
        if (token.kind != TOKEN_INVALID ||
            !text_ends_with((Text){source->bytes, after}, OPENING_QUOTE))
            continue;
        Text rest = text_drop(source_whole(source), after);
        rest.size = size_through(rest, CLOSING_QUOTE);
        if (!text_ends_with(rest, CLOSING_QUOTE) || text_contains(rest, "\n") ||
            text_contains(rest, "\""))
            return;
        Loc end = after + (Loc)rest.size;
        fix = fix ? fix : diagnostic_fix(diagnostic, "write straight quotes");
        fix_edit(fix, SPLICE_REPLACE, range_between(after - quote_size, after), "\"");
        fix_edit(fix, SPLICE_REPLACE, range_between(end - quote_size, end), "\"");
        lexer = lexer_start(source, end);
    }
}

/* For 'a' and '\n'. */
static void fix_character(Diagnostic *diagnostic, Loc loc, Text rest) {
    enum { LONGEST = sizeof "\\x00" - 1 };
    Text inside = text_drop(rest, 1);
    if (inside.size < 2)
        return;
    CEscape character = {{inside.bytes, 1}, (unsigned char)*inside.bytes};
    Text start = {inside.bytes, inside.size < LONGEST ? inside.size : LONGEST};
    if (character.byte == '\\' &&
        !(literal_next_c_escape(&start, &character) && character.written.bytes == inside.bytes))
        return;
    if (isprint((unsigned char)*inside.bytes) &&
        text_starts_with(text_drop(inside, character.written.size), "'"))
        fixit_replace(diagnostic, SURE,
                      range_between(loc, loc + (Loc)(character.written.size + strlen("''"))), "%u",
                      character.byte);
}

static void advise_on_stray_text(Diagnostic *diagnostic, Text rest) {
    if (text_starts_with(rest, "#include"))
        diagnostic_help(diagnostic,
                        "there is no preprocessor; 'declare' each function that you call");
    else if (text_starts_with(rest, "#define") || text_starts_with(rest, "#if"))
        diagnostic_help(diagnostic, "there is no preprocessor; write out what it would produce");
    else if (text_starts_with(rest, "&%") || text_starts_with(rest, "&@"))
        diagnostic_help(diagnostic, "there is no '&': a global or an alloca is an address already, "
                                    "and other values have none");
    else if (rest.size > 1 && strchr("+-/%&^~?", *rest.bytes) && rest.bytes[1] == ' ')
        diagnostic_help(
            diagnostic,
            "there are no operators; each step is an instruction, as in 'add i32 %%a, %%b'");
}

void report_lex_error(Parser *p, LexError error, Loc loc) {
    if (error == LEX_CURLY_QUOTE && p->saw_curly_quote)
        return;
    p->saw_curly_quote |= error == LEX_CURLY_QUOTE;
    p->scope.is_abandoned = lex_errors[error].after == AFTER_ERROR_STOP;
    Diagnostic *diagnostic =
        parser_report(p, loc, lex_errors[error].rule, "%s", lex_errors[error].message);
    if (lex_errors[error].help)
        diagnostic_help(diagnostic, "%s", lex_errors[error].help);
    Text rest = text_drop(source_whole(p->m->source), loc);
    if (error == LEX_SLASH_COMMENT)
        fixit_replace(diagnostic, SURE, range_between(loc, loc + (Loc)strlen("//")), ";");
    else if (error == LEX_CURLY_QUOTE)
        fix_curly_quotes(p->m->source, loc, diagnostic);
    else if (error == LEX_SINGLE_QUOTE)
        fix_character(diagnostic, loc, rest);
    else if (error == LEX_STRAY_BYTE || error == LEX_BARE_SIGIL)
        advise_on_stray_text(diagnostic, rest);
}

void report_skipped_text(Parser *p) {
    const Lexer *lexer = &p->stream.lexer;
    for (LexError error = 0; error < LEX_ERROR_COUNT; error++) {
        if (!lexer->skipped[error])
            continue;
        report_lex_error(p, error, lexer->skipped[error] - 1);
        /* A side of a merge conflict lies between two tokens too, and may hold anything. */
        if (!lexer->skipped[LEX_MERGE_CONFLICT])
            fix_skipped(p->m->source, error, &vector_last(&p->diagnostics->list));
    }
    if (lexer->block_comment)
        require_feature(p, FEATURE_BLOCK_COMMENT, lexer->block_comment - 1);
}

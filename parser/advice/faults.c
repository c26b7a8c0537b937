/* The messages of lexer/faults.def, and the fixes that go with them. */
#include "parser/advice/faults.h"

#include "parser/advice/remedies.h"
#include "parser/builders/values/literals.h"

#include <ctype.h>

typedef enum { AFTER_FAULT_SKIP, AFTER_FAULT_TOKEN, AFTER_FAULT_STOP } AfterFault;

static const struct {
    Rule rule;
    AfterFault after;
    const char *message, *cure;
} faults[] = {
#define FAULT(id, rule, after, message, cure) {RULE_##rule, AFTER_FAULT_##after, message, cure},
#include "lexer/faults.def"
#undef FAULT
};

static size_t size_through(Text text, const char *end) {
    const char *found = memmem(text.bytes, text.size, end, strlen(end));
    return found ? (size_t)(found - text.bytes) + strlen(end) : text.size;
}

typedef struct {
    LexFault fault; /* or FAULT_COUNT, for white space and comments */
    size_t size;
} Skipped;

/* The first piece of the text between two tokens. */
static Skipped first_skipped(Text gap) {
    static const char mark[] = "\xEF\xBB\xBF";
    if (text_starts_with(gap, ";"))
        return (Skipped){FAULT_COUNT, size_through(gap, "\n")};
    if (text_consume(&gap, "/*"))
        return (Skipped){FAULT_COUNT, strlen("/*") + size_through(gap, "*/")};
    if (text_starts_with(gap, mark))
        return (Skipped){FAULT_BYTE_ORDER_MARK, strlen(mark)};
    if (text_consume(&gap, "\033["))
        return (Skipped){FAULT_COLOUR_CODE, strlen("\033[m") + strspn(gap.bytes, "0123456789;")};
    /* Any other character that is not ASCII is one of the spaces. */
    size_t size = 1;
    if (text_starts_with(gap, "\xC2"))
        size = strlen("\u00A0");
    else if (text_starts_with(gap, "\xE2"))
        size = strlen("\u2000");
    return (Skipped){isascii(*gap.bytes) ? FAULT_COUNT : FAULT_NO_BREAK_SPACE, size};
}

/* One finding stands for all that the lexer has skipped of its sort, and so its fix mends all. */
static void mend_skipped(const Source *source, LexFault fault, Diagnostic *finding) {
    bool is_space = fault == FAULT_NO_BREAK_SPACE;
    Fix *fix = diagnostic_fix(finding, is_space ? "write ordinary spaces" : "remove these bytes");
    Lexer lexer = lexer_start(source, 0);
    for (Token token = {.kind = TOKEN_AT_TOP_LEVEL}; token.kind != TOKEN_END;) {
        Loc at = lexer_position(&lexer);
        token = lexer_next(&lexer);
        while (at < token.loc) {
            Skipped piece = first_skipped((Text){source->bytes + at, token.loc - at});
            if (piece.fault == fault)
                fix_edit(fix, SPLICE_REPLACE, place_range(at, at + (Loc)piece.size), "%s",
                         is_space ? " " : "");
            at += (Loc)piece.size;
        }
    }
}

#define OPENING_QUOTE "\u201C"
#define CLOSING_QUOTE "\u201D"

/* The same for every pair of curly double quotes from `first` on that closes on its line. */
static void mend_curly_quotes(const Source *source, Loc first, Diagnostic *finding) {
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
        fix = fix ? fix : diagnostic_fix(finding, "write straight quotes");
        fix_edit(fix, SPLICE_REPLACE, place_range(after - quote_size, after), "\"");
        fix_edit(fix, SPLICE_REPLACE, place_range(end - quote_size, end), "\"");
        lexer = lexer_start(source, end);
    }
}

/* For 'a' and '\n'. */
static void mend_character(Diagnostic *finding, Loc loc, Text rest) {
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
        remedy_replace(finding, SURE,
                       place_range(loc, loc + (Loc)(character.written.size + strlen("''"))), "%u",
                       character.byte);
}

static void advise_on_stray_text(Diagnostic *finding, Text rest) {
    if (text_starts_with(rest, "#include"))
        diagnostic_help(finding, "there is no preprocessor; 'declare' each function that you call");
    else if (text_starts_with(rest, "#define") || text_starts_with(rest, "#if"))
        diagnostic_help(finding, "there is no preprocessor; write out what it would produce");
    else if (text_starts_with(rest, "&%") || text_starts_with(rest, "&@"))
        diagnostic_help(finding, "there is no '&': a global or an alloca is an address already, "
                                 "and other values have none");
    else if (rest.size > 1 && strchr("+-/%&^~?", *rest.bytes) && rest.bytes[1] == ' ')
        diagnostic_help(
            finding,
            "there are no operators; each step is an instruction, as in 'add i32 %%a, %%b'");
}

void report_fault(Parser *p, LexFault fault, Loc loc) {
    if (fault == FAULT_CURLY_QUOTE && p->saw_curly_quote)
        return;
    p->saw_curly_quote |= fault == FAULT_CURLY_QUOTE;
    p->scope.is_abandoned = faults[fault].after == AFTER_FAULT_STOP;
    Diagnostic *finding = complain(p, loc, faults[fault].rule, "%s", faults[fault].message);
    if (faults[fault].cure)
        diagnostic_help(finding, "%s", faults[fault].cure);
    Text rest = text_drop(source_whole(p->m->source), loc);
    if (fault == FAULT_SLASH_COMMENT)
        remedy_replace(finding, SURE, place_range(loc, loc + (Loc)strlen("//")), ";");
    else if (fault == FAULT_CURLY_QUOTE)
        mend_curly_quotes(p->m->source, loc, finding);
    else if (fault == FAULT_SINGLE_QUOTE)
        mend_character(finding, loc, rest);
    else if (fault == FAULT_STRAY_BYTE || fault == FAULT_BARE_SIGIL)
        advise_on_stray_text(finding, rest);
}

void report_skipped_text(Parser *p) {
    const Lexer *lexer = &p->stream.joiner.lexer;
    for (LexFault fault = 0; fault < FAULT_COUNT; fault++) {
        if (!lexer->skipped[fault])
            continue;
        report_fault(p, fault, lexer->skipped[fault] - 1);
        /* A side of a merge conflict lies between two tokens too, and may hold anything. */
        if (!lexer->skipped[FAULT_MERGE_CONFLICT])
            mend_skipped(p->m->source, fault, &vector_last(&p->diagnostics->list));
    }
    if (lexer->block_comment)
        require_feature(p, FEATURE_BLOCK_COMMENT, lexer->block_comment - 1);
}

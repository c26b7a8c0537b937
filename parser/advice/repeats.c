/* The parser does not read the rest of a broken statement. Where the same two kinds of token meet
 * again in the same surroundings, it would expect what it expected at the error, and so the same
 * advice can be asked. */
#include "parser/advice/advice.h"

typedef VECTOR(TokenKind) Brackets;

static void pass_bracket(Brackets *open, Token token) {
    if (token.kind >= TOKEN_CLOSE_PAREN)
        open->count -= open->count > 0;
    else if (token.kind >= TOKEN_OPEN_PAREN)
        vector_push(open, token.kind);
}

static TokenKind innermost(const Brackets *open) {
    return open->count ? vector_last(open) : TOKEN_END;
}

static bool is_lex_error(Token token, LexError error) {
    return token.kind == TOKEN_INVALID && token.row == error;
}

static bool is_alike(const ErrorContext *first, const ErrorContext *c) {
    if (is_lex_error(first->found, LEX_SLASH_COMMENT))
        return is_lex_error(c->found, LEX_SLASH_COMMENT);
    if (c->found.kind != first->found.kind || c->last.kind != first->last.kind ||
        c->truncated_string.kind)
        return false;
    /* These are wrong in any instruction. */
    if (c->found.kind == TOKEN_INVALID || c->found.kind == TOKEN_WORD)
        return c->found.row == first->found.row;
    return c->opcode.kind == first->opcode.kind && (c->depth || c->commas == first->commas);
}

/* The fix of the last diagnostic, if it is sure and has one edit. */
static Fix *last_simple_fix(const Diagnostics *all) {
    Fix *fix = all->list.count && vector_last(&all->list).fixes.count
                   ? vector_last(&all->list).fixes.items
                   : NULL;
    return fix && !fix->is_guess && fix->edits.count == 1 ? fix : NULL;
}

/* Collects the advice in a separate list, without searching for similar names. */
static void add_repeat(Fix *fix, ErrorContext c, void (*report)(ErrorContext *)) {
    Parser *p = c.p;
    Diagnostics aside = {0}, *shown = p->diagnostics;
    SearchBudget budget = p->scope.budget;
    SyntaxError error = {
        .found = c.found,
        .previous = c.last,
        .statement = c.error->statement,
        .starts_line = memchr(p->m->source->bytes + c.last.loc, '\n', c.found.loc - c.last.loc)};
    c.error = &error;
    p->diagnostics = p->validator.diagnostics = &aside;
    p->scope.budget.work_left = 0;
    report(&c);
    p->diagnostics = p->validator.diagnostics = shown;
    p->scope.budget = budget;
    const Fix *repeat = last_simple_fix(&aside);
    const TextEdit *edit = repeat ? repeat->edits.items : NULL, *last = &vector_last(&fix->edits);
    if (edit && edit->splice == last->splice && edit->at.loc >= MAX(last->at.loc + 1, last->at.end))
        fix_edit(fix, edit->splice, edit->at, "%s", edit->text);
    diagnostics_free(&aside);
}

/* The text after `//`, or inside a character literal, is not meant as tokens. */
static Loc end_as_meant(const ErrorContext *c, const Fix *fix) {
    if (is_lex_error(c->found, LEX_SINGLE_QUOTE))
        return vector_last(&fix->edits).at.end;
    if (!is_lex_error(c->found, LEX_SLASH_COMMENT))
        return c->found.loc;
    Text rest = text_drop(source_whole(c->p->m->source), c->found.loc);
    return c->found.loc + (Loc)text_split(&rest, '\n').size;
}

static void count_in_title(Fix *fix) {
    Buffer title = {0};
    buffer_format(&title, "%s, and fix %u more like it", fix->title, fix->edits.count - 1);
    free(fix->title);
    fix->title = buffer_string(&title);
}

void fix_repeats(const ErrorContext *first, Loc end, void (*report)(ErrorContext *)) {
    Fix *fix = last_simple_fix(first->p->diagnostics);
    if (!fix || first->truncated_string.kind || first->error->starts_statement || !first->last.kind)
        return;
    Brackets open = {0};
    Lexer lexer = lexer_start(first->p->m->source, first->error->statement);
    for (Token token; (token = lexer_next(&lexer)).loc < first->found.loc;)
        pass_bracket(&open, token);
    TokenKind bracket = innermost(&open);
    for (ErrorContext c = *first;;) {
        pass_bracket(&open, c.found);
        error_context_advance(&c, end_as_meant(&c, fix));
        if (c.found.kind == TOKEN_END || c.found.loc >= end)
            break;
        if (innermost(&open) == bracket && is_alike(first, &c))
            add_repeat(fix, c, report);
    }
    vector_free(&open);
    if (fix->edits.count > 1)
        count_in_title(fix);
}

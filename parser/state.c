/* The parser's reporting, and its life between statements. */
#include "parser/state.h"

#include "lexer/cursor.h"

const Token no_token;

void statement_reset(Parser *p) {
    memory_clear_few(&p->statement, sizeof p->statement);
    p->inst = (Inst){0};
    p->diagnostics->differing = 0;
    p->operands.count = p->values.count = p->types.count = p->tokens.count = 0;
    p->attrs.count = p->attr_locs.count = p->written.count = p->param_attrs.count = 0;
    p->attachments.count = p->summary.count = 0;
    if (p->header_is_dirty) {
        memory_clear_few(&p->header, sizeof p->header);
        p->header_is_dirty = false;
    }
}

Diagnostic *parser_report(Parser *p, Loc loc, Rule rule, const char *format, ...) {
    return ADD_FORMATTED(p->diagnostics, range_token(loc), rule, format);
}

Diagnostic *parser_report_at(Parser *p, SourceRange at, Rule rule, const char *format, ...) {
    return ADD_FORMATTED(p->diagnostics, at, rule, format);
}

Diagnostic *parser_fail(Parser *p, Loc loc, Rule rule, const char *format, ...) {
    p->statement.failed = true;
    return ADD_FORMATTED(p->diagnostics, range_token(loc), rule, format);
}

const char *show_token(Parser *p, Loc loc) {
    return show_text(p, lexeme_text(p->m->source, lexeme_at(p->m->source, loc)));
}

SourceRange word_with_arguments(const Parser *p, Loc loc) {
    enum { MOST_TOKENS = 256 };
    TokenCursor at = cursor_start(p->m->source, loc);
    SourceRange word = range_between(loc, at.current.end);
    if (at.ahead[0].token.kind != TOKEN_OPEN_PAREN)
        return word;
    cursor_advance(&at);
    for (int count = 0; at.depth && count < MOST_TOKENS; count++)
        cursor_advance(&at);
    bool is_closed = !at.depth && at.current.token.kind == TOKEN_CLOSE_PAREN &&
                     !memchr(p->m->source->bytes + loc, '\n', at.current.end - loc);
    return is_closed ? range_between(loc, at.current.end) : word;
}

static void offer_swap(Parser *p, Diagnostic *diagnostic, Token earlier, Token later) {
    if (!is_modifier_token(earlier) || !is_modifier_token(later))
        return;
    Fix *fix = diagnostic_fix(diagnostic, "swap the two words");
    SourceRange a = word_with_arguments(p, earlier.loc), b = word_with_arguments(p, later.loc);
    fix_edit(fix, SPLICE_REPLACE, a, "%.*s", (int)(b.end - b.loc), p->m->source->bytes + b.loc);
    fix_edit(fix, SPLICE_REPLACE, b, "%.*s", (int)(a.end - a.loc), p->m->source->bytes + a.loc);
}

void report_clause_order(Parser *p, Token clause, unsigned rank) {
    const Statement *statement = &p->statement;
    const char *found = show_token(p, clause.loc);
    const char *earlier = show_token(p, statement->last_clause.loc);
    if (rank == statement->rank)
        parser_report(p, clause.loc, RULE_SYNTAX,
                      "found '%s' after '%s', but only one of them may be given", found, earlier);
    else
        offer_swap(p,
                   parser_report(p, clause.loc, RULE_SYNTAX,
                                 "found '%s' after '%s', but it must come before", found, earlier),
                   statement->last_clause, clause);
}

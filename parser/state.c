/* The parser's reporting, and its life between statements. */
#include "parser/state.h"

void statement_reset(Parser *p) {
    memory_clear_few(&p->statement, sizeof p->statement);
    p->inst = (Inst){0};
    p->operands.count = p->values.count = p->types.count = p->tokens.count = 0;
    p->attrs.count = p->attr_locs.count = p->written.count = p->param_attrs.count = 0;
    p->attachments.count = p->summary.count = 0;
    if (p->header_is_dirty) {
        p->header = (Header){0};
        p->header_is_dirty = false;
    }
}

Diagnostic *complain(Parser *p, Loc loc, Rule rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding =
        diagnostics_add_list(p->diagnostics, place_token(loc), rule, format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *complain_at(Parser *p, Place at, Rule rule, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = diagnostics_add_list(p->diagnostics, at, rule, format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *fail(Parser *p, Loc loc, Rule rule, const char *format, ...) {
    p->statement.failed = true;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding =
        diagnostics_add_list(p->diagnostics, place_token(loc), rule, format, arguments);
    va_end(arguments);
    return finding;
}

Diagnostic *fail_on_type(Parser *p, TypeId type, Loc loc, Rule rule, const char *format, ...) {
    p->statement.failed = true;
    bool unsized = !type_measure(p->m, type) && type_is_aggregate(p->m, type);
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = diagnostics_add_list(unsized ? &p->scope.about_opaque : p->diagnostics,
                                               place_token(loc), rule, format, arguments);
    va_end(arguments);
    if (type_get(p->m, type)->flags & TYPE_OPAQUE)
        diagnostic_help(
            finding, "%s has no body at this point; define it further up, as '%s = type { ... }'",
            show_type(p, type), show_type(p, type));
    return finding;
}

const char *show_token(Parser *p, Loc loc) {
    Lexer lexer = lexer_start(p->m->source, loc);
    Loc start = lexer_next(&lexer).loc;
    return show_text(p, (Text){p->m->source->bytes + start, lexer_position(&lexer) - start});
}

static bool is_one_word_modifier(Token token) {
    return (token.kind >= TOKEN_LINKAGE && token.kind <= TOKEN_UNNAMED_ADDR) ||
           token.kind == TOKEN_DSO_LOCAL || token.kind == TOKEN_DSO_PREEMPTABLE ||
           token.kind == TOKEN_WEAK;
}

static void offer_swap(Parser *p, Diagnostic *finding, Token earlier, Token later) {
    if (!is_one_word_modifier(earlier) || !is_one_word_modifier(later))
        return;
    Fix *fix = diagnostic_fix(finding, "swap the two words");
    fix_edit(fix, SPLICE_REPLACE, place_token(earlier.loc), "%s", show_token(p, later.loc));
    fix_edit(fix, SPLICE_REPLACE, place_token(later.loc), "%s", show_token(p, earlier.loc));
}

bool clause_in_order(Parser *p, Token clause, unsigned rank) {
    Statement *statement = &p->statement;
    if (rank > statement->rank) {
        statement->rank = (uint8_t)rank;
        statement->last_clause = clause;
        return true;
    }
    const char *found = show_token(p, clause.loc);
    const char *earlier = show_token(p, statement->last_clause.loc);
    if (rank == statement->rank)
        complain(p, clause.loc, RULE_SYNTAX,
                 "found '%s' after '%s', but only one of them may be given", found, earlier);
    else
        offer_swap(p,
                   complain(p, clause.loc, RULE_SYNTAX,
                            "found '%s' after '%s', but it must come before", found, earlier),
                   statement->last_clause, clause);
    return false;
}

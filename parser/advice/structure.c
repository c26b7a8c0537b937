/* Advice for a definition or a statement whose overall structure is wrong. */
#include "parser/advice/advice.h"
#include "parser/advice/fixits.h"

static bool advise_between_statements(const ErrorContext *c) {
    bool in_body = c->p->body.is_open;
    TokenKind found = c->error->found.kind;
    if (c->error->starts_statement)
        return in_body && context_help(c, "the function above lacks its closing '}'");
    if (!in_body && (found == TOKEN_LABEL || token_starts_instruction(found)))
        return context_help(c, "code is allowed only within 'define ... { ... }'");
    if (found == TOKEN_OPEN_BRACE && !in_body) {
        if (c->first.kind == TOKEN_DECLARE)
            fixit_replace(c->diagnostic, SURE, range_token(c->first.loc), "define");
        return context_help(c, "a function with a body starts with 'define', not 'declare'");
    }
    if (found == TOKEN_EQUALS && c->first.kind == TOKEN_GLOBAL && is_type_token(c->last)) {
        fixit_remove(c->diagnostic, SURE, range_token(c->found.loc), "=");
        return context_help(c, "the initializer follows the type with no '='");
    }
    if (!is_value_token(c->error->found) || !c->error->starts_line)
        return false;
    if (in_body && found == TOKEN_GLOBAL && c->next.kind == TOKEN_OPEN_PAREN)
        return context_help(c, "a call is written 'call TYPE @name(...)'");
    if (in_body && found == TOKEN_LOCAL && c->next.kind == TOKEN_COLON) {
        fixit_remove(c->diagnostic, SURE, range_between(c->found.loc, c->found.loc + 1), "%");
        return context_help(c, "a label is defined without '%', and used with it");
    }
    return context_help(c, "a definition has '=' after its name");
}

static bool advise_on_definition(const ErrorContext *c) {
    const bool *expected = c->p->expected;
    if (expected[TOKEN_TYPE_WORD] && c->found.kind == TOKEN_OPEN_BRACE) {
        fixit_insert(c->diagnostic, SURE, SPLICE_BEFORE, range_token(c->found.loc), "type ");
        return context_help(c, "a struct is defined as '%Name = type { i32, `ptr|i8*` }'");
    }
    if (c->error->previous.kind == TOKEN_LOCAL_DEFINITION)
        return context_help(
            c,
            "outside a function, %name = can only define a type; a global's name starts with '@'");
    if (expected[TOKEN_GLOBAL_WORD] && !c->error->starts_statement) {
        fixit_insert(c->diagnostic, GUESS, SPLICE_BEFORE, range_token(c->found.loc), "global ");
        return context_help(c, "'global' or 'constant' comes before the type");
    }
    if (c->first.kind == TOKEN_DEFINE && expected[TOKEN_OPEN_BRACE] && c->error->starts_statement) {
        fixit_replace(c->diagnostic, GUESS, range_token(c->first.loc), "declare");
        return context_help(
            c, "a body starts with '{'; a function without one is written with 'declare'");
    }
    return false;
}

/* The fix moves the modifier to the front. If others belong before it, later fixes swap them. */
static bool advise_on_late_modifier(const ErrorContext *c) {
    bool is_function = c->first.kind == TOKEN_DEFINE || c->first.kind == TOKEN_DECLARE;
    bool leads = is_function
                     ? c->found.kind == TOKEN_CONVENTION ||
                           (is_modifier_token(c->found) && c->found.kind != TOKEN_UNNAMED_ADDR &&
                            c->found.kind != TOKEN_THREAD_LOCAL)
                     : c->first.kind == TOKEN_GLOBAL && is_modifier_token(c->found);
    if (!leads || c->p->body.is_open || c->depth || c->error->starts_line ||
        c->last.kind == c->found.kind)
        return false;
    Token front =
        is_function ? c->first : cursor_start(c->p->m->source, c->first.loc).ahead[0].token;
    if (!is_function && front.kind != TOKEN_EQUALS)
        return false;
    SourceRange at = word_with_arguments(c->p, c->found.loc);
    const char *modifier =
        show_text(c->p, (Text){c->p->m->source->bytes + at.loc, at.end - at.loc});
    Fix *fix = fixit_start(c->diagnostic, SURE, "move", modifier);
    fix_remove(fix_edit(fix, SPLICE_AFTER, range_token(front.loc), " %s", modifier), at);
    return context_help(c, is_function ? "this word comes before the result's type"
                                       : "this word comes before 'global', 'constant' or 'alias'");
}

bool advise_on_structure(const ErrorContext *c) {
    if (advise_on_late_modifier(c))
        return true;
    if (c->error->between_statements ? advise_between_statements(c)
                                     : !c->p->body.is_open && advise_on_definition(c))
        return true;
    if (c->last.kind == TOKEN_TYPE_ATTRIBUTE || c->last.kind == TOKEN_INALLOCA)
        return context_help(
            c, "this attribute names the type that the pointer points to, as in 'byval(i32)'");
    /* Until LLVM 3.6, `metadata` preceded every node. The grammar may have taken it for a type. */
    bool is_before_node =
        c->last.kind == TOKEN_METADATA && text_starts_with(context_text(c, c->found), "!");
    if (!is_before_node && (c->found.kind != TOKEN_METADATA || c->p->expected[TOKEN_METADATA]))
        return false;
    fixit_remove(c->diagnostic, SURE, range_token(is_before_node ? c->last.loc : c->found.loc),
                 "metadata");
    return context_help(c, "the word 'metadata' appears only before the argument of a call");
}

/* Advice for a definition or a statement whose outline is wrong. */
#include "parser/advice/advice.h"
#include "parser/advice/remedies.h"

static bool advise_between_statements(const Scene *s) {
    bool in_body = s->p->body.is_open;
    TokenKind found = s->error->found.kind;
    if (s->error->starts_statement)
        return in_body && scene_help(s, "the function above lacks its closing '}'");
    if (!in_body && (found == TOKEN_LABEL || token_starts_instruction(found)))
        return scene_help(s, "code stands only within 'define ... { ... }'");
    if (found == TOKEN_OPEN_BRACE && !in_body) {
        if (s->first.kind == TOKEN_DECLARE)
            remedy_replace(s->finding, SURE, place_token(s->first.loc), "define");
        return scene_help(s, "a function with a body starts with 'define', not 'declare'");
    }
    if (found == TOKEN_EQUALS && s->first.kind == TOKEN_GLOBAL && is_type_token(s->last)) {
        remedy_remove(s->finding, SURE, place_token(s->found.loc), "=");
        return scene_help(s, "the initializer follows the type with no '='");
    }
    if (!is_value_token(s->error->found) || !s->error->starts_line)
        return false;
    if (in_body && found == TOKEN_GLOBAL && s->next.kind == TOKEN_OPEN_PAREN)
        return scene_help(s, "a call is written 'call TYPE @name(...)'");
    if (in_body && found == TOKEN_LOCAL && s->next.kind == TOKEN_COLON) {
        remedy_remove(s->finding, SURE, place_range(s->found.loc, s->found.loc + 1), "%");
        return scene_help(s, "a label is defined without '%', and used with it");
    }
    return scene_help(s, "a definition has '=' after its name");
}

static bool advise_on_definition(const Scene *s) {
    const bool *expected = s->p->expected;
    if (expected[TOKEN_TYPE_WORD] && s->found.kind == TOKEN_OPEN_BRACE) {
        remedy_insert(s->finding, SURE, SPLICE_BEFORE, place_token(s->found.loc), "type ");
        return scene_help(s, "a struct is defined as '%Name = type { i32, ptr }'");
    }
    if (s->error->previous.kind == TOKEN_LOCAL_DEFINITION)
        return scene_help(
            s,
            "outside a function, %name = can only define a type; a global's name starts with '@'");
    if (expected[TOKEN_GLOBAL_WORD] && !s->error->starts_statement) {
        remedy_insert(s->finding, GUESS, SPLICE_BEFORE, place_token(s->found.loc), "global ");
        return scene_help(s, "'global' or 'constant' stands before the type");
    }
    if (s->first.kind == TOKEN_DEFINE && expected[TOKEN_OPEN_BRACE] && s->error->starts_statement) {
        remedy_replace(s->finding, GUESS, place_token(s->first.loc), "declare");
        return scene_help(
            s, "a body starts with '{'; a function without one is written with 'declare'");
    }
    return false;
}

bool advise_on_outline(const Scene *s) {
    if (s->error->between_statements ? advise_between_statements(s)
                                     : !s->p->body.is_open && advise_on_definition(s))
        return true;
    if (s->last.kind == TOKEN_TYPE_ATTRIBUTE || s->last.kind == TOKEN_INALLOCA)
        return scene_help(
            s, "this attribute names the type that the pointer points to, as in 'byval(i32)'");
    /* Until LLVM 3.6 it stood before every node. The grammar may have taken it for a type. */
    bool is_before_node =
        s->last.kind == TOKEN_METADATA && text_starts_with(scene_text(s, s->found), "!");
    if (!is_before_node && (s->found.kind != TOKEN_METADATA || s->p->expected[TOKEN_METADATA]))
        return false;
    remedy_remove(s->finding, SURE, place_token(is_before_node ? s->last.loc : s->found.loc),
                  "metadata");
    return scene_help(s, "the word 'metadata' stands only before the argument of a call");
}

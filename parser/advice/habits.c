/* Advice for what is written as C writes it. */
#include "parser/advice/advice.h"
#include "parser/advice/remedies.h"

#include <ctype.h>

static const char *text_at(const Scene *s, Token token) {
    return s->p->m->source->bytes + token.loc;
}

static bool touches_last(const Scene *s) {
    return s->last.kind && end_of_token(s->p, s->last.loc) == s->found.loc;
}

/* The lexer takes the `-` of `%p->x` for a part of the name. */
static bool advise_on_access(const Scene *s) {
    bool is_name = s->last.kind == TOKEN_LOCAL || s->last.kind == TOKEN_GLOBAL;
    bool is_arrow =
        s->found.kind == TOKEN_CLOSE_ANGLE && text_ends_with(scene_text(s, s->last), "-");
    return is_name && touches_last(s) && (is_arrow || s->found.kind == TOKEN_OPEN_BRACKET) &&
           scene_help(s, "the address of an element or member is computed with 'getelementptr'");
}

static bool advise_on_array_type(const Scene *s) {
    bool follows_element = is_type_token(s->last) && s->found.kind == TOKEN_OPEN_BRACKET &&
                           s->next.kind == TOKEN_INTEGER &&
                           s->after_next.kind == TOKEN_CLOSE_BRACKET;
    if (follows_element)
        remedy_replace(s->finding, SURE, place_range(s->last.loc, s->after_next.loc + 1),
                       "[%s x %s]", show_token(s->p, s->next.loc), show_token(s->p, s->last.loc));
    bool lacks_element = s->p->expected[TOKEN_X] && s->second_last.kind == TOKEN_OPEN_BRACKET;
    bool is_reversed = s->last.kind == TOKEN_OPEN_BRACKET && s->next.kind == TOKEN_X;
    return (follows_element || lacks_element || is_reversed) &&
           scene_help(s, "an array type is its length and then its element, as in '[10 x i32]'");
}

static bool advise_on_suffix(const Scene *s) {
    bool is_number = s->last.kind == TOKEN_INTEGER || s->last.kind == TOKEN_FLOAT;
    Text suffix = scene_text(s, s->found);
    if (!is_number || !touches_last(s) || !text_is_among(suffix, "f F l L u U ul UL ll LL ull ULL"))
        return false;
    remedy_replace(s->finding, SURE, place_range(s->last.loc, s->found.loc + (Loc)suffix.size),
                   "%.*s", (int)(s->found.loc - s->last.loc), text_at(s, s->last));
    return scene_help(s, "a number has no suffix; the type before it gives its width");
}

static bool advise_on_star(const Scene *s) {
    if (s->found.kind != TOKEN_STAR)
        return false;
    if (s->last.kind == TOKEN_PTR || s->last.kind == TOKEN_CLOSE_PAREN) {
        fix_edit(remedy_start(s->finding, SURE, "remove", "*"), SPLICE_REPLACE,
                 place_token(s->found.loc), "%s",
                 isalnum((unsigned char)text_at(s, s->found)[1]) ? " " : "");
        return scene_help(s, "'ptr' is already a pointer; remove the '*'");
    }
    return scene_help(
        s,
        "there is no '*' operator: 'load' and 'store' go through a pointer, and 'mul' multiplies");
}

static bool is_operator(const Scene *s, Token token) {
    return token.kind && *text_at(s, token) && strchr("+-*/%&|^<>=!?", *text_at(s, token)) &&
           !is_value_token(token);
}

/* After `%name =`. */
static bool advise_on_assignment(const Scene *s) {
    if (s->error->previous.kind != TOKEN_LOCAL_DEFINITION || !s->p->body.is_open)
        return false;
    if (s->found.kind == TOKEN_GLOBAL && s->next.kind == TOKEN_OPEN_PAREN)
        return scene_help(s, "a call is written 'call TYPE @name(...)'");
    if (s->found.kind == TOKEN_OPEN_PAREN && s->after_next.kind == TOKEN_CLOSE_PAREN)
        return scene_help(s, "a cast is an instruction, as in 'sext i32 %a to i64'");
    if (is_value_token(s->found) && is_operator(s, s->next))
        return scene_help(s,
                          "there are no operators; write an instruction, as in 'add i32 %a, %b'");
    return (is_value_token(s->found) || is_type_token(s->found)) &&
           scene_help(s, "there is no instruction that copies a value; use the value itself where "
                         "it is needed");
}

/* A type at the start of a statement. */
static bool advise_on_declaration(const Scene *s) {
    if (s->last.kind || s->error->starts_statement)
        return false;
    bool is_c_type =
        text_is_among(scene_text(s, s->found), "int char long void") || is_type_token(s->found);
    if (!is_c_type)
        return false;
    if (!s->p->body.is_open)
        return scene_help(s, "a function starts with 'define' or 'declare', as in 'define i32 "
                             "@main()', and a variable with '@name = global'");
    if (s->next.kind != TOKEN_LOCAL || s->after_next.kind != TOKEN_EQUALS)
        return scene_help(s, "a local variable is made with '%name = alloca TYPE'");
    remedy_remove(s->finding, SURE, place_token(s->found.loc), show_token(s->p, s->found.loc));
    return scene_help(s, "a result is not declared with a type; its instruction gives it one");
}

static bool advise_on_predicate(const Scene *s) {
    if (s->last.kind != TOKEN_COMPARE_OP || scene_is_word(s, s->found))
        return false;
    return scene_help(s, s->last.row == OP_ICMP
                             ? "a predicate comes first: a word such as eq, ne, slt or ult"
                             : "a predicate comes first: a word such as oeq, une or olt");
}

static bool advise_on_member_name(const Scene *s) {
    return s->first.kind == TOKEN_LOCAL && !s->p->body.is_open && s->depth > 0 &&
           is_type_token(s->last) && (s->found.kind == TOKEN_LOCAL || scene_is_word(s, s->found)) &&
           scene_help(s, "members have no names; list their types, and pick one by its number");
}

static bool advise_on_parentheses(const Scene *s) {
    if (s->last.kind == TOKEN_VOID && s->second_last.kind == TOKEN_OPEN_PAREN &&
        s->found.kind == TOKEN_CLOSE_PAREN) {
        remedy_remove(s->finding, SURE, place_token(s->last.loc), "void");
        return scene_help(s, "write '()' for a call without arguments");
    }
    if (s->last.kind == TOKEN_GLOBAL && s->p->expected[TOKEN_OPEN_PAREN] && !s->depth &&
        (s->error->starts_statement || s->found.kind == TOKEN_OPEN_BRACE)) {
        remedy_insert(s->finding, GUESS, SPLICE_AFTER, place_token(s->last.loc), "()");
        return scene_help(s,
                          "a function's name is followed by parentheses, even if they are empty");
    }
    bool nests = s->found.kind == TOKEN_OPEN_PAREN && s->p->expected[TOKEN_POISON];
    bool nests_bare = token_starts_instruction(s->last.kind) && s->second_last.kind == TOKEN_COMMA;
    return s->p->body.is_open && (nests || nests_bare) &&
           scene_help(s,
                      "instructions do not nest; give the inner one a line and a name of its own");
}

bool advise_on_habit(const Scene *s) {
    return advise_on_access(s) || advise_on_array_type(s) || advise_on_suffix(s) ||
           advise_on_star(s) || advise_on_assignment(s) || advise_on_declaration(s) ||
           advise_on_predicate(s) || advise_on_member_name(s) || advise_on_parentheses(s);
}

/* Rewrites each \" of the string that opens at `quote`, read as C reads it. Returns false if it
 * does not then close on its line, where an operand can end: a path may well end in a backslash. */
static bool respell_quotes(const Source *source, Loc quote, Fix *fix) {
    for (Loc at = quote + 1; at < source->size && source->bytes[at] != '\n'; at++) {
        if (source->bytes[at] == '"')
            return strchr(" \t\r\n,;)]}", source->bytes[at + 1]);
        if (source->bytes[at] != '\\')
            continue;
        if (source->bytes[at + 1] == '"')
            fix_edit(fix, SPLICE_REPLACE, place_range(at, at + 2), "\\22");
        at += source->bytes[at + 1] != '\n';
    }
    return false;
}

bool report_escaped_quote(Scene *s) {
    const Source *source = s->p->m->source;
    if (!s->cut_string.kind)
        return false;
    Text text = token_text(source, s->cut_string);
    Loc quote = (Loc)(text.bytes - source->bytes) - 1, backslash = quote + (Loc)text.size;
    if (!respell_quotes(source, quote, NULL))
        return false;
    s->finding = complain_at(s->p, place_range(backslash, backslash + 2), RULE_SYNTAX,
                             "this quote ends the string, since a backslash does not escape it");
    respell_quotes(source, quote, remedy_start(s->finding, SURE, "write", "\\22"));
    return scene_help(s, "a quote inside a string is written \\22");
}

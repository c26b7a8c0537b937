/* Advice for what is written as C writes it. */
#include "parser/advice/advice.h"
#include "parser/advice/fixits.h"

#include <ctype.h>
#include <errno.h>

static const char *text_at(const ErrorContext *c, Token token) {
    return c->p->m->source->bytes + token.loc;
}

static bool touches_last(const ErrorContext *c) {
    return c->last.kind && end_of_token(c->p, c->last.loc) == c->found.loc;
}

/* The lexer takes the `-` of `%p->x` for a part of the name. */
static bool advise_on_access(const ErrorContext *c) {
    bool is_name = c->last.kind == TOKEN_LOCAL || c->last.kind == TOKEN_GLOBAL;
    bool is_arrow =
        c->found.kind == TOKEN_CLOSE_ANGLE && text_ends_with(context_text(c, c->last), "-");
    return is_name && touches_last(c) && (is_arrow || c->found.kind == TOKEN_OPEN_BRACKET) &&
           context_help(c, "the address of an element or member is computed with 'getelementptr'");
}

static bool rewrite_array_type(const ErrorContext *c, Token element, Token open, Token length,
                               Token close) {
    if (!is_type_token(element) || open.kind != TOKEN_OPEN_BRACKET ||
        length.kind != TOKEN_INTEGER || close.kind != TOKEN_CLOSE_BRACKET)
        return false;
    fixit_replace(c->diagnostic, is_octal_in_c(context_text(c, length)) ? GUESS : SURE,
                  range_between(element.loc, close.loc + 1), "[%s x %s]",
                  show_token(c->p, length.loc), show_token(c->p, element.loc));
    return true;
}

/* Where a value may follow the type, the grammar takes the `[` for the start of that value. */
static bool advise_on_array_type(const ErrorContext *c) {
    TokenKind after = c->after_next.kind;
    bool value_follows = after && after != TOKEN_COMMA && after < TOKEN_CLOSE_PAREN;
    bool follows_element =
        rewrite_array_type(c, c->last, c->found, c->next, c->after_next) ||
        (value_follows && rewrite_array_type(c, c->second_last, c->last, c->found, c->next));
    bool lacks_element = c->p->expected[TOKEN_X] && c->second_last.kind == TOKEN_OPEN_BRACKET;
    bool is_reversed = c->last.kind == TOKEN_OPEN_BRACKET && c->next.kind == TOKEN_X;
    return (follows_element || lacks_element || is_reversed) &&
           context_help(c, "an array type is its length and then its element, as in '[10 x i32]'");
}

/* In C, `0.1f` is not the double 0.1, `-1u` is not a negative number, and `0x10u` does not give the
 * bits of a double. */
static bool suffix_changes_value(const ErrorContext *c, Text suffix) {
    if (text_starts_with(context_text(c, c->last), "0x") &&
        !text_starts_with(context_text(c, c->type), "i"))
        return true;
    if (tolower((unsigned char)*suffix.bytes) == 'f')
        return !text_is(context_text(c, c->type), "float");
    return tolower((unsigned char)*suffix.bytes) == 'u' && *text_at(c, c->last) == '-';
}

/* The author may mean either reading of the digits, so the fix is a guess. */
static bool advise_on_octal(const ErrorContext *c, SourceRange at) {
    enum { OCTAL = 8 };
    errno = 0;
    long long value = strtoll(text_at(c, c->last), NULL, OCTAL);
    if (!errno)
        fixit_replace(c->diagnostic, GUESS, at, "%lld", value);
    return context_help(c, "a number has no suffix, and is decimal even if it starts with 0");
}

static bool advise_on_suffix(const ErrorContext *c) {
    bool is_number = c->last.kind == TOKEN_INTEGER || c->last.kind == TOKEN_FLOAT;
    Text suffix = context_text(c, c->found);
    if (!is_number || !touches_last(c) || !text_is_among(suffix, "f F l L u U ul UL ll LL ull ULL"))
        return false;
    Text number = context_text(c, c->last);
    SourceRange at = range_between(c->last.loc, c->found.loc + (Loc)suffix.size);
    if (is_octal_in_c(number))
        return advise_on_octal(c, at);
    Applicability applicability = suffix_changes_value(c, suffix) ? GUESS : SURE;
    TypeId type = {c->type.kind == TOKEN_TYPE ? c->type.row : 0};
    if (type_is_float(type) && text_contains(number, ".") && !(c->last.form & FORM_NO_POINT))
        fixit_decimal(c->p, c->diagnostic, applicability, type_kind(c->p->m, type), at, "%.*s",
                      (int)number.size, number.bytes);
    else
        fixit_replace(c->diagnostic, applicability, at, "%.*s", (int)number.size, number.bytes);
    return context_help(c, "a number has no suffix; the type before it gives its width");
}

static bool advise_on_star(const ErrorContext *c) {
    if (c->found.kind != TOKEN_STAR)
        return false;
    if (c->last.kind == TOKEN_PTR || c->last.kind == TOKEN_CLOSE_PAREN) {
        /* `ptr *%p` may mean a load, and `ptr addrspace(1)*` a pointer in either address space. */
        bool is_sure = c->last.kind == TOKEN_PTR && touches_last(c);
        fix_edit(fixit_start(c->diagnostic, is_sure ? SURE : GUESS, "remove", "*"), SPLICE_REPLACE,
                 range_token(c->found.loc), "%s",
                 isalnum((unsigned char)text_at(c, c->found)[1]) ? " " : "");
        return context_help(c, "'ptr' is already a pointer; remove the '*'");
    }
    return context_help(
        c,
        "there is no '*' operator: 'load' and 'store' go through a pointer, and 'mul' multiplies");
}

static bool is_operator(const ErrorContext *c, Token token) {
    return token.kind && *text_at(c, token) && strchr("+-*/%&|^<>=!?", *text_at(c, token)) &&
           !is_value_token(token);
}

/* After `%name =`. */
static bool advise_on_assignment(const ErrorContext *c) {
    if (c->error->previous.kind != TOKEN_LOCAL_DEFINITION || !c->p->body.is_open)
        return false;
    if (c->found.kind == TOKEN_GLOBAL && c->next.kind == TOKEN_OPEN_PAREN)
        return context_help(c, "a call is written 'call TYPE @name(...)'");
    if (c->found.kind == TOKEN_OPEN_PAREN && c->after_next.kind == TOKEN_CLOSE_PAREN)
        return context_help(c, "a cast is an instruction, as in 'sext i32 %a to i64'");
    if (is_value_token(c->found) && is_operator(c, c->next))
        return context_help(c,
                            "there are no operators; write an instruction, as in 'add i32 %a, %b'");
    return (is_value_token(c->found) || is_type_token(c->found)) &&
           context_help(c,
                        "there is no instruction that copies a value; use the value itself where "
                        "it is needed");
}

/* A type at the start of a statement. */
static bool advise_on_declaration(const ErrorContext *c) {
    if (c->last.kind || c->error->starts_statement)
        return false;
    bool is_c_type =
        text_is_among(context_text(c, c->found), "int char long void") || is_type_token(c->found);
    if (!is_c_type)
        return false;
    if (!c->p->body.is_open)
        return context_help(c, "a function starts with 'define' or 'declare', as in 'define i32 "
                               "@main()', and a variable with '@name = global'");
    if (c->next.kind != TOKEN_LOCAL || c->after_next.kind != TOKEN_EQUALS)
        return context_help(c, "a local variable is made with '%name = alloca TYPE'");
    fixit_remove(c->diagnostic, SURE, range_token(c->found.loc), show_token(c->p, c->found.loc));
    return context_help(c, "a result is not declared with a type; its instruction gives it one");
}

static bool advise_on_predicate(const ErrorContext *c) {
    if (c->last.kind != TOKEN_COMPARE_OP || context_is_word(c, c->found))
        return false;
    return context_help(c, c->last.row == OP_ICMP
                               ? "a predicate comes first: a word such as eq, ne, slt or ult"
                               : "a predicate comes first: a word such as oeq, une or olt");
}

static bool advise_on_member_name(const ErrorContext *c) {
    return c->first.kind == TOKEN_LOCAL && !c->p->body.is_open && c->depth > 0 &&
           is_type_token(c->last) &&
           (c->found.kind == TOKEN_LOCAL || context_is_word(c, c->found)) &&
           context_help(c, "members have no names; list their types, and pick one by its number");
}

static bool advise_on_parentheses(const ErrorContext *c) {
    if (c->last.kind == TOKEN_VOID && c->second_last.kind == TOKEN_OPEN_PAREN &&
        c->found.kind == TOKEN_CLOSE_PAREN) {
        fixit_remove(c->diagnostic, SURE, range_token(c->last.loc), "void");
        return context_help(c, "write '()' for a call without arguments");
    }
    if (c->last.kind == TOKEN_GLOBAL && c->p->expected[TOKEN_OPEN_PAREN] && !c->depth &&
        (c->error->starts_statement || c->found.kind == TOKEN_OPEN_BRACE)) {
        fixit_insert(c->diagnostic, GUESS, SPLICE_AFTER, range_token(c->last.loc), "()");
        return context_help(c,
                            "a function's name is followed by parentheses, even if they are empty");
    }
    bool nests = c->found.kind == TOKEN_OPEN_PAREN && c->p->expected[TOKEN_POISON];
    bool nests_bare = token_starts_instruction(c->last.kind) && c->second_last.kind == TOKEN_COMMA;
    return c->p->body.is_open && (nests || nests_bare) &&
           context_help(
               c, "instructions do not nest; give the inner one a line and a name of its own");
}

bool advise_on_c_syntax(const ErrorContext *c) {
    return advise_on_access(c) || advise_on_array_type(c) || advise_on_suffix(c) ||
           advise_on_star(c) || advise_on_assignment(c) || advise_on_declaration(c) ||
           advise_on_predicate(c) || advise_on_member_name(c) || advise_on_parentheses(c);
}

/* Rewrites each \" of the string that opens at `quote`, read as C reads it, and returns its end.
 * Returns 0 if it does not then close on its line, where an operand can end: a path may well end in
 * a backslash. */
static Loc rewrite_quotes(const Source *source, Loc quote, Fix *fix) {
    for (Loc at = quote + 1; at < source->size && source->bytes[at] != '\n'; at++) {
        if (source->bytes[at] == '"')
            return strchr(" \t\r\n,;)]}", source->bytes[at + 1]) ? at + 1 : 0;
        if (source->bytes[at] != '\\')
            continue;
        if (source->bytes[at + 1] == '"')
            fix_edit(fix, SPLICE_REPLACE, range_between(at, at + 2), "\\22");
        at += source->bytes[at + 1] != '\n';
    }
    return 0;
}

/* The same for each string from `at` to the end of the line, or to what may be a comment. */
static void rewrite_line(const Source *source, Loc at, Fix *fix) {
    while (source->bytes[at] == '"' && rewrite_quotes(source, at, NULL)) {
        at = rewrite_quotes(source, at, fix);
        at += (Loc)strcspn(source->bytes + at, "\";/'\n");
    }
}

bool report_escaped_quote(ErrorContext *c) {
    const Source *source = c->p->m->source;
    if (!c->truncated_string.kind)
        return false;
    Text text = token_text(source, c->truncated_string);
    Loc quote = (Loc)(text.bytes - source->bytes) - 1, backslash = quote + (Loc)text.size;
    if (!rewrite_quotes(source, quote, NULL))
        return false;
    c->diagnostic =
        parser_report_at(c->p, range_between(backslash, backslash + 2), RULE_SYNTAX,
                         "this quote ends the string, since a backslash does not escape it");
    rewrite_line(source, quote, fixit_start(c->diagnostic, SURE, "write", "\\22"));
    return context_help(c, "a quote inside a string is written \\22");
}

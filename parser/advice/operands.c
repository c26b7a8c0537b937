/* Advice for operands with too few or too many types and commas. */
#include "parser/advice/advice.h"
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"

Value context_local(const ErrorContext *c, Token name) {
    Parser *p = c->p;
    if (!p->body.is_open)
        return NO_VALUE;
    if (name.form & FORM_NUMBERED)
        return local_find(p, (Symbol){(uint32_t)name.number, true});
    return local_find(p, (Symbol){string_intern(p->m, token_text(p->m->source, name)).id, false});
}

/* The grammar has taken a %name for a type, and found no value after it. */
static bool took_name_for_type(const ErrorContext *c) {
    const Parser *p = c->p;
    bool is_operand = c->second_last.kind == TOKEN_COMMA ||
                      c->second_last.kind == TOKEN_OPEN_PAREN ||
                      c->second_last.kind == TOKEN_FLAG || c->second_last.kind == TOKEN_WORD ||
                      token_starts_instruction(c->second_last.kind);
    bool is_in_header = c->first.kind == TOKEN_DEFINE && is_type_token(c->found);
    bool ends_operand = c->found.kind == TOKEN_COMMA || c->found.kind == TOKEN_CLOSE_PAREN ||
                        c->found.kind == TOKEN_TO || c->error->starts_statement;
    return c->last.kind == TOKEN_LOCAL && is_operand &&
           (is_in_header || (p->body.is_open && p->expected[TOKEN_OPEN_PAREN] && ends_operand));
}

/* Only the first operand of a conditional branch is no block. */
static bool is_block_operand(const ErrorContext *c) {
    return c->opcode.kind == TOKEN_BR && (c->commas || c->found.kind != TOKEN_COMMA);
}

bool report_untyped_value(ErrorContext *c) {
    Parser *p = c->p;
    if (!took_name_for_type(c))
        return false;
    *map_at(&p->scope.misread_types, c->last.loc) = true;
    TypeId type =
        is_block_operand(c) ? TYPE_OF(TYPE_LABEL) : value_type(p->m, context_local(c, c->last));
    if (!type.id)
        return false;
    const char *name = show_token(p, c->last.loc), *shown = show_type(p, type);
    c->diagnostic =
        parser_report(p, c->last.loc, RULE_SYNTAX, "found '%s', expected a type before it", name);
    diagnostic_help(c->diagnostic, "an operand starts with its type: write '%s %s'", shown, name);
    /* If a type has the name too, it may be the value that is missing. */
    if (is_unclipped(shown))
        fixit_insert(c->diagnostic, is_name_written(p, c->last, NAME_OF_TYPE) ? GUESS : SURE,
                     SPLICE_BEFORE, range_token(c->last.loc), "%s ", shown);
    return true;
}

/* Until LLVM 3.7, load and getelementptr named no type of their own. */
static bool advise_on_element_type(const ErrorContext *c) {
    bool is_access = c->opcode.kind == TOKEN_LOAD || c->opcode.kind == TOKEN_GETELEMENTPTR;
    bool is_name = c->found.kind == TOKEN_LOCAL || c->found.kind == TOKEN_GLOBAL;
    if (!is_access || c->commas || !is_name || !c->p->expected[TOKEN_COMMA])
        return false;
    bool is_pointer = c->last.kind == TOKEN_PTR || c->last.kind == TOKEN_CLOSE_PAREN;
    if (c->last.kind == TOKEN_STAR && c->second_last.loc == c->type.loc && !c->depth)
        fixit_insert(c->diagnostic, SURE, SPLICE_BEFORE, range_token(c->type.loc), "%s, ",
                     show_token(c->p, c->type.loc));
    else if (c->p->m->has_typed_pointers && c->last.loc == c->type.loc)
        fixit_insert(c->diagnostic, SURE, SPLICE_AFTER, range_token(c->last.loc), ", %s*",
                     show_token(c->p, c->type.loc));
    else if (c->last.kind != TOKEN_STAR && !c->p->m->has_typed_pointers)
        fixit_insert(c->diagnostic, is_pointer ? GUESS : SURE, SPLICE_AFTER,
                     range_token(c->last.loc), ", ptr");
    return context_help(c, "the type to work on comes first, then a comma and the address, as in "
                           "'load i32, `ptr|i32*` %p'");
}

static bool advise_on_comma(const ErrorContext *c) {
    const bool *expected = c->p->expected;
    if (c->last.kind == TOKEN_COMMA && c->found.kind >= TOKEN_CLOSE_PAREN) {
        fix_edit(fixit_start(c->diagnostic, SURE, "remove", ","), SPLICE_REPLACE,
                 range_token(c->last.loc), "%s", "");
        return context_help(c, "a list has no comma after its last item");
    }
    if (c->found.kind == TOKEN_COMMA && c->opcode.kind == TOKEN_CAST_OP && expected[TOKEN_TO]) {
        fixit_replace(c->diagnostic, SURE, range_token(c->found.loc), " to%s",
                      c->next.loc == c->found.loc + 1 ? " " : "");
        return context_help(c, "a cast is written as in 'sext i32 %a to i64'");
    }
    if (expected[TOKEN_TO] && (is_type_token(c->found) || c->found.kind == TOKEN_OPEN_ANGLE)) {
        fixit_insert(c->diagnostic, SURE, SPLICE_BEFORE, range_token(c->found.loc), "to ");
        return context_help(c, "'to' comes before the destination, as in 'sext i32 %a to i64'");
    }
    if (c->found.kind == TOKEN_COMMA && c->opcode.kind == TOKEN_BINARY_OP &&
        is_value_token(c->next))
        return context_help(c, "this instruction takes two operands; use a second one for a third");
    bool starts_operand = is_type_token(c->found) || (is_value_token(c->found) && !c->next.kind);
    if (!expected[TOKEN_COMMA] || !is_value_token(c->last) || !starts_operand ||
        c->error->starts_line)
        return false;
    fixit_insert(c->diagnostic, SURE, SPLICE_AFTER, range_token(c->last.loc), ",");
    return context_help(c, "two operands are separated by a comma");
}

static bool advise_on_type(const ErrorContext *c) {
    const bool *expected = c->p->expected;
    if (is_type_token(c->found) && expected[TOKEN_POISON] && c->last.kind == TOKEN_COMMA) {
        if (text_equal(context_text(c, c->found), context_text(c, c->type)))
            fixit_remove(c->diagnostic, SURE, range_token(c->found.loc),
                         show_token(c->p, c->found.loc));
        return context_help(c, "the type is written once, and this operand shares it");
    }
    if (c->last.kind == TOKEN_RET) {
        if (c->error->starts_statement)
            fixit_insert(c->diagnostic, SURE, SPLICE_AFTER, range_token(c->last.loc), " void");
        return context_help(c, "write 'ret void', or the type and the value, as in 'ret i32 0'");
    }
    if (c->first.kind == TOKEN_DEFINE && c->last.kind == TOKEN_LOCAL && is_type_token(c->found))
        return context_help(c, "a parameter's type comes before its name");
    if (c->found.kind == TOKEN_GLOBAL && c->next.kind == TOKEN_OPEN_PAREN &&
        expected[TOKEN_SIZED_TYPE])
        return context_help(
            c, "the result's type comes before the function's name, as in 'i32 @f' or 'void @f'");
    bool starts_list = c->last.kind >= TOKEN_OPEN_PAREN && c->last.kind < TOKEN_CLOSE_PAREN &&
                       expected[c->last.kind - TOKEN_OPEN_PAREN + TOKEN_CLOSE_PAREN];
    if (is_value_token(c->found) && starts_list)
        return context_help(
            c, "each item of the list starts with its type, as in 'i32 1' or '`ptr|i8*` @g'");
    if (is_value_token(c->found) && expected[TOKEN_SIZED_TYPE])
        return context_help(c, "an operand starts with its type, as in 'i32 1' or '`ptr|i8*` @g'");
    return false;
}

/* After a type, a string is taken for an attribute, and the error shows only at the next token. */
static bool advise_on_string(const ErrorContext *c) {
    const bool *expected = c->p->expected;
    if (c->last.kind == TOKEN_STRING &&
        (c->second_last.kind == TOKEN_PTR || c->second_last.kind == TOKEN_STAR) &&
        expected[TOKEN_POISON])
        return context_help(
            c, "a string cannot be passed as it is: define '@text = constant [N x "
               "i8] c\"...\\00\"', and pass `'ptr @text'|a getelementptr of its first byte`");
    if (c->found.kind != TOKEN_STRING)
        return false;
    if (expected[TOKEN_MD_STRING]) {
        fixit_insert(c->diagnostic, SURE, SPLICE_BEFORE, range_token(c->found.loc), "!");
        return context_help(c, "a metadata string starts with '!', as in !\"text\"");
    }
    if (c->last.kind != TOKEN_CLOSE_BRACKET && !expected[TOKEN_C])
        return false;
    fixit_insert(c->diagnostic, SURE, SPLICE_BEFORE, range_token(c->found.loc), "c");
    return context_help(c, "a string constant starts with 'c', as in c\"text\"");
}

bool advise_on_operand(const ErrorContext *c) {
    return advise_on_element_type(c) || advise_on_comma(c) || advise_on_string(c) ||
           advise_on_type(c);
}

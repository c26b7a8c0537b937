/* Gives c"..." its type, and tells apart the reasons why the two may disagree: an escape of C, a
 * NUL that C would add, a miscount, or a string that is used as its address. */
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

#include <limits.h>

static bool is_byte_array(const Module *m, TypeId type) {
    const Type *array = type_get(m, type);
    TypeKind element = type_kind(m, array->element);
    return array->kind == TYPE_ARRAY && (element == TYPE_INTEGER || element == TYPE_BYTE) &&
           type_get(m, array->element)->count == CHAR_BIT;
}

/* Rewrites each escape of C in `text`, and returns by how many bytes the string gets shorter. */
static size_t respell_escapes(const Parser *p, Text text, Fix *fix) {
    size_t saved = 0;
    for (CEscape escape; literal_next_c_escape(&text, &escape);) {
        Loc loc = (Loc)(escape.written.bytes - p->m->source->bytes);
        fix_edit(fix, SPLICE_REPLACE, range_between(loc, loc + (Loc)escape.written.size), "\\%02X",
                 escape.byte);
        saved += escape.written.size - 1;
    }
    return saved;
}

/* The warning about the first escape would only repeat the error. */
static void withdraw_escape_warning(Parser *p, Token string) {
    Diagnostics *all = p->diagnostics;
    if (all->list.count && vector_last(&all->list).rule == RULE_STRING_ESCAPE &&
        vector_last(&all->list).at.loc > string.loc)
        diagnostic_free(&vector_pop(&all->list));
}

/* C reads \012 as one byte, and LLVM as two. */
static bool has_octal_escape(Text text) {
    for (text_split(&text, '\\'); text.bytes; text_split(&text, '\\'))
        if (text.size > 2 && *text.bytes <= '3' && strspn(text.bytes, "01234567") > 2)
            return true;
    return false;
}

static void advise_on_length(Parser *p, Diagnostic *diagnostic, TypeAt type, Token string,
                             size_t size) {
    uint64_t capacity = type_get(p->m, type.id)->count;
    Text text = literal_text(p, string);
    if (capacity == size + 1 && !text_ends_with(text, "\\00")) {
        diagnostic_help(diagnostic,
                        "no NUL is added: end the string with \\00, or write the type as "
                        "[%zu x i8]",
                        size);
        Loc quote = (Loc)(text.bytes + text.size - p->m->source->bytes);
        fixit_insert(diagnostic, GUESS, SPLICE_BEFORE, range_between(quote, quote), "\\00");
    } else {
        diagnostic_help(diagnostic,
                        "write the type as [%zu x i8]; an escape such as \\00 is one byte", size);
    }
    /* A type that is longer than the string may be meant as a buffer, and a longer one makes a
     * store write more. */
    bool is_sure = capacity < size && !p->body.is_open && !has_octal_escape(text);
    Lexer lexer = lexer_start(p->m->source, type.loc);
    if (lexer_next(&lexer).kind == TOKEN_OPEN_BRACKET)
        fixit_replace(diagnostic, is_sure ? SURE : GUESS, range_token(lexer_next(&lexer).loc),
                      "%zu", size);
}

static void report_misfit(Parser *p, TypeAt type, Token term, size_t size) {
    Lexer lexer = lexer_start(p->m->source, end_of_token(p, term.loc));
    Token string = lexer_next(&lexer);
    Text text = literal_text(p, string), rest = text;
    CEscape escape;
    bool blames_escape = is_byte_array(p->m, type.id) && literal_next_c_escape(&rest, &escape);
    if (blames_escape)
        withdraw_escape_warning(p, string);
    Diagnostic *diagnostic = parser_fail_on_type(p, type.id, term.loc, RULE_CONSTANT,
                                                 "the string has %zu bytes, but its type is %s",
                                                 size, show_type(p, type.id));
    if (blames_escape) {
        diagnostic_help(diagnostic,
                        "'%s' is no escape in LLVM IR, and takes %zu bytes; write \\%02X",
                        show_text(p, escape.written), escape.written.size, escape.byte);
        bool then_fits = size - respell_escapes(p, text, NULL) == type_get(p->m, type.id)->count;
        respell_escapes(p, text,
                        then_fits ? diagnostic_fix(diagnostic, "write the escapes in hex")
                                  : diagnostic_guess(diagnostic, "write the escapes in hex"));
    } else if (is_byte_array(p->m, type.id)) {
        advise_on_length(p, diagnostic, type, string, size);
    } else if (type_kind(p->m, type.id) == TYPE_POINTER) {
        diagnostic_help(diagnostic,
                        "a string is an array, not an address: define '@text = constant "
                        "[%zu x i8] c\"...\"', and write '@text' here",
                        size);
    } else {
        diagnostic_help(diagnostic, "write the type as [%zu x i8]", size);
    }
}

Value build_string(Parser *p, TypeAt type, Token term) {
    StrId string = {term.parts[0]};
    size_t size = string_get(p->m, string).size;
    if (is_byte_array(p->m, type.id) && type_get(p->m, type.id)->count == size)
        return constant_bytes(p->m, type.id, string);
    report_misfit(p, type, term, size);
    return broken_value(type.id);
}

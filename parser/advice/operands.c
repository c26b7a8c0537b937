/* Advice for operands with too few or too many types and commas. */
#include "parser/advice/advice.h"
#include "parser/advice/remedies.h"

/* The grammar has taken a %name for a type, and found no value after it. */
static bool took_name_for_type(const Scene *s) {
    const Parser *p = s->p;
    bool is_operand = s->second_last.kind == TOKEN_COMMA ||
                      s->second_last.kind == TOKEN_OPEN_PAREN ||
                      s->second_last.kind == TOKEN_FLAG || s->second_last.kind == TOKEN_WORD ||
                      token_starts_instruction(s->second_last.kind);
    bool is_in_header = s->first.kind == TOKEN_DEFINE && is_type_token(s->found);
    bool ends_operand = s->found.kind == TOKEN_COMMA || s->found.kind == TOKEN_CLOSE_PAREN ||
                        s->found.kind == TOKEN_TO || s->error->starts_statement;
    return s->last.kind == TOKEN_LOCAL && is_operand &&
           (is_in_header || (p->body.is_open && p->expected[TOKEN_OPEN_PAREN] && ends_operand));
}

/* Only the first operand of a conditional branch is no block. */
static bool stands_for_block(const Scene *s) {
    return s->opcode.kind == TOKEN_BR && (s->commas || s->found.kind != TOKEN_COMMA);
}

bool report_untyped_value(Scene *s) {
    Parser *p = s->p;
    if (!took_name_for_type(s))
        return false;
    *map_at(&p->scope.misread_types, s->last.loc) = true;
    TypeId type =
        stands_for_block(s) ? TYPE_OF(TYPE_LABEL) : value_type(p->m, scene_local(s, s->last));
    if (!type.id)
        return false;
    const char *name = show_token(p, s->last.loc), *shown = show_type(p, type);
    s->finding =
        complain(p, s->last.loc, RULE_SYNTAX, "found '%s', expected a type before it", name);
    diagnostic_help(s->finding, "an operand starts with its type: write '%s %s'", shown, name);
    if (is_unclipped(shown))
        remedy_insert(s->finding, SURE, SPLICE_BEFORE, place_token(s->last.loc), "%s ", shown);
    return true;
}

/* Until LLVM 3.7, load and getelementptr named no type of their own. */
static bool advise_on_element_type(const Scene *s) {
    bool is_access = s->opcode.kind == TOKEN_LOAD || s->opcode.kind == TOKEN_GETELEMENTPTR;
    bool is_name = s->found.kind == TOKEN_LOCAL || s->found.kind == TOKEN_GLOBAL;
    if (!is_access || s->commas || !is_name || !s->p->expected[TOKEN_COMMA])
        return false;
    if (s->last.kind == TOKEN_STAR && s->second_last.loc == s->type.loc && !s->depth)
        remedy_insert(s->finding, SURE, SPLICE_BEFORE, place_token(s->type.loc), "%s, ",
                      show_token(s->p, s->type.loc));
    else if (s->last.kind != TOKEN_STAR)
        remedy_insert(s->finding, s->last.kind == TOKEN_PTR ? GUESS : SURE, SPLICE_AFTER,
                      place_token(s->last.loc), ", ptr");
    return scene_help(
        s,
        "the type to work on comes first, then a comma and the address, as in 'load i32, ptr %p'");
}

static bool advise_on_comma(const Scene *s) {
    const bool *expected = s->p->expected;
    if (s->last.kind == TOKEN_COMMA && s->found.kind >= TOKEN_CLOSE_PAREN) {
        fix_edit(remedy_start(s->finding, SURE, "remove", ","), SPLICE_REPLACE,
                 place_token(s->last.loc), "%s", "");
        return scene_help(s, "a list has no comma after its last item");
    }
    if (s->found.kind == TOKEN_COMMA && s->opcode.kind == TOKEN_CAST_OP && expected[TOKEN_TO]) {
        remedy_replace(s->finding, SURE, place_token(s->found.loc), " to");
        return scene_help(s, "a cast is written as in 'sext i32 %a to i64'");
    }
    if (s->found.kind == TOKEN_COMMA && s->opcode.kind == TOKEN_BINARY_OP &&
        is_value_token(s->next))
        return scene_help(s, "this instruction takes two operands; use a second one for a third");
    bool starts_operand = is_type_token(s->found) || (is_value_token(s->found) && !s->next.kind);
    if (!expected[TOKEN_COMMA] || !is_value_token(s->last) || !starts_operand ||
        s->error->starts_line)
        return false;
    remedy_insert(s->finding, SURE, SPLICE_AFTER, place_token(s->last.loc), ",");
    return scene_help(s, "a comma stands between two operands");
}

static bool advise_on_type(const Scene *s) {
    const bool *expected = s->p->expected;
    if (is_type_token(s->found) && expected[TOKEN_POISON] && s->last.kind == TOKEN_COMMA) {
        if (text_equal(scene_text(s, s->found), scene_text(s, s->type)))
            remedy_remove(s->finding, SURE, place_token(s->found.loc),
                          show_token(s->p, s->found.loc));
        return scene_help(s, "the type is written once, and this operand shares it");
    }
    if (s->last.kind == TOKEN_RET) {
        if (s->error->starts_statement)
            remedy_insert(s->finding, SURE, SPLICE_AFTER, place_token(s->last.loc), " void");
        return scene_help(s, "write 'ret void', or the type and the value, as in 'ret i32 0'");
    }
    if (s->first.kind == TOKEN_DEFINE && s->last.kind == TOKEN_LOCAL && is_type_token(s->found))
        return scene_help(s, "a parameter's type stands before its name");
    if (s->found.kind == TOKEN_GLOBAL && s->next.kind == TOKEN_OPEN_PAREN &&
        expected[TOKEN_SIZED_TYPE])
        return scene_help(
            s, "the result's type stands before the function's name, as in 'i32 @f' or 'void @f'");
    bool starts_list = s->last.kind >= TOKEN_OPEN_PAREN && s->last.kind < TOKEN_CLOSE_PAREN &&
                       expected[s->last.kind - TOKEN_OPEN_PAREN + TOKEN_CLOSE_PAREN];
    if (is_value_token(s->found) && starts_list)
        return scene_help(s,
                          "each item of the list starts with its type, as in 'i32 1' or 'ptr @g'");
    if (is_value_token(s->found) && expected[TOKEN_SIZED_TYPE])
        return scene_help(s, "an operand starts with its type, as in 'i32 1' or 'ptr @g'");
    return false;
}

/* After a type, a string is taken for an attribute, and the error shows only at the next token. */
static bool advise_on_string(const Scene *s) {
    const bool *expected = s->p->expected;
    if (s->last.kind == TOKEN_STRING && s->second_last.kind == TOKEN_PTR && expected[TOKEN_POISON])
        return scene_help(s, "a string cannot be passed as it is: define '@text = constant [N x "
                             "i8] c\"...\\00\"', and pass 'ptr @text'");
    if (s->found.kind != TOKEN_STRING)
        return false;
    if (expected[TOKEN_MD_STRING]) {
        remedy_insert(s->finding, SURE, SPLICE_BEFORE, place_token(s->found.loc), "!");
        return scene_help(s, "a metadata string starts with '!', as in !\"text\"");
    }
    if (s->last.kind != TOKEN_CLOSE_BRACKET && !expected[TOKEN_C])
        return false;
    remedy_insert(s->finding, SURE, SPLICE_BEFORE, place_token(s->found.loc), "c");
    return scene_help(s, "a string constant starts with 'c', as in c\"text\"");
}

bool advise_on_operand(const Scene *s) {
    return advise_on_element_type(s) || advise_on_comma(s) || advise_on_string(s) ||
           advise_on_type(s);
}

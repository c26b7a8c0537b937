/* Types, and the names that refer to them. */
#include "ir/layout/target_types.h"
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"
#include "parser/resolve/fragment.h"

/* An entry of Parser.type_names is a TypeId, with this bit once it is defined. */
#define TYPE_IS_DEFINED 0x80000000U

static TypeAt no_type(Parser *p, Loc loc) {
    p->statement.failed = true;
    return (TypeAt){NO_TYPE, loc};
}

static uint32_t depth_of(const Parser *p, TypeId type) {
    return type.id < p->scope.type_depths.count ? p->scope.type_depths.items[type.id] : 0;
}

/* Names for types that are no structs can nest a type more deeply than any brackets do, and the
 * printer spells it out. So the limit on brackets holds for the type itself. */
static TypeAt nested_type(Parser *p, TypeId type, Loc loc) {
    if (depth_of(p, type))
        return (TypeAt){type, loc};
    const Type *record = type_get(p->m, type);
    uint32_t depth = depth_of(p, record->element);
    for (uint32_t i = 0; i < record->members.count; i++)
        depth = MAX(depth, depth_of(p, type_member(p->m, record, i)));
    if (depth > NESTING_LIMIT) {
        parser_fail(p, loc, RULE_LIMIT, "this type is nested deeper than the limit of %d",
                    NESTING_LIMIT);
        return no_type(p, loc);
    }
    vector_extend(&p->scope.type_depths, type.id + 1);
    p->scope.type_depths.items[type.id] = depth + 1;
    return (TypeAt){type, loc};
}

static bool fills_parentheses(const Parser *p, Loc loc) {
    return lexeme_at(p->m->source, end_of_token(p, loc)).token.kind == TOKEN_CLOSE_PAREN &&
           text_ends_with(text_before_on_line(p, loc), "(");
}

static bool require_role(Parser *p, TypeAt type, TypeRole role) {
    if (validate_type_role(VALIDATOR(p), type, role))
        return true;
    if (type.id.id == TYPE_VOID && role == ROLE_PARAMETER && fills_parentheses(p, type.loc))
        fixit_remove(diagnostic_help(&vector_last(&p->diagnostics->list),
                                     "write '()' for a function without parameters"),
                     SURE, range_token(type.loc), "void");
    return false;
}

/* Pops a list into Parser.type_ids. */
static bool take_types(Parser *p, uint32_t mark, TypeRole role) {
    bool is_valid = true;
    p->type_ids.count = 0;
    for (uint32_t i = mark; i < p->types.count; i++) {
        is_valid &= require_role(p, p->types.items[i], role);
        vector_push(&p->type_ids, p->types.items[i].id);
    }
    p->types.count = mark;
    return is_valid;
}

TypeAt build_sized_type(Parser *p, Token token) {
    if (!validate_width(VALIDATOR(p), token.row, token.number, token.loc))
        return no_type(p, token.loc);
    uint32_t bits = (uint32_t)token.number;
    return (TypeAt){token.row == TYPE_INTEGER ? type_integer(p->m, bits) : type_byte(p->m, bits),
                    token.loc};
}

static uint32_t named_address_space(Parser *p, Token string) {
    const DataLayout *layout = &p->m->layout;
    StrId name = literal_string(p, string);
    Text text = string_get(p->m, name);
    if (text_is(text, "A"))
        return layout->alloca_space;
    if (text_is(text, "G"))
        return layout->global_space;
    if (text_is(text, "P"))
        return layout->program_space;
    uint32_t known = name.id ? map_get(&p->scope.address_spaces, name.id) : 0;
    if (known)
        return known - 1;
    parser_fail(
        p, string.loc, RULE_INVALID_TYPE,
        "found the address space %s, expected \"A\", \"G\", \"P\" or a name from the data layout",
        show_token(p, string.loc));
    return 0;
}

Token build_address_space(Parser *p, Token keyword, Token space) {
    if (space.kind != TOKEN_STRING)
        literal_unsigned(p, space, TYPE_MAX_ADDRESS_SPACE, "the address space", &keyword.number);
    else
        keyword.number = require_feature(p, FEATURE_NAMED_ADDRESS_SPACE, space.loc)
                             ? named_address_space(p, space)
                             : 0;
    return keyword;
}

TypeAt build_pointer_type(Parser *p, Token keyword, Token space) {
    return (TypeAt){type_pointer(p->m, (uint32_t)space.number), keyword.loc};
}

static void report_bad_pointee(Parser *p, TypeAt pointee) {
    Diagnostic *diagnostic = parser_report(p, pointee.loc, RULE_INVALID_TYPE,
                                           "there is no pointer to %s", show_type(p, pointee.id));
    bool is_typed = p->m->has_typed_pointers;
    diagnostic_help(diagnostic, is_typed ? "write 'i8*' for a pointer to anything"
                                         : "write 'ptr', the type of every pointer");
    Loc end = end_of_token(p, pointee.loc);
    Lexer lexer = lexer_start(p->m->source, end);
    while (lexer_next(&lexer).kind == TOKEN_STAR)
        end = lexer_position(&lexer);
    if (is_typed)
        fixit_replace(diagnostic, GUESS, range_token(pointee.loc), "i8");
    else if (p->m->source->bytes[end - 1] == '*')
        fixit_replace(diagnostic, SURE, range_between(pointee.loc, end), "ptr");
}

TypeAt build_typed_pointer(Parser *p, TypeAt pointee, Token space) {
    TypeKind kind = type_kind(p->m, pointee.id);
    if ((kind >= TYPE_VOID && kind <= TYPE_TOKEN) ||
        (kind == TYPE_X86_AMX &&
         !release_admits(p->m, FEATURE_AMX_ANYWHERE, p->diagnostics, range_token(pointee.loc)))) {
        report_bad_pointee(p, pointee);
        pointee.id = I8;
    }
    if (!pointee.id.id && p->m->has_typed_pointers)
        return no_type(p, pointee.loc);
    TypeId type = type_pointer_to(p->m, pointee.id, (uint32_t)space.number);
    return p->m->has_typed_pointers ? nested_type(p, type, pointee.loc)
                                    : (TypeAt){type, pointee.loc};
}

TypeAt build_array_type(Parser *p, Token open, Token count, TypeAt element) {
    uint64_t length;
    if (!literal_unsigned(p, count, UINT64_MAX, "the length of the array", &length) ||
        !validate_array(VALIDATOR(p), element, open.loc))
        return no_type(p, open.loc);
    return nested_type(p, type_array(p->m, element.id, length), open.loc);
}

static void note_bracket(Parser *p, Token open) {
    Token *first = &p->statement.first_bracket;
    if (!first->kind || open.loc < first->loc)
        *first = open;
}

TypeAt build_vector_type(Parser *p, Token open, Token count, TypeAt element, bool scalable) {
    uint64_t lanes;
    note_bracket(p, open);
    if (scalable)
        require_feature(p, FEATURE_SCALABLE_VECTOR, open.loc);
    if (!literal_unsigned(p, count, UINT32_MAX, "the length of the vector", &lanes) ||
        !validate_vector(VALIDATOR(p), element, lanes, count.loc))
        return no_type(p, open.loc);
    return nested_type(p, type_vector(p->m, element.id, (uint32_t)lanes, scalable), open.loc);
}

TypeAt build_struct_type(Parser *p, Token open, uint32_t mark) {
    note_bracket(p, open);
    if (!take_types(p, mark, ROLE_MEMBER))
        return no_type(p, open.loc);
    bool packed = open.kind == TOKEN_OPEN_ANGLE;
    return nested_type(p, type_struct(p->m, p->type_ids.items, p->type_ids.count, packed),
                       open.loc);
}

NEVER_INLINE static TypeAt intern_function_type(Parser *p, TypeAt result, uint32_t mark,
                                                bool vararg) {
    if (!take_types(p, mark, ROLE_PARAMETER) || !require_role(p, result, ROLE_RESULT))
        return no_type(p, result.loc);
    TypeId type = type_function(p->m, result.id, p->type_ids.items, p->type_ids.count, vararg);
    return nested_type(p, type, result.loc);
}

static bool is_function_of(const Module *m, TypeId function, TypeId result, const TypeAt *params,
                           uint32_t count) {
    const Type *type = type_get(m, function);
    if (!function.id || type->element.id != result.id || type->members.count != count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (type_member(m, type, i).id != params[i].id.id)
            return false;
    return true;
}

/* Nearly every call and header repeats a recent type, which needs no second validation. */
TypeAt build_function_type(Parser *p, TypeAt result, uint32_t mark, bool vararg) {
    enum { MULTIPLIER = 37 };
    uint32_t count = p->types.count - mark, key = result.id.id;
    if (vararg || !count)
        return intern_function_type(p, result, mark, vararg);
    const TypeAt *params = p->types.items + mark;
    for (uint32_t i = 0; i < count; i++)
        key = key * MULTIPLIER + params[i].id.id;
    TypeId *recent = &p->scope.recent_function_types[key % RECENT_FUNCTION_TYPES];
    if (is_function_of(p->m, *recent, result.id, params, count)) {
        p->types.count = mark;
        return (TypeAt){*recent, result.loc};
    }
    uint32_t reports = p->diagnostics->list.count;
    TypeAt type = intern_function_type(p, result, mark, false);
    if (p->diagnostics->list.count == reports)
        *recent = type.id;
    return type;
}

/* An integer parameter waits among the types, behind an entry with this id. */
#define INTEGER_FOLLOWS UINT32_MAX

void push_target_integer(Parser *p, Token integer) {
    uint64_t number;
    literal_unsigned(p, integer, UINT32_MAX, "the parameter", &number);
    push_type(p, (TypeAt){{INTEGER_FOLLOWS}, integer.loc});
    push_type(p, (TypeAt){{(uint32_t)number}, integer.loc});
}

TypeAt build_target_type(Parser *p, Token keyword, Token name, uint32_t mark) {
    uint32_t integers = 0;
    bool is_valid = true;
    p->type_ids.count = 0;
    for (uint32_t i = mark; i < p->types.count; i++) {
        TypeAt parameter = p->types.items[i];
        if (parameter.id.id == INTEGER_FOLLOWS) {
            parameter = p->types.items[++i];
            integers++;
        } else if (integers && is_valid) {
            parser_fail(p, parameter.loc, RULE_INVALID_TYPE,
                        "found a type after an integer, but a target type's types come first");
            is_valid = false;
        } else {
            is_valid &= parameter.id.id != 0;
        }
        vector_push(&p->type_ids, parameter.id);
    }
    p->types.count = mark;
    if (!is_valid)
        return no_type(p, keyword.loc);
    TypeId type = type_target(p->m, literal_string(p, name), p->type_ids.items,
                              p->type_ids.count - integers, integers);
    p->m->built_otherwise |= target_type_differences(p->m, type);
    if (validate_target_type(VALIDATOR(p), (TypeAt){type, keyword.loc}))
        return nested_type(p, type, keyword.loc);
    return no_type(p, keyword.loc);
}

static void set_type_name(Parser *p, uint32_t *entry, uint32_t type) {
    *entry = type;
    p->scope.type_name_changes++;
}

TypeAt build_type_reference(Parser *p, Token name) {
    Symbol symbol = literal_symbol(p, name);
    uint32_t *entry = symbol_entry(&p->scope.type_names, symbol);
    if (!*entry) {
        set_type_name(p, entry, type_named_struct(p->m, symbol_name(symbol), name.loc).id);
        fragment_assume_struct(p, symbol, (TypeId){*entry});
    }
    TypeId type = {*entry & ~TYPE_IS_DEFINED};
    return type.id ? (TypeAt){type, name.loc} : no_type(p, name.loc);
}

/* The struct that the definition is to fill, or none if the name is taken. */
static TypeId claim_struct(Parser *p, Token name) {
    Symbol symbol = literal_symbol(p, name);
    uint32_t *entry = symbol_entry(&p->scope.type_names, symbol);
    if (*entry & TYPE_IS_DEFINED) {
        Diagnostic *diagnostic =
            parser_report(p, name.loc, RULE_REDEFINITION, "the type %s is defined twice",
                          show_token(p, name.loc));
        const Type *earlier = type_get(p->m, (TypeId){*entry & ~TYPE_IS_DEFINED});
        if (earlier->flags & TYPE_NAMED)
            diagnostic_note(diagnostic, earlier->loc, "the first definition");
        return NO_TYPE;
    }
    TypeId type = *entry ? (TypeId){*entry} : type_named_struct(p->m, symbol_name(symbol), 0);
    set_type_name(p, entry, type.id | TYPE_IS_DEFINED);
    p->m->types.items[type.id].loc = name.loc;
    vector_push(&p->scope.defined_structs, type);
    return type;
}

void build_opaque_type(Parser *p, Token name) {
    claim_struct(p, name);
}

void define_broken_type(Parser *p, Token name) {
    uint32_t *entry = symbol_entry(&p->scope.type_names, literal_symbol(p, name));
    if (*entry & TYPE_IS_DEFINED)
        return;
    if (*entry)
        vector_push(&p->scope.broken_structs, (TypeId){*entry});
    set_type_name(p, entry, TYPE_IS_DEFINED);
}

/* `%name = type i32` only abbreviates, and leaves nothing in the module. */
static void build_abbreviation(Parser *p, Token name, TypeAt type) {
    uint32_t *entry = symbol_entry(&p->scope.type_names, literal_symbol(p, name));
    if (*entry & TYPE_IS_DEFINED) {
        claim_struct(p, name);
    } else if (*entry) {
        diagnostic_note(
            parser_report(p, name.loc, RULE_INVALID_TYPE,
                          "%s is used before this definition, which only a struct may be",
                          show_token(p, name.loc)),
            type_get(p->m, (TypeId){*entry})->loc, "the first use");
        define_broken_type(p, name);
    } else if (type_kind(p->m, type.id) != TYPE_STRUCT) {
        /* LLVM reads a second name for a struct, and forgets it: see check/syntax/rare-forms.ll. */
        set_type_name(p, entry, type.id.id | TYPE_IS_DEFINED);
    }
}

void build_named_type(Parser *p, Token name, TypeAt type) {
    Token bracket = p->statement.first_bracket;
    bool starts_with_bracket = bracket.kind && bracket.loc == type.loc;
    TypeKind kind = type_kind(p->m, type.id);
    if (starts_with_bracket && (kind == TYPE_POINTER || kind == TYPE_FUNCTION))
        parser_fail(p, type.loc, RULE_SYNTAX,
                    "a definition that starts with '%s' must end with its bracket",
                    token_spelling(bracket.kind));
    if (p->statement.failed || !require_role(p, type, ROLE_NAMED)) {
        define_broken_type(p, name);
    } else if (kind != TYPE_STRUCT || !starts_with_bracket) {
        build_abbreviation(p, name, type);
    } else {
        /* The body was the last list of types to be taken. */
        bool packed = type_get(p->m, type.id)->flags & TYPE_PACKED;
        TypeId named = claim_struct(p, name);
        if (named.id)
            type_set_body(p->m, named, p->type_ids.items, p->type_ids.count, packed);
    }
}

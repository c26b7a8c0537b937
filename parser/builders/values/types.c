/* Types, and the names that stand for them. */
#include "parser/builders/values/types.h"

#include "ir/layout/target_types.h"
#include "parser/advice/remedies.h"
#include "parser/builders/values/literals.h"
#include "parser/resolve/fragment.h"

#include <inttypes.h>
#include <sys/param.h>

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
        fail(p, loc, RULE_LIMIT, "this type is nested deeper than the limit of %d", NESTING_LIMIT);
        return no_type(p, loc);
    }
    vector_extend(&p->scope.type_depths, type.id + 1);
    p->scope.type_depths.items[type.id] = depth + 1;
    return (TypeAt){type, loc};
}

static bool can_be_member(const Module *m, TypeId type) {
    TypeKind kind = type_kind(m, type);
    return kind > TYPE_TOKEN && kind != TYPE_FUNCTION;
}

static bool can_be_element(const Module *m, TypeId type) {
    return can_be_member(m, type) && type.id != TYPE_X86_AMX;
}

static bool can_be_lane(const Module *m, TypeId type) {
    TypeKind kind = type_kind(m, type);
    return (kind >= TYPE_HALF && kind <= TYPE_POINTER) ||
           (kind == TYPE_TARGET &&
            text_is(name_text(m, type_get(m, type)->name), "llvm.test.vectorelement"));
}

static bool can_be_parameter(const Module *m, TypeId type) {
    return type_is_first_class(m, type) && type.id != TYPE_LABEL;
}

static bool can_be_result(const Module *m, TypeId type) {
    return type_kind(m, type) != TYPE_FUNCTION && type.id != TYPE_LABEL && type.id != TYPE_METADATA;
}

static bool is_not_void(const Module *m, TypeId type) {
    return type_kind(m, type) != TYPE_VOID;
}

static bool require_role(Parser *p, TypeAt type, bool (*fits)(const Module *, TypeId),
                         const char *role) {
    if (type.id.id && fits(p->m, type.id))
        return true;
    p->statement.failed = true;
    if (!type.id.id)
        return false;
    Diagnostic *finding = fail_on_type(p, type.id, type.loc, RULE_INVALID_TYPE, "%s cannot be %s",
                                       show_type(p, type.id), role);
    if (type_kind(p->m, type.id) == TYPE_FUNCTION)
        diagnostic_help(finding, "use 'ptr' for the address of a function");
    else if (type.id.id == TYPE_VOID && fits == can_be_parameter)
        remedy_remove(diagnostic_help(finding, "write '()' for a function without parameters"),
                      SURE, place_token(type.loc), "void");
    return false;
}

/* Pops a list into Parser.type_ids. */
static bool take_types(Parser *p, uint32_t mark, bool (*fits)(const Module *, TypeId),
                       const char *role) {
    bool whole = true;
    p->type_ids.count = 0;
    for (uint32_t i = mark; i < p->types.count; i++) {
        whole &= require_role(p, p->types.items[i], fits, role);
        vector_push(&p->type_ids, p->types.items[i].id);
    }
    p->types.count = mark;
    return whole;
}

bool require_sized(Parser *p, TypeAt type, const char *what) {
    if (type.id.id && type_measure(p->m, type.id))
        return true;
    p->statement.failed = true;
    if (type.id.id)
        fail_on_type(p, type.id, type.loc, RULE_INVALID_TYPE, "%s has no size, but %s needs one",
                     show_type(p, type.id), what);
    return false;
}

TypeAt build_sized_type(Parser *p, Token token) {
    if (token.number < 1 || token.number > TYPE_MAX_BITS) {
        fail(p, token.loc, RULE_INVALID_TYPE, "found %s, expected a width from 1 to %d bits",
             show_token(p, token.loc), TYPE_MAX_BITS);
        return no_type(p, token.loc);
    }
    if (token.row == TYPE_INTEGER)
        return (TypeAt){type_integer(p->m, (uint32_t)token.number), token.loc};
    if (!require_feature(p, FEATURE_BYTE_TYPE, token.loc))
        return no_type(p, token.loc);
    return (TypeAt){type_byte(p->m, (uint32_t)token.number), token.loc};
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
    fail(p, string.loc, RULE_INVALID_TYPE,
         "found the address space %s, expected \"A\", \"G\", \"P\" or a name from the data layout",
         show_token(p, string.loc));
    return 0;
}

Token build_address_space(Parser *p, Token keyword, Token space) {
    if (space.kind == TOKEN_STRING)
        keyword.number = named_address_space(p, space);
    else
        literal_unsigned(p, space, TYPE_MAX_ADDRESS_SPACE, "the address space", &keyword.number);
    return keyword;
}

TypeAt build_pointer_type(Parser *p, Token keyword, Token space) {
    return (TypeAt){type_pointer(p->m, (uint32_t)space.number), keyword.loc};
}

static void report_bad_pointee(Parser *p, TypeAt pointee) {
    Diagnostic *finding = complain(p, pointee.loc, RULE_INVALID_TYPE, "there is no pointer to %s",
                                   show_type(p, pointee.id));
    diagnostic_help(finding, "write 'ptr', the type of every pointer");
    Loc end = end_of_token(p, pointee.loc);
    Lexer lexer = lexer_start(p->m->source, end);
    while (lexer_next(&lexer).kind == TOKEN_STAR)
        end = lexer_position(&lexer);
    if (p->m->source->bytes[end - 1] == '*')
        remedy_replace(finding, SURE, place_range(pointee.loc, end), "ptr");
}

TypeAt build_typed_pointer(Parser *p, TypeAt pointee, Token space) {
    TypeKind kind = type_kind(p->m, pointee.id);
    if ((kind >= TYPE_VOID && kind <= TYPE_TOKEN) || kind == TYPE_X86_AMX)
        report_bad_pointee(p, pointee);
    return (TypeAt){type_pointer(p->m, (uint32_t)space.number), pointee.loc};
}

TypeAt build_array_type(Parser *p, Token open, Token count, TypeAt element) {
    uint64_t length;
    if (!literal_unsigned(p, count, UINT64_MAX, "the length of the array", &length) ||
        !require_role(p, element, can_be_element, "the element of an array"))
        return no_type(p, open.loc);
    if (type_get(p->m, element.id)->flags & TYPE_SCALABLE &&
        !require_feature(p, FEATURE_SCALABLE_ARRAY, open.loc))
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
    if (!literal_unsigned(p, count, UINT32_MAX, "the length of the vector", &lanes) ||
        !require_role(p, element, can_be_lane,
                      "the element of a vector, which holds integers, floats or pointers"))
        return no_type(p, open.loc);
    if (type_kind(p->m, element.id) == TYPE_TARGET)
        require_feature(p, FEATURE_TARGET_LANES, element.loc);
    if (!lanes) {
        fail(p, count.loc, RULE_INVALID_TYPE, "the vector has 0 elements, expected at least one");
        return no_type(p, open.loc);
    }
    return nested_type(p, type_vector(p->m, element.id, (uint32_t)lanes, scalable), open.loc);
}

TypeAt build_struct_type(Parser *p, Token open, uint32_t mark) {
    note_bracket(p, open);
    if (!take_types(p, mark, can_be_member, "a member of a struct"))
        return no_type(p, open.loc);
    bool packed = open.kind == TOKEN_OPEN_ANGLE;
    return nested_type(p, type_struct(p->m, p->type_ids.items, p->type_ids.count, packed),
                       open.loc);
}

TypeAt build_function_type(Parser *p, TypeAt result, uint32_t mark, bool vararg) {
    if (!take_types(p, mark, can_be_parameter, "the type of a parameter") ||
        !require_role(p, result, can_be_result, "the result of a function"))
        return no_type(p, result.loc);
    TypeId type = type_function(p->m, result.id, p->type_ids.items, p->type_ids.count, vararg);
    return nested_type(p, type, result.loc);
}

/* An integer parameter waits among the types, behind an entry with this id. */
#define INTEGER_FOLLOWS UINT32_MAX

/* To the default release a later target type is just an unknown one, without size or values. A text
 * that needs more of it fails, and is then read as the alternate release. */
static void note_unknown_target_type(Parser *p, TypeId type, Loc loc) {
    if (!dialect_is_settled(p->m->dialect) && target_type_is_later(p->m, type))
        dialect_note_difference(p->diagnostics, loc);
}

void push_target_integer(Parser *p, Token integer) {
    uint64_t number;
    literal_unsigned(p, integer, UINT32_MAX, "the parameter", &number);
    push_type(p, (TypeAt){{INTEGER_FOLLOWS}, integer.loc});
    push_type(p, (TypeAt){{(uint32_t)number}, integer.loc});
}

TypeAt build_target_type(Parser *p, Token keyword, Token name, uint32_t mark) {
    uint32_t integers = 0;
    bool whole = true;
    p->type_ids.count = 0;
    for (uint32_t i = mark; i < p->types.count; i++) {
        TypeAt parameter = p->types.items[i];
        if (parameter.id.id == INTEGER_FOLLOWS) {
            parameter = p->types.items[++i];
            integers++;
        } else if (integers && whole) {
            fail(p, parameter.loc, RULE_INVALID_TYPE,
                 "found a type after an integer, but a target type's types come first");
            whole = false;
        } else {
            whole &= parameter.id.id != 0;
        }
        vector_push(&p->type_ids, parameter.id);
    }
    p->types.count = mark;
    if (!whole)
        return no_type(p, keyword.loc);
    TypeId type = type_target(p->m, literal_string(p, name), p->type_ids.items,
                              p->type_ids.count - integers, integers);
    const char *wanted = target_type_fault(p->m, type);
    note_unknown_target_type(p, type, keyword.loc);
    if (!wanted)
        return nested_type(p, type, keyword.loc);
    fail(p, keyword.loc, RULE_INVALID_TYPE, "found %s, expected %s", show_type(p, type), wanted);
    return no_type(p, keyword.loc);
}

TypeAt build_type_reference(Parser *p, Token name) {
    Symbol symbol = literal_symbol(p, name);
    uint32_t *entry = symbol_entry(&p->scope.type_names, symbol);
    if (!*entry) {
        *entry = type_named_struct(p->m, symbol_name(symbol), name.loc).id;
        fragment_assume_struct(p, (TypeId){*entry});
    }
    TypeId type = {*entry & ~TYPE_IS_DEFINED};
    return type.id ? (TypeAt){type, name.loc} : no_type(p, name.loc);
}

/* The struct that the definition is to fill, or none if the name is taken. */
static TypeId claim_struct(Parser *p, Token name) {
    Symbol symbol = literal_symbol(p, name);
    uint32_t *entry = symbol_entry(&p->scope.type_names, symbol);
    if (*entry & TYPE_IS_DEFINED) {
        Diagnostic *finding = complain(p, name.loc, RULE_REDEFINITION,
                                       "the type %s is defined twice", show_token(p, name.loc));
        const Type *earlier = type_get(p->m, (TypeId){*entry & ~TYPE_IS_DEFINED});
        if (earlier->flags & TYPE_NAMED)
            diagnostic_note(finding, earlier->loc, "the first definition");
        return NO_TYPE;
    }
    TypeId type = *entry ? (TypeId){*entry} : type_named_struct(p->m, symbol_name(symbol), 0);
    *entry = type.id | TYPE_IS_DEFINED;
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
    *entry = TYPE_IS_DEFINED;
}

/* `%name = type i32` only abbreviates, and leaves nothing in the module. */
static void build_abbreviation(Parser *p, Token name, TypeAt type) {
    uint32_t *entry = symbol_entry(&p->scope.type_names, literal_symbol(p, name));
    if (*entry & TYPE_IS_DEFINED) {
        claim_struct(p, name);
    } else if (*entry) {
        diagnostic_note(complain(p, name.loc, RULE_INVALID_TYPE,
                                 "%s is used before this definition, which only a struct may be",
                                 show_token(p, name.loc)),
                        type_get(p->m, (TypeId){*entry})->loc, "the first use");
        define_broken_type(p, name);
    } else if (type_kind(p->m, type.id) != TYPE_STRUCT) {
        /* LLVM reads a second name for a struct, and forgets it: see check/syntax/rare-forms.ll. */
        *entry = type.id.id | TYPE_IS_DEFINED;
    }
}

void build_named_type(Parser *p, Token name, TypeAt type) {
    Token bracket = p->statement.first_bracket;
    bool starts_with_bracket = bracket.kind && bracket.loc == type.loc;
    TypeKind kind = type_kind(p->m, type.id);
    if (starts_with_bracket && (kind == TYPE_POINTER || kind == TYPE_FUNCTION))
        fail(p, type.loc, RULE_SYNTAX,
             "a definition that starts with '%s' must end with its bracket",
             token_spelling(bracket.kind));
    if (p->statement.failed || !require_role(p, type, is_not_void, "given a name")) {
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

/* Builds types, and defines named ones. */
#ifndef PARSER_BUILDERS_VALUES_TYPES_H
#define PARSER_BUILDERS_VALUES_TYPES_H

#include "parser/state.h"

static inline TypeAt build_simple_type(Token token) {
    return (TypeAt){{token.row}, token.loc};
}

TypeAt build_sized_type(Parser *p, Token token);
TypeAt build_pointer_type(Parser *p, Token keyword, Token space);
TypeAt build_typed_pointer(Parser *p, TypeAt pointee, Token space);
TypeAt build_array_type(Parser *p, Token open, Token count, TypeAt element);
TypeAt build_vector_type(Parser *p, Token open, Token count, TypeAt element, bool scalable);
TypeAt build_struct_type(Parser *p, Token open, uint32_t mark);
TypeAt build_function_type(Parser *p, TypeAt result, uint32_t mark, bool vararg);
TypeAt build_target_type(Parser *p, Token keyword, Token name, uint32_t mark);
void push_target_integer(Parser *p, Token integer);
Token build_address_space(Parser *p, Token keyword, Token space);
TypeAt build_type_reference(Parser *p, Token name);
void build_named_type(Parser *p, Token name, TypeAt type);
void build_opaque_type(Parser *p, Token name);
void define_broken_type(Parser *p, Token name);
/* Fails the statement, and says that `what` needs one, unless the type has a size by now. */
bool require_sized(Parser *p, TypeAt type, const char *what);

#endif

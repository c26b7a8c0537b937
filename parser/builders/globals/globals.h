/* Builds variables, aliases and function headers. */
#ifndef PARSER_BUILDERS_GLOBALS_GLOBALS_H
#define PARSER_BUILDERS_GLOBALS_GLOBALS_H

#include "parser/state.h"

void build_modifier(Parser *p, Token word);
void build_thread_local(Parser *p, Token keyword, Token model);
void build_variable(Parser *p, Token keyword, TypeAt type, Token initializer);
void build_indirect_symbol(Parser *p, Token keyword, TypeAt type, Operand target);
Operand build_untyped_aliasee(Parser *p, Token expression);
void build_property(Parser *p, Token keyword, Token argument);
void build_global_attachment(Parser *p, Token kind, Operand node);
void build_global(Parser *p, Token name);
uint32_t build_convention(Parser *p, Token word, Token number);
void build_function_name(Parser *p, uint32_t convention, TypeAt result, Token name);
void build_parameter(Parser *p, TypeAt type, Token name);
void build_ellipsis(Parser *p, Token ellipsis);
void build_header_attribute(Parser *p);
void build_function_data(Parser *p, Token keyword, Operand value);
void build_declaration(Parser *p, Token keyword);
Value define_function(Parser *p, Token keyword);

#endif

/* The names of globals and comdats. */
#ifndef PARSER_BUILDERS_GLOBALS_GLOBAL_NAMES_H
#define PARSER_BUILDERS_GLOBALS_GLOBAL_NAMES_H

#include "parser/state.h"

/* The global that a use with this type names, defined or not. */
Value global_reference(Parser *p, TypeId type, Token name);
/* Enters `record` under `name`, as broken if the statement has failed. */
Value global_define(Parser *p, Token name, Global record);
void define_broken_global(Parser *p, Token name, Loc statement);
/* The slot that a name has, or none. */
Value global_named(Parser *p, Name name);
/* Once for each global. */
void report_global_mismatch(Parser *p, Value global, TypeId used_as, Loc loc);
ComdatId comdat_reference(Parser *p, StrId name, Loc loc);
void build_comdat(Parser *p, Token name, Token selection);

#endif

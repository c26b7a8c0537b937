/* A fragment is part of a module, such as LLVM's dump of one function. What it names and does not
 * define is unknown, and no error. Unknown things end up as broken ones do (GLOBAL_BROKEN,
 * MD_BROKEN, TRAIT_BROKEN), so that no rule checks them, but their users keep their operands. */
#ifndef PARSER_RESOLVE_FRAGMENT_H
#define PARSER_RESOLVE_FRAGMENT_H

#include "parser/state.h"

/* At the first mention of a named struct. One that is defined further down is opaque until then, as
 * it is in a whole module. */
void fragment_assume_struct(Parser *p, Symbol name, TypeId type);
/* The constant `{ ... }` of an unknown struct. `list` is in Parser.operands. */
Value fragment_struct_constant(Parser *p, TypeId type, Span list, bool is_packed);
/* An extractvalue, or a getelementptr with typed pointers, stops at an unknown struct. The type of
 * its result is then a guess, until a use says which it is. */
bool fragment_guesses_type(const Parser *p, Opcode opcode, uint32_t operand_count, TypeId result);
void fragment_infer_type(Parser *p, Value local, TypeId used_as);
Value fragment_retype(Parser *p, Value constant, TypeId used_as);
/* What a blockaddress holds for the block of an unknown function: its name or its number. */
Value fragment_unknown_block(Parser *p, Symbol label);

/* Declares the intrinsics that are called. */
void finish_fragment(Parser *p);

#endif

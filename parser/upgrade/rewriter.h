/* Applies the rows of rewrites.h to declarations and calls. */
#ifndef PARSER_UPGRADE_REWRITER_H
#define PARSER_UPGRADE_REWRITER_H

#include "parser/upgrade/rewrites.h"

/* The row for a function of this name and type, or NULL. */
const Rewrite *rewrite_find(const Module *m, Text name, TypeId function_type);

/* Declares what `old` becomes; none if it only goes. */
Value rewrite_declaration(Upgrader *u, const Rewrite *row, const Global *old);
/* Returns false if the call does not suit the type of `old`, which is then for the verifier. */
bool rewrite_call(Upgrader *u, const Rewrite *row, Value inst, const Global *old);
/* The declaration and all of its calls. */
void rewrite_function(Upgrader *u, const Rewrite *row, Value function);

/* An intrinsic with several results once could return a named or packed struct. This is the type
 * with a plain one, or NO_TYPE if that does not make it suit. */
TypeId with_plain_result(Module *m, IntrinsicId intrinsic, TypeId function_type);
/* Makes the call give the plain struct, and puts the old one together from it. */
void rewrite_struct_call(Upgrader *u, Value inst, TypeId plain_type);

#endif

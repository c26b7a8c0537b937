/* A fragment is part of a module, such as LLVM's dump of one function. What it names and does not
 * define is unknown, and no error. Unknown things end up as broken ones do (GLOBAL_BROKEN,
 * MD_BROKEN, TRAIT_BROKEN), so that no rule judges them, but their users keep their operands. */
#ifndef PARSER_RESOLVE_FRAGMENT_H
#define PARSER_RESOLVE_FRAGMENT_H

#include "parser/state.h"

/* Until the end of a fragment, an unknown struct is one without members: it has a size and values,
 * and whatever is said about its members is believed. */
static inline bool fragment_lacks_struct(const Parser *p, TypeId type) {
    const Type *record = type_get(p->m, type);
    return p->scope.is_fragment && record->flags & TYPE_NAMED && !record->members.count;
}

/* At the first mention of a named struct. */
void fragment_assume_struct(Parser *p, TypeId type);
/* The constant `{ ... }` of an unknown struct. `list` is in Parser.operands. */
Value fragment_struct_constant(Parser *p, TypeId type, Span list);
/* An extractvalue from an unknown struct has that struct's type, until a use says which it is. */
void fragment_infer_type(Parser *p, Value local, TypeId used_as);

/* Declares the intrinsics that are called, and lets each unknown attribute group be empty. */
void finish_fragment(Parser *p);

#endif

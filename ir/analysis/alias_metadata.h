/* What !tbaa, !alias.scope and !noalias claim about two accesses, in a module that verifies. Each
 * question takes a bounded time: metadata that is deeper or longer than the bound claims nothing.
 */
#ifndef IR_ANALYSIS_ALIAS_METADATA_H
#define IR_ANALYSIS_ALIAS_METADATA_H

#include "ir/module.h"

/* Whether accesses with these two !tbaa tags cannot alias. A tag may be none. */
bool tbaa_tags_are_disjoint(const Module *m, Value a, Value b);

/* The domain in which the !alias.scope of `a` and the scopes of `b` say that the two instructions
 * cannot alias; or none. Ask in both orders. */
Value scopes_disjoint_domain(const Module *m, const Inst *a, const Inst *b);

/* The domain of the scope that a call of llvm.experimental.noalias.scope.decl declares. */
Value scope_declaration_domain(const Module *m, const Inst *call);

#endif

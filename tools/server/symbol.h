/* What a name refers to, where it is defined and where it occurs. This comes from the text, so it
 * works in a file with errors. Only implicitly numbered values, such as an entry block, are looked
 * up in the module. */
#ifndef TOOLS_SERVER_SYMBOL_H
#define TOOLS_SERVER_SYMBOL_H

#include "tools/server/document.h"
#include "tools/server/text/occurrences.h"

typedef struct {
    Namespace ns;
    Spelling name;
    const Entity *function; /* the function that contains a local */
} ScopedSymbol;

typedef VECTOR(Occurrence) Occurrences;

/* Returns the symbol at the walk's current token. If there is none, `ns` is NAMESPACE_NONE. */
ScopedSymbol symbol_of(Document *document, const EntityWalk *walk);
/* Returns the symbol at an offset, and fills in its occurrence there. */
ScopedSymbol symbol_at(Document *document, Loc loc, Occurrence *occurrence);

/* Returns false if no token defines the symbol. */
bool symbol_definition(Document *document, ScopedSymbol symbol, Occurrence *definition);
/* Returns the occurrences in the order of the text. The caller frees them. */
Occurrences symbol_occurrences(Document *document, ScopedSymbol symbol);
/* For a numbered symbol, this includes all higher numbers in the same namespace and function. */
Occurrences symbol_and_higher_occurrences(Document *document, ScopedSymbol symbol);

/* These look an entity or a local up in the module, and return NULL or NO_VALUE on failure. */
const Global *entity_global(Document *document, const Entity *entity);
Value local_value(Document *document, ScopedSymbol local);
/* Calls `visit` for each parameter, block and instruction. */
void function_visit_locals(const Global *function, void (*visit)(void *context, Value local),
                           void *context);

#endif

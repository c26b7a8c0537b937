/* What a name stands for, where it is defined and where it is mentioned. All this comes from the
 * text, so it holds in a file with errors. Only what is numbered without being written, such as an
 * entry block, is looked up in the module. */
#ifndef TOOLS_SERVER_SYMBOL_H
#define TOOLS_SERVER_SYMBOL_H

#include "tools/server/document.h"
#include "tools/server/text/walk.h"

typedef struct {
    Realm realm;
    Spelling name;
    const Entity *function; /* of a local */
} Symbol;

typedef VECTOR(Mention) Mentions;

/* The symbol that a walk has come to. Its realm is REALM_NONE if there is none. */
Symbol symbol_of(Document *document, const Walk *walk);
/* The same for a place, whose mention it gives too. */
Symbol symbol_at(Document *document, Loc loc, Mention *mention);

/* False if no token defines it. */
bool symbol_definition(Document *document, Symbol symbol, Mention *definition);
/* In the order of the text. The caller frees these. */
Mentions symbol_mentions(Document *document, Symbol symbol);
/* For a number: those of it and of all higher ones in its realm and function. */
Mentions symbol_mentions_onward(Document *document, Symbol symbol);

/* What the module has made of these; NULL or none if nothing. */
const Global *entity_global(Document *document, const Entity *entity);
Value local_value(Document *document, Symbol local);
/* Calls `visit` for each parameter, block and instruction. */
void function_visit_locals(const Global *function, void (*visit)(void *context, Value local),
                           void *context);

#endif

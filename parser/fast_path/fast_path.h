/* The fast path parses the most common constructs without Bison. Each function looks ahead in the
 * token batch. If it sees a whole construct and the token after it, it calls the builders that the
 * grammar would call, in the same order. Everything else, including every syntax error, is left to
 * the grammar. The parser must hold no lookahead token when it calls these functions. */
#ifndef PARSER_FAST_PATH_FAST_PATH_H
#define PARSER_FAST_PATH_FAST_PATH_H

#include "parser/state.h"

/* Between the statements of a body: labels, debug records and instructions with plain operands. */
void try_parse_statements(Parser *p);
/* Between entities: comdats, and numbered nodes with plain fields or elements. */
void try_parse_entities(Parser *p);
/* At the start of a function's header, after its `(`, and after its `)`. */
void try_parse_modifiers(Parser *p);
void try_parse_parameters(Parser *p);
void try_parse_clauses(Parser *p);

static inline void fast_path_with_hooks(Parser *p, void (*parse)(Parser *)) {
    const Token *first = p->next;
    if (!p->test_hooks->disable_fast_path)
        parse(p);
    p->test_hooks->fast_path_tokens += (uint32_t)(p->next - first);
}

#endif

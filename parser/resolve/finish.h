/* What can only be done once the whole file has been read. */
#ifndef PARSER_RESOLVE_FINISH_H
#define PARSER_RESOLVE_FINISH_H

#include "parser/state.h"

/* Reports what was never defined, settles what waited for a later definition, upgrades older
 * spellings, uniques the metadata and measures the types. */
void finish_module(Parser *p, unsigned threads);

/* Their parts, by file. */
void finish_types(Parser *p);
void break_users_of_broken_types(Parser *p);
void finish_names(Parser *p);

#endif

/* What can only be done once the whole file has been read. */
#ifndef PARSER_RESOLVE_FINISH_H
#define PARSER_RESOLVE_FINISH_H

#include "parser/state.h"

/* Reports what was never defined, resolves what waited for a later definition, upgrades older
 * spellings, uniques the metadata and measures the types. */
void finish_module(Parser *p, unsigned threads);

/* Their parts, by file. */
void finish_types(Parser *p);
void break_users_of_broken_types(Parser *p);
void finish_names(Parser *p);
/* Merges the groups into the lists that name them, warns of the undefined ones, and takes `align`
 * out of each function's attributes. */
void finish_attribute_groups(Parser *p);

#endif

/* A Parser's life, and the reading of a stretch of text with it. */
#ifndef PARSER_READER_H
#define PARSER_READER_H

#include "parser/options.h"
#include "parser/state.h"

/* With a new, empty module, which parser_free does not free. */
Parser *parser_create(const Source *source, const ParseOptions *options, Diagnostics *diagnostics);
void parser_free(Parser *p);

/* Both read the entities from `from`, where one starts, up to the first function, global, comdat or
 * numbered node that starts at or after `halt`. They return its place, or else the size of the
 * source. */

/* Reports each syntax error, and goes on after it. */
Loc parser_read(Parser *p, Loc from, Loc halt);
/* Returns NO_HALT at the first syntax error, and leaves the parser fit only to be freed. */
Loc parser_try(Parser *p, Loc from, Loc halt);

#endif

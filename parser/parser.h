/* The front end's one entry: text to module. */
#ifndef PARSER_PARSER_H
#define PARSER_PARSER_H

#include "ir/module.h"

/* How deep brackets may nest. Code that follows the nesting of the text may recurse; code that
 * follows references may not. */
enum { NESTING_LIMIT = 4096 };

/* Always returns a module, which holds whatever was whole. Findings are added unsorted. */
Module *parse_module(const Source *source, Dialect dialect, unsigned threads,
                     Diagnostics *diagnostics);

#endif

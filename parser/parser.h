/* The front end's one entry: text to module. */
#ifndef PARSER_PARSER_H
#define PARSER_PARSER_H

#include "ir/module.h"

/* Always returns a module, which holds whatever was whole. Findings are added unsorted. */
Module *parse_module(const Source *source, Dialect dialect, unsigned threads,
                     Diagnostics *diagnostics);

#endif

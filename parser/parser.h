/* The front end's one entry: text to module. */
#ifndef PARSER_PARSER_H
#define PARSER_PARSER_H

#include "ir/module.h"
#include "parser/options.h"

/* Always returns a module, which holds whatever was whole. Findings are added unsorted. */
Module *parse_module(const Source *source, const ParseOptions *options, Diagnostics *diagnostics);

#endif

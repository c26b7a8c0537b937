/* The entry of the parser that Bison makes from grammar.y. */
#ifndef PARSER_GRAMMAR_RUN_H
#define PARSER_GRAMMAR_RUN_H

#include "parser/state.h"

/* Runs until the end of the file or a syntax error, and returns whether it was the end. */
bool grammar_run(Parser *p);

#endif

/* String constants, once their type is known. */
#ifndef PARSER_BUILDERS_VALUES_STRINGS_H
#define PARSER_BUILDERS_VALUES_STRINGS_H

#include "parser/state.h"

/* For a TERM_STRING. */
Value build_string(Parser *p, TypeAt type, Token term);

#endif

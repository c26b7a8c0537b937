/* Builds integer and floating-point constants from literals. */
#ifndef PARSER_BUILDERS_VALUES_NUMBERS_H
#define PARSER_BUILDERS_VALUES_NUMBERS_H

#include "parser/state.h"

Value build_integer(Parser *p, TypeId type, Token literal);
Value build_float(Parser *p, TypeId type, Token literal);

#endif

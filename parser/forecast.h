/* Sizes the largest arrays of a module before its text is read. */
#ifndef PARSER_FORECAST_H
#define PARSER_FORECAST_H

#include "ir/module.h"

/* Moving a large array stalls every thread, and a huge page that stays half empty is memory lost.
 * So each starts with the room that compiler output with such lines needs. */
void forecast_reserve(Module *m);

#endif

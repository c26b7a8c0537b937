/* Names as users give them on a command line: without sigil or quotes. */
#ifndef IR_COMPARE_SELECTION_H
#define IR_COMPARE_SELECTION_H

#include "ir/module.h"

/* Appends the bytes of the name, or its number. */
void name_spell(Buffer *out, const Module *m, Name name);
/* `glob` is a shell pattern, which may start with `@`. NULL selects all. */
bool glob_selects(const char *glob, Text name);
bool glob_selects_function(const char *glob, const Module *m, const Global *global);
/* Whether it selects any function of the module. */
bool glob_selects_any(const char *glob, const Module *m);

#endif

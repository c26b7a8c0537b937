/* What a hover says beyond the text of a definition. Each function appends whole lines, written as
 * comments of the IR, or nothing. The module may have errors. */
#ifndef TOOLS_SERVER_FEATURES_HOVER_FACTS_H
#define TOOLS_SERVER_FEATURES_HOVER_FACTS_H

#include "ir/module.h"
#include "tools/server/text/lexemes.h"

/* types.c */
/* Reads the type that starts at the current token, and moves past it. None if there is no type. */
TypeId type_read(Module *m, Lexemes *at);
void add_type(Buffer *out, const Module *m, const char *before, TypeId type);
void add_size(Buffer *out, Module *m, TypeId type);

/* floats.c. `context` is the type that was last written, and may be none. */
void add_float_value(Buffer *out, Text literal, TypeId context);

/* places.c */
void add_source_place(Buffer *out, const Module *m, Value node);
void add_probe(Buffer *out, const Module *m, const Inst *inst);

#endif

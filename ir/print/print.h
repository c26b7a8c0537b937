/* The printer: writes a module as `opt -S` does, from the in-memory IR alone. */
#ifndef IR_PRINT_PRINT_H
#define IR_PRINT_PRINT_H

#include "ir/module.h"

/* Takes the next piece of output. Returning false stops the printing. */
typedef bool PrintSink(void *context, Text piece);

/* Spells the module as `release` does, and changes nothing else: what that release lacks must have
 * been converted before. The module must have parsed without error. The pieces come in order, one
 * at a time, and do not depend on `threads` once joined. Returns false if the sink did. */
bool print_module(const Module *m, unsigned release, unsigned threads, PrintSink *sink,
                  void *context);
void print_module_to_buffer(const Module *m, Buffer *out);

/* A conversion changes the attributes of each user. This prepares a fragment for one: its defined
 * groups will be printed inline, and each reference to an unknown one becomes an attribute. */
void fragment_dissolve_groups(Module *m);

/* Aliases and splats let a short text expand to a huge one. Reports each use of a type or constant
 * whose text for `release` passes both of these limits, and returns whether there is none. */
enum { PRINT_LIMIT_BYTES = 16 << 20, PRINT_LIMIT_TIMES_SOURCE = 16 };
bool print_is_within_limits(const Module *m, unsigned release, Diagnostics *diagnostics);

#endif

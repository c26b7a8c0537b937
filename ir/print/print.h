/* The printer: writes a module as `opt -S` does, from the in-memory IR alone. */
#ifndef IR_PRINT_PRINT_H
#define IR_PRINT_PRINT_H

#include "ir/module.h"

/* Takes the next piece of output. Returning false stops the printing. */
typedef bool PrintSink(void *context, Text piece);

/* The module must have parsed without error. The pieces come in order, one at a time, and do not
 * depend on `threads` once joined. Returns false if the sink did. */
bool print_module(const Module *m, unsigned threads, PrintSink *sink, void *context);
void print_module_to_buffer(const Module *m, Buffer *out);

#endif

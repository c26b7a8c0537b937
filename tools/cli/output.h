/* Writing that notices failure, and replacing a file so that it is whole at every moment. */
#ifndef TOOLS_CLI_OUTPUT_H
#define TOOLS_CLI_OUTPUT_H

#include "ir/system/system.h"
#include "tools/cli/options.h"

/* Ends the program with EXIT_TROUBLE if the write fails; quietly if the reader has gone. */
void write_stdout(Text text);
void write_stderr(Text text);

/* Takes an OutputFile. Returns false once anything has failed. */
bool replacement_write(void *replacement, Text text);
/* Opens, writes and closes a replacement. */
int replace_file(const char *path, Text text);

#endif

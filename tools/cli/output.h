/* Writing that notices failure, and replacing a file so that it is whole at every moment. */
#ifndef TOOLS_CLI_OUTPUT_H
#define TOOLS_CLI_OUTPUT_H

#include "tools/cli/options.h"

/* Ends the program with EXIT_TROUBLE if the write fails; quietly if the reader has gone. */
void write_stdout(Text text);
void write_stderr(Text text);

/* A file is written beside its target, and takes the target's place and mode when it is closed. A
 * symbolic link is followed. A device or pipe is written directly. */
typedef struct {
    int fd, error;
    char *target, *temporary;
} Replacement;

Replacement replacement_open(const char *path);
/* Takes a Replacement. Returns false once anything has failed. */
bool replacement_write(void *replacement, Text text);
/* Returns 0, or an errno value with the target untouched. */
int replacement_close(Replacement *file);

#endif

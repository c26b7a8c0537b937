/* Writing that notices failure, and replacing a file so that it is whole at every moment. */
#ifndef TOOLS_CLI_OUTPUT_H
#define TOOLS_CLI_OUTPUT_H

#include "ir/support/text.h"
#include "tools/cli/status.h"

/* Ends the program with EXIT_TROUBLE if the write fails; quietly if the reader has gone. */
void write_stdout(Text text);
void write_stderr(Text text);
/* Ends the program at once, from any thread, and leaves no temporary file. */
_Noreturn void exit_in_trouble(void);

typedef struct Temporary Temporary;

/* A file is written beside its target, and takes the target's place, mode and group when it is
 * closed. A symbolic link is followed. A device, a pipe or a name for an open descriptor, such as
 * /dev/stdout, is written directly. */
typedef struct {
    int fd, error;
    char *target;
    Temporary *temporary;
} Replacement;

Replacement replacement_open(const char *path);
/* Takes a Replacement. Returns false once anything has failed. */
bool replacement_write(void *replacement, Text text);
/* Returns 0, or an errno value with the target untouched. Set `error` first to give up. */
int replacement_close(Replacement *file);
/* All three steps. */
int replace_file(const char *path, Text text);

#endif

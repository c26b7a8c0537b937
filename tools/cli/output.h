/* Writing that notices failure, and replacing a file so that it is whole at every moment. */
#ifndef TOOLS_CLI_OUTPUT_H
#define TOOLS_CLI_OUTPUT_H

#include "tools/cli/options.h"

/* Ends the program with EXIT_TROUBLE if the write fails; quietly if the reader has gone. */
void write_stdout(Text text);
void write_stderr(Text text);
/* Ends the program at once, from any thread, and leaves no temporary file. */
_Noreturn void exit_in_trouble(void);

typedef struct Temporary Temporary;

/* A file is written beside its target, and takes the target's place and permissions when it is
 * closed. A symbolic link is followed. A device, a pipe or a name for an open descriptor, such as
 * /dev/stdout, is written directly. */
typedef struct {
    int fd, error;
    bool has_old; /* the target exists */
    char *target;
    Temporary *temporary;
} OutputFile;

OutputFile replacement_open(const char *path);
/* Takes an OutputFile. Returns false once anything has failed. */
bool replacement_write(void *replacement, Text text);
/* Returns 0, or an error with the target untouched. Set `error` first to give up. */
int replacement_close(OutputFile *file);
/* All three steps. */
int replace_file(const char *path, Text text);
/* What an error of these functions means. Not every one is an errno value. */
const char *replacement_error(int error);
/* Whether writing to `path` would replace a file that is not empty. */
bool would_replace_data(const char *path);

/* These are distinct from every errno value. */
enum { CANNOT_KEEP_GROUP = -1, CANNOT_KEEP_ACL = -2, CANNOT_KEEP_ATTRIBUTE = -3 };

/* Gives a new file the owner, group, mode, ACL and extended attributes of the one that it replaces.
 * Returns 0, one of the values above, or an errno value. Call it after the last write to `fd`,
 * since a write clears some of what it copies. */
int permissions_copy(const char *from, int fd);

#endif

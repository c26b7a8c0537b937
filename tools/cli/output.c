/* Writes to the standard streams and to files, and says why that failed. */
#include "tools/cli/output.h"

#include <errno.h>

void write_stderr(Text text) {
    system_write(STANDARD_ERROR, text);
}

void write_stdout(Text text) {
    int error = system_write(STANDARD_OUTPUT, text);
    if (error && error != EPIPE)
        write_stderr(text_of(
            string_format("llvet: cannot write to standard output: %s\n", system_error(error))));
    if (error)
        system_exit(EXIT_TROUBLE);
}

bool replacement_write(void *replacement, Text text) {
    OutputFile *file = replacement;
    if (!file->error)
        file->error = system_write(file->fd, text);
    return !file->error;
}

int replace_file(const char *path, Text text) {
    OutputFile file = replacement_open(path);
    replacement_write(&file, text);
    return replacement_close(&file);
}

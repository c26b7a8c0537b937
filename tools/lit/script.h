/* The RUN lines of a test, as the words of simple commands. */
#ifndef TOOLS_LIT_SCRIPT_H
#define TOOLS_LIT_SCRIPT_H

#include "ir/support/source.h"

/* Words have lost their quotes. Substitutions such as %s stay as they are written. */
typedef struct {
    VECTOR(char *) words;
    char *input, *output, *errors; /* the files after `<`, `>` or `>>`, and `2>`; or NULL */
    bool appends;
    bool is_piped; /* its output goes to the next command */
    uint32_t line;
} ShellCommand;

typedef struct {
    VECTOR(ShellCommand) commands; /* of a line with `%if`, for both of its outcomes */
    bool has_run_lines;
    bool is_expected_to_fail; /* XFAIL or UNSUPPORTED holds everywhere */
    const char *why_skipped;  /* it uses syntax that is not modelled; or NULL */
} Script;

Script script_read(const Source *test);
void script_free(Script *script);

#endif

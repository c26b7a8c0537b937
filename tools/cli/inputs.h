/* From the paths on the command line to files, each with the settings of its nearest .llvetrc. */
#ifndef TOOLS_CLI_INPUTS_H
#define TOOLS_CLI_INPUTS_H

#include "ir/support/name_table.h"
#include "tools/cli/config.h"
#include "tools/report/totals.h"

typedef struct {
    char *name; /* as shown, and unless it is standard input as opened */
    bool is_stdin;
    const Settings *settings;
    bool is_excluded; /* it is only copied to standard output */
} Input;

typedef struct {
    Command command;
    const GivenList *given;
    Settings settings; /* of the command line alone */
    Configs *configs;  /* made when the first path is added */
    VECTOR(Input) files;
    const char *tree;  /* the only operand, if it is a folder; or NULL */
    Status status;     /* EXIT_TROUBLE once something has been reported */
    Notices notices;   /* what has been reported */
    NameTable said;    /* the messages of the troubles among those */
    bool has_excluded; /* a file that was named, not found in a folder */
    uint32_t links;    /* the symbolic links that searches have left out */
} Inputs;

/* `given` must outlive the result. */
Inputs inputs_start(Command command, const GivenList *given);
/* A folder is searched if `may_search`, and is otherwise left to fail when it is read. */
void inputs_add(Inputs *inputs, const char *path, bool may_search);
/* Of the inputs that have the same real path, keeps the first. */
void inputs_drop_repeats(Inputs *inputs);
/* Says how many symbolic links were left out, if any. Call it after the last path. */
void inputs_report_links(Inputs *inputs);
/* Says, once, why the run cannot be whole. `file` may be NULL. */
void inputs_trouble(Inputs *inputs, const char *file, const char *format, ...) PRINTF_LIKE(3);
/* For what holds for the whole run: format, colour, threads. */
const Settings *inputs_run_settings(const Inputs *inputs);
void inputs_free(Inputs *inputs);

#endif

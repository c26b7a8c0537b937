/* From the paths on the command line to files, each with the settings of its nearest .llvetrc. */
#ifndef TOOLS_CLI_INPUTS_H
#define TOOLS_CLI_INPUTS_H

#include "tools/cli/options.h"

typedef struct {
    char *name; /* as shown, and unless it is standard input as opened */
    bool is_stdin;
    const Settings *settings;
} Input;

typedef struct Config Config;

typedef struct {
    Command command;
    const GivenList *given;
    Settings settings; /* of the command line alone */
    VECTOR(Input) files;
    Status status;     /* EXIT_TROUBLE once something has been reported */
    bool has_excluded; /* a file that was named, not found in a folder */
    VECTOR(Config *) configs;
    void *config_by_folder; /* for tsearch */
} Inputs;

/* A folder is searched if `may_search`, and is otherwise left to fail when it is read. */
void inputs_add(Inputs *inputs, const char *path, bool may_search);
void inputs_free(Inputs *inputs);

#endif

/* The settings for a path: the command line over the nearest .llvetrc, with the baseline that they
 * name. The path need not exist. Nothing here prints or ends the program.
 *
 * Each file is read once, so start afresh to see a change. It is for one thread, but the settings
 * that it gives may be read by many. */
#ifndef TOOLS_CLI_CONFIG_H
#define TOOLS_CLI_CONFIG_H

#include "tools/cli/settings.h"

#define CONFIG_NAME ".llvetrc"

typedef struct Configs Configs;

/* `given`, which may be NULL, must outlive the result. Only a command that takes --baseline gets
 * one, so an editor asks as COMMAND_CHECK. */
Configs *configs_start(Command command, const GivenList *given);
/* Says that the run is over this one folder, which a baseline may then take for its own, moved. */
void configs_set_tree(Configs *configs, const char *folder);
/* Also frees all that configs_place gave. */
void configs_free(Configs *configs);

typedef struct {
    const Settings *settings; /* NULL if there is a problem */
    const char *problem;      /* in a .llvetrc or baseline, with its name and line; or NULL */
    bool is_excluded;
    bool is_included;        /* a pattern of --include matches */
    const char *excluded_in; /* the directory of the .llvetrc that alone excludes it, or NULL */
} Placement;

Placement configs_place(Configs *configs, const char *path);

#endif
